package org.placewright.app.cli.replay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.LogOptions;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.report.ComparisonReport;
import org.placewright.model.format.report.ReportPage;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Figure;
import org.placewright.model.whatif.SettingKeys;
import org.placewright.model.whatif.Trial;
import org.placewright.model.whatif.Variant;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Replay a workload under several variants, side by side.",
        footer = {
            "A variant's keys: name, sets (a budget), add (a number of nodes), lose (a selection), cluster (another cluster),",
            "and every setting that --keys lists.",
            "",
            "Examples:",
            "  placewright compare site.yaml sacct.txt --variant '' --variant 'PriorityWeightAge=8000 bf_window=4320'",
            "  placewright compare site.yaml sacct.txt --placement compact,first-fit -o report.html",
            "  placewright compare site.yaml jobs.swf --variant '' --variant 'lose=switch:leaf3' --csv figures.csv"
        })
public final class CompareCommand extends ReportCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "TRACE", description = TRACE_HELP)
    @Nullable
    String workload;

    @Mixin
    LogOptions log;

    @Option(
            names = "--variant",
            paramLabel = "'KEY=VALUE...'",
            description = "One variant; an empty one is the cluster as it is.")
    List<String> variants = new ArrayList<>();

    @Option(
            names = "--keys",
            description = "List the settings that a variant of this cluster can have, with their values now.")
    private boolean listsKeys;

    @Option(names = "--policy", split = ",", paramLabel = "P", description = "Each variant under each of these.")
    List<Policy> policies = new ArrayList<>();

    @Option(
            names = "--placement",
            split = ",",
            paramLabel = "P",
            description = "Likewise. With no variant at all: compact,first-fit.")
    List<Placement> placements = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write a self-contained HTML report.")
    @Nullable
    Path html;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write the figures, overall and by queue and job size.")
    @Nullable
    Path csv;

    @Option(names = "--force", description = FORCE_HELP)
    boolean force;

    @Override
    public Integer call() {
        if (listsKeys) {
            printKeys(load());
            return ExitCode.DONE;
        }
        if (workload == null) {
            throw new CommandLine.ParameterException(spec.commandLine(), "Missing required parameter: 'TRACE'");
        }
        Outputs outputs = outputs(force, reference, workload);
        Stream.concat(Stream.ofNullable(html), Stream.ofNullable(csv)).forEach(outputs::check);
        Cluster cluster = load();
        List<Variant> all = settings().stream()
                .map(words -> Variant.parse(
                        words, cluster, other -> Location.of(other).load()))
                .toList();
        Comparison comparison = Comparison.run(
                Path.of(workload).getFileName() + " on " + cluster.name(),
                all,
                log.read(workload),
                progress("Replaying"));
        comparison.skipped().forEach(this::note);
        List<Map.Entry<Path, String>> files = Stream.concat(
                        Stream.ofNullable(html)
                                .map(path -> Map.entry(path, ReportPage.html(ComparisonReport.of(comparison)))),
                        Stream.ofNullable(csv).map(path -> Map.entry(path, ComparisonReport.csv(comparison))))
                .toList();
        outputs.write(files);
        if (json) {
            printJson(Doc.list(comparison.trials().stream().map(trial -> toJson(comparison, trial))));
        } else {
            printTable(Stream.concat(
                            Stream.of(Stream.concat(
                                            Stream.of(""),
                                            comparison.trials().stream().map(Trial::name))
                                    .toList()),
                            Stream.of(Figure.values())
                                    .map(figure -> Stream.concat(
                                                    Stream.of(figure.label()),
                                                    comparison.trials().stream()
                                                            .map(trial -> trial.text(Trial.Group.ALL, figure)))
                                            .toList()))
                    .toList());
            comparison.notes().forEach(remark -> print("\n" + remark));
        }
        files.forEach(file -> tell("Wrote " + file.getKey()));
        return ExitCode.DONE;
    }

    private void printKeys(Cluster cluster) {
        List<Assignment> all = Stream.concat(
                        SettingKeys.general(cluster).stream(),
                        Stream.concat(SettingKeys.scopes(cluster).stream(), Stream.of("node:*"))
                                .flatMap(scope -> SettingKeys.within(scope, cluster).stream()))
                .map(key -> new Assignment(key, key.valueIn(cluster)))
                .toList();
        if (json) {
            printJson(Doc.list(all.stream()
                    .map(one -> Doc.mapping().put("key", one.key().word()).put("value", one.value()))));
        } else {
            all.forEach(one -> print(one.toString()));
        }
    }

    private List<List<String>> settings() {
        List<List<String>> given = variants.isEmpty()
                ? List.of(List.of())
                : variants.stream().map(ShellWords::of).toList();
        boolean nothingAsked = variants.isEmpty() && policies.isEmpty() && placements.isEmpty();
        return underEach(
                underEach(given, "policy", policies),
                "placement",
                nothingAsked ? List.of(Placement.COMPACT, Placement.FIRST_FIT) : placements);
    }

    private static List<List<String>> underEach(List<List<String>> given, String key, List<? extends Enum<?>> values) {
        return values.isEmpty()
                ? given
                : given.stream()
                        .flatMap(words -> values.stream()
                                .map(value -> Stream.concat(words.stream(), Stream.of(key + "=" + Words.of(value)))
                                        .toList()))
                        .toList();
    }

    private static Doc toJson(Comparison comparison, Trial trial) {
        Doc.Fields fields = figures(trial, Trial.Group.ALL, Doc.mapping().put("name", trial.name()))
                .put("skipped", trial.skips().jobs())
                .put("routing", trial.routing())
                .put(
                        "byQueue",
                        Doc.list(comparison.groups(Trial.Kind.QUEUE).stream()
                                .map(group ->
                                        figures(trial, group, Doc.mapping().put("queue", group.name())))))
                .put(
                        "bySize",
                        Doc.list(comparison.groups(Trial.Kind.SIZE).stream()
                                .map(group ->
                                        figures(trial, group, Doc.mapping().put("coresUpTo", group.cores())))));
        trial.accuracy()
                .ifPresent(real -> fields.put(
                        "real",
                        Doc.mapping()
                                .put("jobs", real.jobs())
                                .put("meanWaitSeconds", Doc.measured(real.realMeanWait()))
                                .put("medianErrorSeconds", Doc.measured(real.medianError()))
                                .put("meanErrorSeconds", Doc.measured(real.meanError()))));
        return fields.put("skippedLines", skippedLines(trial.skips()));
    }

    private static Doc.Fields figures(Trial trial, Trial.Group group, Doc.Fields fields) {
        for (Figure figure : Figure.values()) {
            double value = trial.value(group, figure);
            fields.put(
                    figure.key(),
                    figure == Figure.JOBS
                            ? Doc.of((long) value)
                            : Double.isNaN(value) ? Doc.none() : Doc.measured(value));
        }
        return fields;
    }
}
