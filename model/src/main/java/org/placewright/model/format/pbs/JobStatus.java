package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The state of a job of PBS or Torque, and what keeps it waiting.
 *
 * @param reason in plain words
 * @param waits the options that keep it from starting
 */
record JobStatus(JobState state, String reason, List<JobOption> waits) {
    private static final Pattern PREFIX = Pattern.compile("^Not Running: ");

    /** A waiting job keeps the comment of its last run, and a job of an array has the array's. */
    private static final Pattern NO_REASON = Pattern.compile("Job (?:Array Began|run at|started on|was sent)");

    /** The schedulers' causes that a listing of jobs cannot explain. One that the site's limits explain is let go later. */
    private static final Pattern NOT_MODELLED = Pattern.compile(
            "(?i)Can Never Run|server (?:running |job |per-\\w+ )|(?:queue|server) resource|limit (?:reached )?on resource|\\b(?:group|project)\\b.*limit"
                    + "|limit reached for (?:group|project)|subjobs limit|Node has reached|dedicated time|primetime|cross into|fairshare|threshold|provision|licen[sc]e|token");

    private static final Pattern DEPENDENCY = Pattern.compile("(after(?:ok|notok|any|start)?)(?:array)?:(.+)");
    private static final Pattern NEXT_ID = Pattern.compile("(?<!\\\\):");
    private static final Map<Character, String> HOLDS = Map.of(
            'u', "held by its user",
            'o', "held by an operator",
            's', "held by the system",
            'p', "held for a bad password",
            'a', "held with its array",
            'l', "held by its array's limit on running jobs");

    /** The exit status of a job that the server ended with SIGTERM. */
    private static final String TERMINATED = "271";

    /** PBS's substate of a job that was deleted. */
    private static final String DELETED = "91";

    /** @param delay the seconds from its submission to its begin time, if it has one */
    static JobStatus of(ServerState.Entry job, OptionalLong delay) {
        boolean hasNodes =
                job.get("exec_host").isPresent() || job.get("exec_vnode").isPresent();
        return switch (job.text("job_state")) {
            case "Q", "W", "T", "H", "B" -> waiting(job, delay);
            case "R" -> plain(JobState.RUNNING, job.text("comment").contains(" and terminated") ? PbsJobs.ENDING : "");
            case "E" -> hasNodes ? plain(JobState.RUNNING, PbsJobs.ENDING) : plain(JobState.CANCELLED, "");
            case "S", "U" -> plain(JobState.SUSPENDED, "");
            case "M" -> plain(JobState.CANCELLED, "it was moved to another server");
            case "C", "F", "X" -> ended(job, hasNodes);
            default -> throw new Refusal(Words.quote(job.text("job_state")) + " is not the state of a job");
        };
    }

    /** The scheduler's own words, or none. */
    static String comment(ServerState.Entry job) {
        String comment = job.text("comment").strip();
        return NO_REASON.matcher(comment).lookingAt()
                ? ""
                : PREFIX.matcher(comment).replaceFirst("");
    }

    JobStatus heldBack(String why) {
        return state == JobState.QUEUED && !waits.contains(new JobOption.HeldBack())
                ? new JobStatus(
                        state,
                        reason.isEmpty() ? why : reason,
                        Stream.concat(waits.stream(), Stream.of(new JobOption.HeldBack()))
                                .toList())
                : this;
    }

    private static JobStatus plain(JobState state, String reason) {
        return new JobStatus(state, reason, List.of());
    }

    /** A job that the system holds for its dependencies alone needs nobody to release it, and so is queued. */
    private static JobStatus waiting(ServerState.Entry job, OptionalLong delay) {
        String letter = job.text("job_state");
        String holds = job.text("Hold_Types").replace("n", "");
        List<JobOption> waits = new ArrayList<>();
        delay.ifPresent(seconds -> waits.add(new JobOption.Delay(seconds)));
        Optional<JobOption> dependencies = holds.contains("s") || (holds.isEmpty() && letter.equals("H"))
                ? dependencies(job.text("depend"))
                : Optional.empty();
        dependencies.ifPresent(waits::add);
        String others = dependencies.isPresent() ? holds.replace("s", "") : holds;
        String comment = comment(job);
        if (!others.isEmpty() || (letter.equals("H") && dependencies.isEmpty())) {
            String why = others.isEmpty() ? "held" : HOLDS.getOrDefault(others.charAt(0), "held");
            return new JobStatus(
                    JobState.HELD,
                    comment.regionMatches(true, 0, "job held", 0, "job held".length()) ? comment : why,
                    waits);
        }
        JobStatus queued = new JobStatus(
                JobState.QUEUED,
                dependencies.isPresent()
                        ? "it waits for other jobs"
                        : letter.equals("W") && comment.isEmpty() ? "it waits for its begin time" : comment,
                waits);
        if (letter.equals("T")) {
            return queued.heldBack("it is being moved to another queue");
        }
        return (letter.equals("W") && delay.isEmpty())
                        || NOT_MODELLED.matcher(comment).find()
                        || JobAmounts.asksByTasks(job)
                ? queued.heldBack("")
                : queued;
    }

    /** Empty if it waits for none, or for one of a kind that the engine lacks. Those that others have on this job begin with "before". */
    private static Optional<JobOption> dependencies(String text) {
        List<JobOption.ListedDependencies.Target> targets = new ArrayList<>();
        for (String item : Words.list(text)) {
            Matcher dependency = DEPENDENCY.matcher(item);
            if (dependency.matches()) {
                Dependency.Kind kind = Words.constant(
                        Dependency.Kind.class, dependency.group(1).replace("start", ""));
                NEXT_ID.splitAsStream(dependency.group(2))
                        .forEach(
                                id -> targets.add(new JobOption.ListedDependencies.Target(kind, id.split("@", -1)[0])));
            } else if (!item.startsWith("before")) {
                return Optional.empty();
            }
        }
        return targets.isEmpty() ? Optional.empty() : Optional.of(new JobOption.ListedDependencies(targets, false));
    }

    private static JobStatus ended(ServerState.Entry job, boolean hasNodes) {
        if (job.text("substate").equals(DELETED)) {
            return plain(JobState.CANCELLED, "");
        }
        // Without job history, PBS shows the array's own attributes for a job of it that has ended.
        if (!hasNodes) {
            return job.text("job_state").equals("X")
                    ? plain(
                            job.text("comment").contains("failed") ? JobState.FAILED : JobState.COMPLETED,
                            "the server does not say how it ended")
                    : plain(JobState.CANCELLED, "");
        }
        String exit = job.text("exit_status");
        if (exit.equals(JobAmounts.isPbs(job) ? "-29" : "-11")) {
            return plain(JobState.TIMEOUT, "");
        }
        return switch (exit) {
            case "", "0" -> plain(JobState.COMPLETED, "");
            case TERMINATED -> plain(JobState.CANCELLED, "");
            default -> plain(JobState.FAILED, "exit status " + exit);
        };
    }
}
