package org.placewright.model.site;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.SiteNode.State;
import org.placewright.model.format.htcondor.Retirement;
import org.placewright.model.job.Job;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Drains and resumes HTCondor's machines without evicting a job. {@code condor_drain} evicts each job when its retirement time is
 * over, and that is 0 by default. So it is used only where every job has time enough, and elsewhere the machine's daemon is
 * stopped peacefully, which waits for the jobs however long they run.
 */
final class CondorDrains {
    /** The note goes first, so nothing is stopped unless the daemon has answered under this name. */
    private static final String STOP =
            "printf \"%s\\n%s\\n%s$(date +%s)\\n\" \"$2\" \"$3\" \"$4\" | condor_update_machine_ad -name \"$1\""
                    + " && condor_off -peaceful -daemon startd -name \"$1\"";

    private static final String START_AFTER_STOP =
            "condor_on -daemon startd -name \"$1\" && echo \"$2\" | condor_update_machine_ad -name \"$1\"";

    private final Reading reading;
    private final NodeStatuses statuses;

    CondorDrains(Reading reading) {
        this.reading = reading;
        statuses = new NodeStatuses(reading);
    }

    Stream<List<String>> drain(List<String> nodes, String reason) {
        refuse(
                nodes,
                node -> is(node, State.HAS_SEVERAL_DAEMONS),
                "it runs several condor_startd daemons, and a drain reaches only one");
        refuse(
                nodes,
                node -> is(node, State.RUNS_EVICTABLE_JOB),
                "a job there has no time to finish, and would be evicted. The cause is its nice_user or max_job_retirement_time,"
                        + " or a MaxJobRetirementTime of -1 on the machine");
        refuse(
                nodes,
                node -> needsStop(node) && is(node, State.HAS_NAMED_DAEMON),
                "MaxJobRetirementTime is too short for its jobs to finish, and its condor_startd has a name under which it cannot be stopped safely");
        return nodes.stream()
                .flatMap(node -> Stream.concat(
                        is(node, State.DRAINED) ? Stream.of(cancelDrain(node)) : Stream.empty(),
                        Stream.of(drain(node, reason))));
    }

    private List<String> drain(String node, String reason) {
        if (needsStop(node)) {
            return Stream.concat(Stream.of("sh", "-c", STOP, "sh", node), Retirement.stopNote(reason).stream())
                    .toList();
        }
        // The daemon itself makes the check, in case a job has started since the reading.
        return is(node, State.RETIRES_IN_DRAIN)
                ? List.of("condor_drain", "-reason", reason, node)
                : List.of("condor_drain", "-reason", reason, "-check", Retirement.EVICTS_NOTHING, node);
    }

    List<String> drainRemarks(List<String> nodes) {
        Set<String> named = Set.copyOf(nodes);
        List<String> unseen = reading.jobs().stream()
                .filter(job -> job.state().holdsNodes()
                        && job.submitted() == 0
                        && job.nodes().stream().anyMatch(named::contains))
                .map(Job::externalId)
                .toList();
        return Stream.of(
                        remark(
                                nodes,
                                this::needsStop,
                                "condor_drain would evict the jobs, since MaxJobRetirementTime is too short. Instead condor_startd takes no more"
                                        + " jobs, and stops when these have finished. A resume cannot take effect before then"),
                        remark(
                                nodes,
                                node -> is(node, State.DRAINED),
                                "this replaces a drain of condor_defrag, which would have ended by itself"),
                        Stream.of(
                                        "No schedd lists job " + Words.some(unseen, 3)
                                                + ". A job that has set its own max_job_retirement_time is evicted after that time")
                                .filter(any -> !unseen.isEmpty()))
                .flatMap(remarks -> remarks)
                .toList();
    }

    Stream<List<String>> resume(List<String> nodes) {
        return nodes.stream().map(node -> {
            if (is(node, State.STOPPING)) {
                return List.of("sh", "-c", START_AFTER_STOP, "sh", node, Retirement.resumeNote());
            }
            return is(node, State.SET_DOWN)
                    ? List.of("condor_on", "-daemon", "startd", "-name", node)
                    : cancelDrain(node);
        });
    }

    List<String> resumeRemarks(List<String> nodes) {
        return remark(
                        nodes,
                        node -> is(node, State.STOPPING),
                        "a stop cannot be called off, so condor_startd starts again, and takes jobs, only when its present jobs have finished")
                .toList();
    }

    private static List<String> cancelDrain(String node) {
        return List.of("condor_drain", "-cancel", node);
    }

    private boolean needsStop(String node) {
        return is(node, State.EVICTS_IN_DRAIN) || is(node, State.STOPPING);
    }

    private boolean is(String node, State state) {
        return statuses.of(node).states().contains(state);
    }

    private static Stream<String> remark(List<String> nodes, Predicate<String> concerned, String text) {
        List<String> some = nodes.stream().filter(concerned).toList();
        return some.isEmpty() ? Stream.empty() : Stream.of("On " + HostList.brief(some) + ", " + text);
    }

    private static void refuse(List<String> nodes, Predicate<String> concerned, String cause) {
        List<String> some = nodes.stream().filter(concerned).toList();
        if (!some.isEmpty()) {
            throw new Refusal("nothing was changed: HTCondor cannot drain " + HostList.brief(some)
                    + " and let its jobs finish, since " + cause
                    + ". Leave it out, or run condor_drain yourself if jobs may be evicted");
        }
    }
}
