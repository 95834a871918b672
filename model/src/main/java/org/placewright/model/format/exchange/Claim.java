package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.placewright.model.selection.Selection;
import org.placewright.model.wiring.Wiring;

/**
 * What a file speaks of. A cluster holds a default value both where a file states it and where the file is silent; claims
 * tell the two apart.
 *
 * @param nodes the nodes that it attaches to the switches, or puts in the sets
 * @param settings those that the file would show if they were set, so that one which it no longer shows has gone
 * @param stated those of them that it decides even at their default, against a value from elsewhere
 */
public record Claim(
        Claim.Subject subject, List<String> names, List<String> nodes, Set<FieldKey> settings, Set<FieldKey> stated) {
    public enum Subject {
        NODES,
        QUEUES,
        TAGS,
        SETS,
        /** The cables from nodes to the named switches. */
        ATTACHMENTS,
        /** The links among the named switches. */
        LINKS,
        CLUSTER,
        /** The cluster and every node, as {@code gres.conf} is about those that it does not name too. */
        EVERYTHING
    }

    public Claim {
        names = List.copyOf(names);
        nodes = List.copyOf(nodes);
        settings = FieldKey.union(settings, stated);
        stated = Set.copyOf(stated);
    }

    public static Claim of(Subject subject, Collection<String> names, Set<FieldKey> settings, Set<FieldKey> stated) {
        return new Claim(subject, List.copyOf(names), List.of(), settings, stated);
    }

    public static Claim ofCluster(Set<FieldKey> settings, Set<FieldKey> stated) {
        return of(Subject.CLUSTER, List.of(), settings, stated);
    }

    /** For a file that lists each of these sets whole. */
    public static Claim ofSets(Collection<String> names, Collection<String> nodes) {
        return new Claim(
                Subject.SETS, List.copyOf(names), List.copyOf(nodes), Set.of(), Set.of(FieldKey.Plain.MEMBERS));
    }

    /** For a file that describes these switches whole. */
    public static List<Claim> ofFabric(Collection<String> switches, Collection<String> nodes) {
        return List.of(ofAttachments(switches, nodes), ofLinks(switches));
    }

    public static List<Claim> ofFabric(Wiring wiring) {
        return ofFabric(
                wiring.names(),
                wiring.switches().stream()
                        .flatMap(owner -> owner.nodeNames().stream())
                        .distinct()
                        .toList());
    }

    public static Claim ofAttachments(Collection<String> switches, Collection<String> nodes) {
        return new Claim(Subject.ATTACHMENTS, List.copyOf(switches), List.copyOf(nodes), Set.of(), Set.of());
    }

    public static Claim ofLinks(Collection<String> switches) {
        return of(Subject.LINKS, switches, Set.of(), Set.of());
    }

    public boolean isOfTheCluster() {
        return subject == Subject.CLUSTER || subject == Subject.EVERYTHING;
    }

    public Claim withNames(List<String> value) {
        return new Claim(subject, value, nodes, settings, stated);
    }

    Claim renamed(BiFunction<Selection.Space, String, String> name) {
        Selection.Space space = switch (subject) {
            case NODES -> Selection.Space.NODE;
            case QUEUES -> Selection.Space.QUEUE;
            case TAGS -> Selection.Space.TAG;
            case SETS -> Selection.Space.SET;
            case ATTACHMENTS, LINKS -> Selection.Space.SWITCH;
            case CLUSTER, EVERYTHING -> Selection.Space.ANY;
        };
        return new Claim(
                subject,
                names.stream().map(old -> name.apply(space, old)).toList(),
                nodes.stream().map(old -> name.apply(Selection.Space.NODE, old)).toList(),
                settings,
                stated);
    }
}
