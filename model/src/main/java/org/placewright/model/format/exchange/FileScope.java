package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.placewright.model.selection.Selection;
import org.placewright.model.wiring.Wiring;

/**
 * The objects and settings that a file covers. A cluster holds a default value both where a file states it and where
 * the file is silent; scopes tell the two apart.
 *
 * @param nodes the nodes that it attaches to the switches, or puts in the sets
 * @param settings those that the file would show if they were set, so that one which it no longer shows has been
 *     removed
 * @param stated those of the settings that it decides even at their default, overriding a value from elsewhere
 */
public record FileScope(
        FileScope.Subject subject,
        List<String> names,
        List<String> nodes,
        Set<FieldKey> settings,
        Set<FieldKey> stated) {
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
        /** The cluster and every node: {@code gres.conf} also decides for the nodes that it does not name. */
        EVERYTHING
    }

    public FileScope {
        names = List.copyOf(names);
        nodes = List.copyOf(nodes);
        settings = FieldKey.union(settings, stated);
        stated = Set.copyOf(stated);
    }

    public static FileScope of(
            Subject subject, Collection<String> names, Set<FieldKey> settings, Set<FieldKey> stated) {
        return new FileScope(subject, List.copyOf(names), List.of(), settings, stated);
    }

    public static FileScope ofCluster(Set<FieldKey> settings, Set<FieldKey> stated) {
        return of(Subject.CLUSTER, List.of(), settings, stated);
    }

    /** For a file that lists each of these sets whole. */
    public static FileScope ofSets(Collection<String> names, Collection<String> nodes) {
        return new FileScope(
                Subject.SETS, List.copyOf(names), List.copyOf(nodes), Set.of(), Set.of(FieldKey.Plain.MEMBERS));
    }

    /** For a file that describes these switches whole. */
    public static List<FileScope> ofFabric(Collection<String> switches, Collection<String> nodes) {
        return List.of(ofAttachments(switches, nodes), ofLinks(switches));
    }

    public static List<FileScope> ofFabric(Wiring wiring) {
        return ofFabric(
                wiring.names(),
                wiring.switches().stream()
                        .flatMap(sw -> sw.nodeNames().stream())
                        .distinct()
                        .toList());
    }

    public static FileScope ofAttachments(Collection<String> switches, Collection<String> nodes) {
        return new FileScope(Subject.ATTACHMENTS, List.copyOf(switches), List.copyOf(nodes), Set.of(), Set.of());
    }

    public static FileScope ofLinks(Collection<String> switches) {
        return of(Subject.LINKS, switches, Set.of(), Set.of());
    }

    public boolean isOfTheCluster() {
        return subject == Subject.CLUSTER || subject == Subject.EVERYTHING;
    }

    public FileScope withNames(List<String> value) {
        return new FileScope(subject, value, nodes, settings, stated);
    }

    FileScope renamed(BiFunction<Selection.Space, String, String> name) {
        Selection.Space space = switch (subject) {
            case NODES -> Selection.Space.NODE;
            case QUEUES -> Selection.Space.QUEUE;
            case TAGS -> Selection.Space.TAG;
            case SETS -> Selection.Space.SET;
            case ATTACHMENTS, LINKS -> Selection.Space.SWITCH;
            case CLUSTER, EVERYTHING -> Selection.Space.ANY;
        };
        return new FileScope(
                subject,
                names.stream().map(old -> name.apply(space, old)).toList(),
                nodes.stream().map(old -> name.apply(Selection.Space.NODE, old)).toList(),
                settings,
                stated);
    }
}
