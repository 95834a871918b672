package org.placewright.model.site.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The real jobs that some changes bear on. */
record TouchedJobs(List<Change> changes, List<Job> jobs) {
    private static final int JOBS_NAMED = 8;

    /** Those that come into or leave a queue, a switch or a block count too. */
    private Set<String> touchedNodes() {
        Set<String> nodes = new HashSet<>(Change.names(changes, Subject.Kind.NODE, any -> true));
        nodes.addAll(Change.names(changes, Subject.Kind.GRES, any -> true));
        changes.stream()
                .filter(change -> change.key().equals("Nodes") && !change.is(Subject.Kind.NODE_SET))
                .forEach(change -> {
                    List<String> before = HostList.expand(change.before());
                    List<String> after = HostList.expand(change.after());
                    nodes.addAll(ChangeText.without(before, after));
                    nodes.addAll(ChangeText.without(after, before));
                });
        return nodes;
    }

    /** @param queuesOf the queues that have any of some nodes */
    List<String> sentences(Function<Set<String>, Set<String>> queuesOf) {
        Set<String> nodes = touchedNodes();
        Set<String> queues = new HashSet<>(Change.names(changes, Subject.Kind.QUEUE, any -> true));
        Predicate<Job> isCharged = charged(any -> true);
        List<Job> running = jobs.stream()
                .filter(job -> job.state().holdsNodes()
                        && (job.nodes().stream().anyMatch(nodes::contains) || isIn(job, queues) || isCharged.test(job)))
                .toList();
        queues.addAll(queuesOf.apply(nodes));
        boolean isForAll = changes.stream()
                .anyMatch(change -> change.subject().name().isEmpty() && !change.is(Subject.Kind.TOPOLOGY));
        List<Job> waiting = jobs.stream()
                .filter(job -> job.state().isWaiting() && (isForAll || isIn(job, queues) || isCharged.test(job)))
                .toList();
        return List.of(
                running.isEmpty()
                        ? "No running job is touched."
                        : Words.count(running.size(), "running job", "uses", "use") + " what changes: "
                                + labels(running) + ".",
                waiting.isEmpty()
                        ? "No waiting job is touched."
                        : Words.count(waiting.size(), "waiting job") + " will be scheduled by the new settings: "
                                + labels(waiting) + ".");
    }

    /** @param endsJobs whether the scheduler may end the jobs of a node that changes so */
    List<String> endangered(Predicate<Change> endsJobs) {
        Set<String> queues = Change.names(changes, Subject.Kind.QUEUE, Change::removes);
        Set<String> nodes = Change.names(changes, Subject.Kind.NODE, Change::removes);
        Set<String> rebuilt = new HashSet<>(Change.names(changes, Subject.Kind.NODE, endsJobs));
        rebuilt.addAll(Change.names(changes, Subject.Kind.GRES, endsJobs));
        rebuilt.addAll(nodes);
        return Stream.of(
                        sentence(
                                job -> isIn(job, queues),
                                "The queue " + HostList.brief(queues)
                                        + " would go, and these jobs with it: %s. Move them, or wait until it is empty."),
                        sentence(
                                job -> job.nodes().stream().anyMatch(rebuilt::contains),
                                "These jobs run on nodes that would go or change their hardware, and could be ended: %s. Drain the nodes first."),
                        sentence(
                                job -> job.state().isWaiting()
                                        && namedNodes(job).anyMatch(nodes::contains),
                                "These waiting jobs name a node that would go, and could be ended: %s."),
                        sentence(
                                charged(Change::removes),
                                "These jobs have a QOS or an account that would go: %s. Wait until they have ended."))
                .flatMap(Optional::stream)
                .toList();
    }

    Optional<String> endedOn(Set<String> setDown) {
        return sentence(
                job -> job.state().holdsNodes() && job.nodes().stream().anyMatch(setDown::contains),
                "These jobs run on nodes that the files set down, and Slurm would end them: %s. Drain the nodes first.");
    }

    private static Stream<String> namedNodes(Job job) {
        return Stream.concat(
                job.request()
                        .constraints()
                        .flatMap(Selection::terms)
                        .flatMap(term -> term instanceof Selection.Named named && named.space() == Selection.Space.NODE
                                ? HostList.expand(named.name()).stream()
                                : Stream.empty()),
                job.request().option(JobOption.RequiredNodes.class).stream().flatMap(list -> list.nodes().stream()));
    }

    private Predicate<Job> charged(Predicate<Change> which) {
        Set<String> qos = Change.names(changes, Subject.Kind.QOS, which);
        Set<String> associations = Change.names(changes, Subject.Kind.ASSOCIATION, which);
        return job -> job.request().qos().filter(qos::contains).isPresent()
                || job.request()
                        .account()
                        .filter(account -> associations.contains(account)
                                || associations.contains(
                                        account + "/" + job.request().user())
                                || associations.contains(
                                        account + "/" + job.request().user() + "/" + job.queue()))
                        .isPresent();
    }

    private static boolean isIn(Job job, Set<String> queues) {
        return queues.contains(job.queue()) || job.request().queues().stream().anyMatch(queues::contains);
    }

    private Optional<String> sentence(Predicate<Job> which, String text) {
        return Optional.of(jobs.stream().filter(which).toList())
                .filter(found -> !found.isEmpty())
                .map(found -> text.replace("%s", labels(found)));
    }

    static String labels(List<Job> jobs) {
        return Words.some(jobs.stream().map(Job::label).toList(), JOBS_NAMED);
    }
}
