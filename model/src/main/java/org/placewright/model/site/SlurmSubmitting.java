package org.placewright.model.site;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** Hands a script to sbatch. */
final class SlurmSubmitting implements SchedulerAdapter.Submitting {
    /** A site's filter or wrapper may print other lines. */
    private static final Pattern ID = Pattern.compile("(?m)^(?:Submitted batch job )?(\\d+)(?:;\\S+)?$");

    private static final Pattern START = Pattern.compile("to start at (\\d{1,18})\\b");

    /** How far the clocks of the controller and of the host that asks may be apart, in seconds. */
    private static final long CLOCK_SLACK = 60;

    /** The placement comes after the user's options, so that it overrides them. */
    @Override
    public List<String> submit(BatchScript script, List<String> nodes) {
        return sbatch("--parsable", script, nodes).toList();
    }

    private static Stream<String> sbatch(String mode, BatchScript script, List<String> nodes) {
        return Stream.of(
                        Stream.of("sbatch", mode, "--job-name=" + script.name()),
                        script.options().stream(),
                        nodes.isEmpty()
                                ? Stream.<String>empty()
                                : Stream.of("--nodes=" + nodes.size(), "--nodelist=" + HostList.foldTrailing(nodes)))
                .flatMap(words -> words);
    }

    /**
     * Compares the starts that {@code sbatch --test-only} gives with each choice and with none. Slurm adds the same guessed delay to
     * all of them if jobs wait, so only an empty queue lets a start be compared with the clock. It also ignores the nodes that the
     * backfill scheduler keeps for waiting jobs, so those are asked for too.
     */
    @Override
    public Trial tryOut(Shell shell, BatchScript script, List<List<String>> choices) {
        // The trial without nodes comes last, so that a second that passes between two trials does not count against a
        // choice.
        List<Shell.Answer> answers = shell.attempt(Stream.concat(
                        Stream.concat(choices.stream(), Stream.of(List.<String>of()))
                                .map(nodes -> trial(script, nodes)),
                        Stream.of(
                                new Shell.Step(List.of("date", "+%s"), "", false),
                                new Shell.Step(
                                        List.of(
                                                "squeue",
                                                "--all",
                                                "--noheader",
                                                "--states=PENDING",
                                                "--format=planned=%Y"),
                                        "",
                                        false)))
                .toList());
        Shell.Answer anywhere = answers.get(choices.size());
        if (!anywhere.succeeded()) {
            return new Trial(Optional.of(anywhere.complaints().collect(Collectors.joining("; "))), Optional.empty());
        }
        List<String> waiting = answers.get(choices.size() + 2)
                .out()
                .lines()
                .filter(line -> line.startsWith("planned="))
                .map(line -> line.substring("planned=".length()).strip())
                .toList();
        Set<String> planned = waiting.stream()
                .distinct()
                .filter(nodes -> !nodes.startsWith("("))
                .flatMap(nodes -> HostList.expand(nodes).stream())
                .collect(Collectors.toSet());
        long latest = Math.min(
                start(anywhere).orElse(Long.MAX_VALUE),
                waiting.isEmpty()
                        ? Long.parseLong(answers.get(choices.size() + 1).out().strip()) + CLOCK_SLACK
                        : Long.MAX_VALUE);
        return new Trial(
                Optional.empty(),
                IntStream.range(0, choices.size())
                        .filter(at ->
                                startsBy(answers.get(at), latest) && Collections.disjoint(planned, choices.get(at)))
                        .mapToObj(choices::get)
                        .findFirst());
    }

    private static Shell.Step trial(BatchScript script, List<String> nodes) {
        return new Shell.Step(
                Stream.concat(Stream.of("env", "SLURM_TIME_FORMAT=%s"), sbatch("--test-only", script, nodes))
                        .toList(),
                script.text(),
                true);
    }

    /** A site's wrapper may hide the time, and then our own choice stands. A job that would preempt has been given full nodes. */
    private static boolean startsBy(Shell.Answer trial, long time) {
        return trial.succeeded()
                && start(trial).orElse(time) <= time
                && !trial.err().contains("Preempts:");
    }

    private static Optional<Long> start(Shell.Answer trial) {
        return START.matcher(trial.err() + trial.out())
                .results()
                .findFirst()
                .map(found -> Long.valueOf(found.group(1)));
    }

    @Override
    public Optional<String> submittedId(String output) {
        return ID.matcher(output).results().map(found -> found.group(1)).reduce((earlier, later) -> later);
    }

    @Override
    public String whereIs(Shell shell, String id) {
        String state = SlurmJobIds.statesOf(shell, id).get(id);
        if (state == null) {
            throw new Refusal("squeue does not list job " + id);
        }
        return "Slurm lists job " + id + " as " + state.toLowerCase(Locale.ROOT);
    }
}
