package org.placewright.model.format.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.Words;
import org.placewright.model.tuning.Gain;
import org.placewright.model.tuning.JobGroup;
import org.placewright.model.tuning.Measure;
import org.placewright.model.tuning.Tuning;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/** Writes what a search found. */
public final class TuningReport {
    /** Of the users or accounts, those that lose most. */
    private static final int MOST_GROUPS = 12;

    private TuningReport() {}

    public static Report of(String title, Tuning tuning) {
        boolean isBetter = tuning.verdict() == Tuning.Verdict.BETTER;
        List<Report.Part> parts = new ArrayList<>(List.of(new Report.Text(verdict(tuning))));
        List<Measure> shown = Stream.of(Measure.values())
                .filter(measure ->
                        measure != Measure.NEVER_STARTED || tuning.before().of(measure) > 0)
                .toList();
        parts.add(
                isBetter
                        ? new Report.Table(
                                1,
                                List.of("On the unseen jobs", "Before", "After", "Change"),
                                shown.stream()
                                        .map(measure -> List.of(
                                                measure.label(),
                                                measure.unit()
                                                        .format(tuning.before().of(measure)),
                                                measure.unit()
                                                        .format(tuning.after().of(measure)),
                                                growth(
                                                        tuning.before().of(measure),
                                                        tuning.after().of(measure))))
                                        .toList())
                        : new Report.Table(
                                1,
                                List.of("On the unseen jobs", "Now"),
                                shown.stream()
                                        .map(measure -> List.of(
                                                measure.label(),
                                                measure.unit()
                                                        .format(tuning.before().of(measure))))
                                        .toList()));
        if (isBetter) {
            parts.addAll(List.of(
                    new Report.Heading("The changes"),
                    changes(tuning),
                    new Report.Code(TunedLines.of(tuning)),
                    new Report.Heading("Who loses"),
                    new Report.Text(losers(tuning))));
            weakened(tuning).map(Report.Text::new).ifPresent(parts::add);
            Stream.of(JobGroup.Kind.values())
                    .map(kind -> groups(tuning, kind))
                    .filter(table -> !table.rows().isEmpty())
                    .forEach(parts::add);
        }
        parts.addAll(List.of(new Report.Heading("What this rests on"), new Report.Notes(basis(tuning))));
        return new Report(title, parts);
    }

    public static String verdict(Tuning tuning) {
        String goal = tuning.goal().measure().label().toLowerCase(Locale.ROOT);
        String found = tuning.gain()
                .map(gain -> " the " + goal + " by " + signed(-gain.mean()) + " (95% interval " + signed(-gain.high())
                        + " to " + signed(-gain.low())
                        + "), on jobs that the search did not see. They did better in " + gain.wins() + " of "
                        + gain.pairs() + " replays, and four in five of those replays changed by "
                        + signed(-gain.best()) + " to " + signed(-gain.worst()) + ".")
                .orElse("");
        return switch (tuning.verdict()) {
            case BETTER -> "The new settings change" + found;
            case NOISE ->
                "The search found nothing better than noise, so nothing is changed."
                        + (found.isEmpty()
                                ? ""
                                : " Its best settings changed" + found
                                        + " A result must gain 2% or more, with all of its interval a gain, and do better in three replays of four.");
            case TOO_COSTLY ->
                "Nothing is changed, because the best settings made this too much worse: "
                        + tuning.worsened().stream()
                                .map(measure -> measure.label().toLowerCase(Locale.ROOT))
                                .collect(Collectors.joining(", "))
                        + ". They changed" + found;
            case TOO_LITTLE_TIME ->
                "The search ended before it had replayed as many candidates as there are choices, so nothing is changed. Give it more time.";
            case NOTHING_TO_SEARCH -> "There is no setting to search, so nothing is changed.";
        };
    }

    public static List<String> notes(Tuning tuning) {
        return Stream.concat(weakened(tuning).stream(), basis(tuning).stream()).toList();
    }

    private static Optional<String> weakened(Tuning tuning) {
        return Optional.of(tuning.weakenedWeights())
                .filter(weights -> !weights.isEmpty())
                .map(weights -> "Beside a job's age and size, these count for far less than before: "
                        + String.join(", ", weights)
                        + ". If that balance is policy, pin PriorityWeight* and search again.");
    }

