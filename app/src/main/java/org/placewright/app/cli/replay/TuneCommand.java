package org.placewright.app.cli.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.OutputOptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.report.TunedLines;
import org.placewright.model.format.report.TuningReport;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.tuning.Budget;
import org.placewright.model.tuning.Gain;
import org.placewright.model.tuning.Goal;
import org.placewright.model.tuning.Measure;
import org.placewright.model.tuning.Tuner;
import org.placewright.model.tuning.Tuning;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tune",
        description = "Search the scheduler's settings for some that serve a log's jobs better.",
        footer = {
            "Examples:",
            "  placewright tune site.yaml sacct.txt --for slowdown --time 10m -o tuned.yaml",
            "  placewright tune site.db sacct.txt --for wait --pin 'PriorityWeight*,Weight' -o tuned.yaml"
        })
public final class TuneCommand extends StudyCommand {
    private static final String USUAL_TIME = "2m";

    @Option(
            names = "--for",
            required = true,
            paramLabel = "GOAL",
            description = "What to lower: wait, slowdown or hops.")
    Goal goal;

    @Option(names = "--time", paramLabel = "TIME", description = "How long to search (default " + USUAL_TIME + ").")
    @Nullable
    String time;

    @Option(
            names = "--replays",
            paramLabel = "N",
            description = "In place of a time. The result is then the same on every machine.")
    @Nullable
    String replays;

    @Option(
            names = "--pin",
            split = ",",
            paramLabel = "SETTING",
            description = "Leave these as they are. A * stands for any text, and Weight is the nodes'.")
    List<String> pinned = new ArrayList<>();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Another gives other workloads and candidates (default 1).")
    long seed = 1;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() {
        if (time != null && replays != null) {
            throw new Refusal("give --time or --replays, not both");
        }
        Budget budget = replays == null
                ? Budget.Time.parse(Objects.requireNonNullElse(time, USUAL_TIME))
                : new Budget.Replays(Words.integer(replays, 1, 10_000_000));
        output.check();
        Cluster cluster = Location.of(reference).design();
        Tuning tuning = new Tuner(goal, budget, pinned, seed).run(cluster, log.read(workload), progress("Searching"));
        String written = output.save(Import.of(tuning.tuned()), "tuned from " + reference);
        if (json) {
            printJson(toJson(tuning));
        } else {
            print(TuningReport.of(title("Tuning of", cluster), tuning));
        }
        tell(written);
        return ExitCode.DONE;
    }

    private static Doc toJson(Tuning tuning) {
        return Doc.mapping()
                .put("for", Words.of(tuning.goal()))
                .put("verdict", Words.of(tuning.verdict()))
                .put("message", TuningReport.verdict(tuning))
                .put("before", toJson(tuning.before()))
                .put("after", toJson(tuning.after()))
                .put("gain", tuning.gain().map(TuneCommand::toJson).orElse(Doc.none()))
                .put(
                        "changes",
                        Doc.list(tuning.changes().stream()
                                .flatMap(change -> change.assignments().stream()
                                        .map(one -> Doc.mapping()
                                                .put("setting", one.key().word())
                                                .put("before", one.key().valueIn(tuning.original()))
                                                .put("after", one.value())
                                                .put(
                                                        "with",
                                                        Doc.texts(change.assignments().stream()
                                                                .filter(other -> !other.equals(one))
                                                                .map(other -> other.key()
                                                                        .word())
                                                                .toList()))
                                                .put("gain", toJson(change.effect()))))))
                .put("lines", Doc.texts(TunedLines.of(tuning)))
                .put(
                        "groups",
                        Doc.list(tuning.groups().stream()
                                .map(one -> Doc.mapping()
                                        .put("by", Words.of(one.group().kind()))
                                        .put("name", one.group().name())
                                        .put("jobs", one.jobs())
                                        .put("loses", Doc.of(one.loses()))
                                        .put("before", means(one.waitBefore(), one.slowdownBefore()))
                                        .put("after", means(one.waitAfter(), one.slowdownAfter())))))
                .put("searched", Doc.texts(tuning.searched()))
                .put("wideCores", tuning.basis().wideCores())
                .put("replays", tuning.basis().replays())
                .put("notes", Doc.texts(TuningReport.notes(tuning)));
    }

    private static Doc toJson(Tuning.Figures figures) {
        return Doc.mapping()
                .put("jobs", figures.jobs())
                .put("skipped", figures.skipped())
                .put("meanWaitSeconds", Doc.measured(figures.of(Measure.WAIT)))
                .put("meanBoundedSlowdown", Doc.measured(figures.of(Measure.SLOWDOWN)))
                .put("utilisation", Doc.measured(figures.utilisation()))
                .put("meanHops", Doc.measured(figures.of(Measure.HOPS)))
                .put("wideMeanWaitSeconds", Doc.measured(figures.of(Measure.WIDE_WAIT)))
                .put("wideLongestWaitSeconds", Doc.measured(figures.of(Measure.LONGEST_WIDE_WAIT)))
                .put("longestWaitSeconds", Doc.measured(figures.of(Measure.LONGEST_WAIT)));
    }

    private static Doc toJson(Gain gain) {
        return Doc.mapping()
                .put("mean", Doc.measured(gain.mean()))
                .put("low", Doc.measured(gain.low()))
                .put("high", Doc.measured(gain.high()))
                .put("worst", Doc.measured(gain.worst()))
                .put("best", Doc.measured(gain.best()))
                .put("wins", gain.wins())
                .put("pairs", gain.pairs());
    }

    private static Doc means(double wait, double slowdown) {
        return Doc.mapping()
                .put("meanWaitSeconds", Doc.measured(wait))
                .put("meanBoundedSlowdown", Doc.measured(slowdown));
    }
}
