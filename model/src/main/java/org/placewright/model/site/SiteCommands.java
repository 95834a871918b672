package org.placewright.model.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.MaintenanceCost;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.job.Job;
import org.placewright.model.node.Condition;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Checks a change against a reading, and has the scheduler's adapter write its commands. They name only nodes that the scheduler has listed. */
public final class SiteCommands {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.\\[\\]-]*");

    private final Scheduler scheduler;
    private final Reading reading;
    private final Cluster real;
    private final HostNames realNames;

    SiteCommands(Scheduler scheduler, Reading reading) {
        this.scheduler = scheduler;
        this.reading = reading;
        real = reading.cluster();
        realNames = new HostNames(real.nodes().names());
    }

    /** Leaves alone the nodes that are out of use already, and so may have no command. */
    public SiteCommand drain(List<String> nodes, String reason) {
        return new Drains(scheduler, reading).drain(known(nodes), reason);
    }

    /** With a reason, only the nodes that are out of use for it. */
    public SiteCommand resume(List<String> nodes, String reason) {
        return new Drains(scheduler, reading).resume(known(nodes), reason);
    }

    public SiteCommand cancel(String typed) {
        if (!typed.matches("\\d[\\w.,:@%+\\[\\]-]*")) {
            throw new Refusal(Words.quote(typed) + " is not the id of a job");
        }
        SchedulerAdapter adapter = scheduler.adapter().changing(reading);
        String id = adapter.fullId(typed);
        List<String> listed = reading.jobs().stream().map(Job::externalId).toList();
        List<String> command = adapter.cancel(id, listed);
        List<String> jobs = adapter.jobsNamed(id, reading.unfinishedIds());
        if (jobs.isEmpty()) {
            throw new Refusal(scheduler.label() + " lists no unfinished job " + id);
        }
        List<String> others =
                jobs.contains(id) ? jobs.stream().filter(job -> !job.equals(id)).toList() : List.of();
        return new SiteCommand(
                "Cancel job " + id,
                List.of(command),
                "",
                others.isEmpty()
                        ? List.of()
                        : List.of(scheduler.label() + " ends these with it: " + Words.some(others, 8)),
                new Effect.Cancelled(id, jobs));
    }

    /** The id names a job as it is listed, or all of an array. */
    public SiteCommand move(JobMove move, String id) {
        List<Job> named = reading.jobs().stream()
                .filter(job -> job.externalId().equals(id)
                        || (id.matches("\\d+(\\[])?")
                                && job.externalId().replaceFirst("\\D.*", "").equals(id.replace("[]", ""))))
                .toList();
        List<Job> jobs = named.stream()
                .filter(move::appliesTo)
                .filter(job -> job.externalId().matches("\\d[\\w.,:@%+\\[\\]-]*"))
                .toList();
        if (jobs.isEmpty()) {
            throw new Refusal(scheduler.label() + " lists no job " + Words.quote(id) + " that " + move.state());
        }
        return new SiteCommand(
                Words.capitalised(Words.of(move)) + " job " + id,
                jobs.stream()
                        .map(job -> scheduler
                                .adapter()
                                .move(move, job.externalId())
                                .orElseThrow(() -> new Refusal("Placewright cannot " + Words.of(move) + " a job of "
                                        + scheduler.label() + "; use its own command")))
                        .toList(),
                "",
                move == JobMove.REQUEUE
                        ? List.of("A requeued job is stopped, and starts again from its beginning")
                        : List.of(),
                new Effect.Moved(move, jobs));
    }

    /** A maintenance window, with its cost to the jobs of the state, which are those of the reading. */
    public SiteCommand reserve(Reservation window, SchedulingContext context, EngineState state) {
        if (!window.name().matches("[A-Za-z][\\w.-]*")) {
            throw new Refusal(
                    "a reservation's name starts with a letter, and has only letters, digits, '_', '.' and '-'");
        }
        if (hasReservation(window.name())) {
            throw new Refusal("Slurm has a reservation " + Words.quote(window.name()) + " already");
        }
        long delay = window.start() - state.now();
        return new SiteCommand(
                "Reserve " + HostList.brief(window.nodes()) + " for maintenance",
                List.of(SlurmReservations.creation(
                        window.name(),
                        delay,
                        Long.toString((window.end() - window.start() + 59) / 60),
                        known(window.nodes()))),
                "",
                MaintenanceCost.of(context, state, window).sentences(),
                new Effect.Reserved(window.name(), true));
    }

    public SiteCommand unreserve(String name) {
        if (!hasReservation(name)) {
            throw new Refusal("Slurm lists no reservation " + Words.quote(name));
        }
        return new SiteCommand(
                "Delete the reservation " + name,
                Stream.of(SlurmReservations.deletion(name)),
                new Effect.Reserved(name, false));
    }

    private boolean hasReservation(String name) {
        if (scheduler != Scheduler.SLURM) {
            throw new Refusal("Placewright makes and deletes reservations only on Slurm");
        }
        return real.rules().reservations().stream().anyMatch(one -> one.name().equals(name));
    }

    /** Gives each node that both have the tags that it has in the design. */
    public SiteCommand applyTags(Cluster design) {
        SchedulerAdapter.Tagging tagging = scheduler.adapter().changing(reading).tagging();
        UnaryOperator<String> realName = tagging.namesFor(design);
        Set<String> remarks = new TreeSet<>();
        HostNames names = new HostNames(design.nodes().names());
        NodeStatuses statuses = new NodeStatuses(reading);
        Map<String, TagChange> byNode = new LinkedHashMap<>();
        Map<TagChange, List<String>> changes = new LinkedHashMap<>();
        for (String node : real.nodes().names().stream()
                .filter(name -> names.knows(name) && !isHidden(name))
                .toList()) {
            Set<String> before = statuses.tags(node);
            Set<String> after = new TreeSet<>();
            for (String tag : NodeStatuses.tagsOf(design, names.resolve(node))) {
                String written = realName.apply(tag);
                after.add(written);
                if (!written.equals(tag) && !before.contains(written)) {
                    remarks.add("The tag " + Words.quote(tag) + " is written as " + written);
                }
            }
            for (String tag : before) {
                if (!after.contains(tag)) {
                    tagging.queuesNeeding(tag).stream()
                            .filter(queue -> !leavesQueue(design, names.resolve(node), queue))
                            .forEach(queue -> {
                                after.add(tag);
                                remarks.add("The tag " + tag + " stays on the nodes that would leave queue " + queue
                                        + " without it");
                            });
                }
            }
            if (!before.equals(after)) {
                TagChange change = new TagChange(before, statuses.activeTags(node), after);
                byNode.put(node, change);
                changes.computeIfAbsent(change, any -> new ArrayList<>()).add(node);
            }
        }
        if (changes.isEmpty()) {
            throw new Refusal(Stream.concat(Stream.of("the nodes already have the design's tags"), remarks.stream())
                    .collect(Collectors.joining(". ")));
        }
        tagging.tagRemark().ifPresent(remarks::add);
        List<String> untagged = changes.entrySet().stream()
                .filter(change -> change.getKey().after().isEmpty())
                .flatMap(change -> change.getValue().stream())
                .toList();
        if (!untagged.isEmpty()) {
            tagging.lastTagRemark(untagged).ifPresent(remarks::add);
        }
        Stream<List<String>> definitions = changes.keySet().stream()
                .flatMap(change -> change.after().stream())
                .distinct()
                .filter(tag -> real.tag(tag).isEmpty())
                .flatMap(tagging::defineTag);
        return new SiteCommand(
                "Apply the design's tags to " + Words.count(byNode.size(), "node"),
                Stream.concat(
                                definitions,
                                changes.entrySet().stream()
                                        .flatMap(change -> retag(tagging, known(change.getValue()), change.getKey())))
                        .toList(),
                "",
                List.copyOf(remarks),
                new Effect.Tagged(byNode));
    }

    private static boolean leavesQueue(Cluster design, String node, String queue) {
        return design.queue(queue)
                .filter(own -> !design.members(own).contains(design.nodes().indexOf(node)))
                .isPresent();
    }

    private Stream<List<String>> retag(SchedulerAdapter.Tagging tagging, List<String> nodes, TagChange change) {
        Stream.concat(change.before().stream(), change.after().stream())
                .filter(tag -> !tagging.acceptsTag(tag))
                .findFirst()
                .ifPresent(tag -> {
                    throw new Refusal(scheduler.label() + " cannot take the tag " + Words.quote(tag) + "; rename it");
                });
        return tagging.retag(nodes, change);
    }

    /** Only for a scheduler that {@link Scheduler#takesPlacedJobs}. With no nodes, the scheduler chooses. */
    public SiteCommand submit(BatchScript script, List<String> nodes, String remark) {
        List<String> command = submitting().submit(script, nodes.isEmpty() ? nodes : known(nodes));
        return new SiteCommand(
                "Submit " + script.name(), List.of(command), script.text(), List.of(remark), new Effect.Submitted());
    }

    /** Asks the scheduler about our choices of nodes, and changes nothing. */
    public Trial tryOut(Shell shell, BatchScript script, List<List<String>> choices) {
        return submitting()
                .tryOut(shell, script, choices.stream().map(this::known).toList());
    }

    private SchedulerAdapter.Submitting submitting() {
        return scheduler.adapter().submitting().orElseThrow();
    }

    private List<String> known(List<String> nodes) {
        if (nodes.isEmpty()) {
            throw new Refusal("this selects no node");
        }
        return nodes.stream()
                .map(node -> {
                    if (!realNames.knows(node) || !PLAIN_NAME.matcher(node).matches()) {
                        throw new Refusal(scheduler.label() + " has no node " + Words.quote(node));
                    }
                    if (isHidden(realNames.resolve(node))) {
                        throw new Refusal(scheduler.label() + " does not list " + node
                                + ", so its state is not known and a change could not be read back");
                    }
                    return realNames.resolve(node);
                })
                .toList();
    }

    private boolean isHidden(String node) {
        return real.nodes()
                .get(real.nodes().indexOf(node))
                .spec()
                .condition()
                .flags()
                .contains(Condition.Flag.UNLISTED);
    }
}
