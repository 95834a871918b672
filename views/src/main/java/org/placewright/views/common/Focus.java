package org.placewright.views.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.SwitchNodes;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.status.JobAccounts;
import org.placewright.model.workspace.Snapshot;

/** The console's one selection. It holds names, so it outlives edits. */
public sealed interface Focus {
    record Nothing() implements Focus {}

    record Nodes(List<String> names) implements Focus {}

    record Query(Selection selection) implements Focus {}

    record Switches(List<String> names) implements Focus {}

    record Cables(String from, String to) implements Focus {}

    /** Two or more. */
    record SeveralCables(List<Cables> links) implements Focus {}

    record OfTag(String name) implements Focus {}

    record OfQueue(String name) implements Focus {}

    record OfSet(String name) implements Focus {}

    record OfRack(String name) implements Focus {}

    record OfJob(long id) implements Focus {}

    /** Two or more. */
    record Jobs(Set<Long> ids) implements Focus {}

    record Users(List<String> names) implements Focus {}

    /** With the accounts within them. */
    record Accounts(List<String> names) implements Focus {}

    record OfProblem(Problem problem) implements Focus {}

    static Focus ofJobs(List<Job> jobs) {
        return jobs.isEmpty()
                ? new Nothing()
                : jobs.size() == 1
                        ? new OfJob(jobs.get(0).id())
                        : new Jobs(jobs.stream().map(Job::id).collect(Collectors.toSet()));
    }

    /** The selection with one more link, or without it if it was picked. */
    default Focus toggling(Cables link) {
        List<Cables> links = new ArrayList<>(links());
        if (!links.removeIf(other -> other.equals(link) || other.equals(new Cables(link.to(), link.from())))) {
            links.add(link);
        }
        return links.isEmpty()
                ? new Nothing()
                : links.size() == 1 ? links.get(0) : new SeveralCables(List.copyOf(links));
    }

    default List<Cables> links() {
        return this instanceof Cables one
                ? List.of(one)
                : this instanceof SeveralCables several ? several.links() : List.of();
    }

    /** Those that were picked one by one, and that the actions on jobs apply to. */
    default Set<Long> jobIds() {
        return this instanceof OfJob job ? Set.of(job.id()) : this instanceof Jobs jobs ? jobs.ids() : Set.of();
    }

    /** Which jobs it stands for, if it is of jobs, users or accounts. */
    default Optional<Predicate<Job>> jobTest(Snapshot snapshot) {
        if (this instanceof Users users) {
            Set<String> names = Set.copyOf(users.names());
            return Optional.of(job -> names.contains(job.request().user()));
        }
        if (this instanceof Accounts picked) {
            Set<String> names = Set.copyOf(picked.names());
            JobAccounts accounts = new JobAccounts(snapshot.cluster().rules());
            return Optional.of(job -> !Collections.disjoint(names, accounts.withThoseAbove(job)));
        }
        Set<Long> ids = jobIds();
        return ids.isEmpty() ? Optional.empty() : Optional.of(job -> ids.contains(job.id()));
    }

    /** The nodes that are highlighted. */
    default NodeSet nodes(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        if (this instanceof Nodes nodes) {
            return cluster.nodes().named(nodes.names());
        }
        if (this instanceof Query query) {
            return snapshot.usage().inform(Selector.lenient(cluster)).select(query.selection());
        }
        if (this instanceof OfJob job) {
            return cluster.nodes().named(snapshot.job(job.id()).map(Job::nodes).orElse(List.of()));
        }
        Optional<Predicate<Job>> jobs = jobTest(snapshot);
        if (jobs.isPresent()) {
            return cluster.nodes()
                    .named(snapshot.usage().running().stream()
                            .filter(jobs.get())
                            .flatMap(job -> job.nodes().stream())
                            .toList());
        }
        if (this instanceof OfRack rack) {
            return cluster.nodes().named(cluster.racks().contents().getOrDefault(rack.name(), List.of()));
        }
        if (this instanceof OfProblem found) {
            return cluster.nodes().named(found.problem().nodes());
        }
        if (this instanceof Switches switches) {
            return SwitchNodes.nodesUnder(
                    cluster,
                    switches.names().stream().filter(cluster.wiring()::has).toList());
        }
        return group(cluster).map(cluster::members).orElse(NodeSet.EMPTY);
    }

    /** The switches that are outlined. */
    default List<String> switches() {
        if (this instanceof Switches switches) {
            return switches.names();
        }
        if (!links().isEmpty()) {
            return links().stream()
                    .flatMap(link -> Stream.of(link.from(), link.to()))
                    .distinct()
                    .toList();
        }
        return this instanceof OfProblem found ? found.problem().switches() : List.of();
    }

    default Optional<? extends NodeGroup> group(Cluster cluster) {
        if (this instanceof OfTag tag) {
            return cluster.tag(tag.name());
        }
        if (this instanceof OfQueue queue) {
            return cluster.queue(queue.name());
        }
        return this instanceof OfSet set ? cluster.set(set.name()) : Optional.empty();
    }

    /** Whether what it points at is still there. */
    default boolean existsIn(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        if (this instanceof Nodes nodes) {
            return nodes.names().stream().anyMatch(cluster.nodes()::has);
        }
        if (this instanceof Switches switches) {
            return switches.names().stream().allMatch(cluster.wiring()::has);
        }
        if (!links().isEmpty()) {
            return links().stream()
                    .allMatch(link -> CablingEdits.Bundle.between(cluster.wiring(), link.from(), link.to())
                            .isPresent());
        }
        if (this instanceof OfRack rack) {
            return cluster.racks().find(rack.name()).isPresent();
        }
        if (!jobIds().isEmpty()) {
            return jobIds().stream().anyMatch(id -> snapshot.job(id).isPresent());
        }
        if (this instanceof OfProblem found) {
            return snapshot.design().problems().stream()
                    .anyMatch(
                            problem -> problem.message().equals(found.problem().message()));
        }
        return this instanceof Nothing
                || this instanceof Query
                || this instanceof Users
                || this instanceof Accounts
                || group(cluster).isPresent();
    }
}