    private static List<String> basis(Tuning tuning) {
        Tuning.Basis basis = tuning.basis();
        List<String> notes = new ArrayList<>();
        notes.add("The search saw " + Words.count(basis.searchedJobs(), "job") + ". The figures are means over "
                + Words.count(basis.workloads(), "workload") + " of "
                + Durations.rough((double) basis.workloadSeconds()) + ", drawn from the other "
                + Words.number(basis.unseenJobs()) + ". There were " + Words.count(basis.replays(), "replay")
                + " in all.");
        notes.add("The wide jobs are those with " + Words.count(basis.wideCores(), "core") + " or more.");
        if (!tuning.searched().isEmpty()) {
            notes.add("Searched: " + String.join(", ", tuning.searched()) + ".");
        }
        notes.add(
                "A job runs as long wherever it is placed, and users are taken to submit the same jobs under any settings.");
        if (tuning.assignments().stream()
                .anyMatch(one -> one.key() instanceof SettingKey.SchedulerParameter
                        || one.key().word().startsWith("Topology"))) {
            notes.add(
                    "An export leaves SchedulerParameters and the topology's settings to your own slurm.conf, so use plan and apply, or copy those lines.");
        }
        if (tuning.assignments().stream().anyMatch(one -> one.key().equals(SettingKey.Kept.BLOCK_SIZES))) {
            notes.add(
                    "BlockSizes also decides how near to each other the blocks of a large job lie, which the hops show only if the cluster has its switches. If that matters, pin BlockSizes.");
        }
        notes.addAll(tuning.notes());
        return notes;
    }

    private static Report.Table changes(Tuning tuning) {
        List<List<String>> rows = new ArrayList<>();
        for (Tuning.Change change : tuning.changes()) {
            for (Assignment one : change.assignments()) {
                Gain effect = change.effect();
                boolean isFirst = one.equals(change.assignments().get(0));
                rows.add(List.of(
                        one.key().word(),
                        orDefault(one.key().valueIn(tuning.original())),
                        orDefault(one.value()),
                        isFirst ? signed(-effect.mean()) : "with the above",
                        isFirst ? signed(-effect.high()) + " to " + signed(-effect.low()) : ""));
            }
        }
        return new Report.Table(3, List.of("Setting", "Now", "New", "Effect, given the others", "95% interval"), rows);
    }

    private static String losers(Tuning tuning) {
        List<String> losers = tuning.groups().stream()
                .filter(Tuning.GroupEffect::loses)
                .sorted(Comparator.comparingDouble(one -> one.waitBefore() - one.waitAfter()))
                .map(one -> (one.group().kind() == JobGroup.Kind.SIZE
                                ? "jobs of " + cores(one.group()) + " cores"
                                : Words.of(one.group().kind()) + " "
                                        + one.group().name())
                        + " (" + Durations.rough(one.waitAfter() - one.waitBefore()) + " more)")
                .toList();
        return losers.isEmpty()
                ? "No user, account or size of job waits noticeably longer."
                : "These wait longer on average: " + Words.some(losers, 8) + ".";
    }

    private static Report.Table groups(Tuning tuning, JobGroup.Kind kind) {
        List<Tuning.GroupEffect> all = tuning.groups().stream()
                .filter(one -> one.group().kind() == kind)
                .toList();
        boolean isSize = kind == JobGroup.Kind.SIZE;
        String heading = isSize
                ? "Cores"
                : Words.capitalised(Words.of(kind))
                        + (all.size() > MOST_GROUPS
                                ? " (the " + MOST_GROUPS + " of " + Words.number(all.size()) + " that fare worst)"
                                : "");
        return new Report.Table(
                1,
                List.of(heading, "Jobs", "Wait before", "Wait after", "Change", "Slowdown before", "Slowdown after"),
                (isSize
                                ? all.stream()
                                : all.stream()
                                        .sorted(Comparator.comparingDouble(one -> one.waitBefore() - one.waitAfter()))
                                        .limit(MOST_GROUPS))
                        .map(one -> List.of(
                                isSize ? cores(one.group()) : one.group().name(),
                                Words.number(one.jobs()),
                                Durations.rough(one.waitBefore()),
                                Durations.rough(one.waitAfter()),
                                growth(one.waitBefore(), one.waitAfter()),
                                FigureUnit.PLAIN.format(one.slowdownBefore()),
                                FigureUnit.PLAIN.format(one.slowdownAfter())))
                        .toList());
    }

    private static String cores(JobGroup size) {
        return LoggedJobs.sizesOfClass(Integer.parseInt(size.name()));
    }

    private static String orDefault(String value) {
        return value.isEmpty() ? "default" : value;
    }

    private static String growth(double before, double after) {
        return before > 0 ? signed(after / before - 1) : "";
    }

    private static String signed(double share) {
        String text = FigureUnit.SHARE.format(share);
        return text.startsWith("-") || text.equals("0%") ? text : "+" + text;
    }
}
