package org.placewright.model.format.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.audit.Audit;
import org.placewright.model.audit.Spread;
import org.placewright.model.audit.Tally;
import org.placewright.model.job.Job;
import org.placewright.model.picture.Plot;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.Words;

/** Writes an audit. */
public final class AuditReport {
    private static final List<String> FIGURES = List.of(
            "Runs",
            "On several nodes",
            "On several leaves",
            "Spread needlessly",
            "Leaves",
            "Fewest leaves",
            "Hops",
            "With compact",
            "Time limit used");

    private AuditReport() {}

    /** A table has at most so many rows. */
    public static Report of(String title, Audit audit, int mostRows) {
        List<Report.Part> parts =
                new ArrayList<>(List.of(new Report.Text(summary(audit.all())), new Report.Heading("Findings")));
        audit.findings()
                .forEach(finding ->
                        parts.add(new Report.Callout(finding.message(), finding.evidence(), finding.advice())));
        if (audit.findings().isEmpty()) {
            parts.add(new Report.Text("Nothing stands out."));
        }
        if (!audit.bySize().isEmpty()) {
            parts.add(new Report.Heading("By job size"));
            if (audit.all().meanHops().isPresent()) {
                parts.add(new Report.Charts(charts(audit)));
            }
            parts.add(table(
                    "Nodes",
                    audit.bySize().entrySet().stream()
                            .map(size -> Map.entry(LoggedJobs.sizesOfClass(size.getKey()), size.getValue()))));
        }
        parts.addAll(busiest("Queue", audit.byQueue(), mostRows));
        parts.addAll(busiest("User", audit.byUser(), mostRows));
        if (!audit.worst().isEmpty()) {
            parts.add(new Report.Heading("The runs that lost most by a needless spread"));
            parts.add(new Report.Table(
                    5,
                    List.of(
                            "Job",
                            "User",
                            "Queue",
                            "Its leaves",
                            "There was room on",
                            "Nodes",
                            "Ran for",
                            "Hops",
                            "Hops there"),
                    audit.worst().stream()
                            .limit(mostRows)
                            .map(AuditReport::example)
                            .toList()));
        }
        parts.add(new Report.Heading("What this rests on"));
        parts.add(new Report.Notes(Stream.concat(audit.notes().stream(), audit.skips().messages().stream())
                .toList()));
        return new Report(title, parts);
    }

    private static String summary(Tally all) {
        String runs = "The log has " + Words.count(all.runs(), "run") + ".";
        if (all.multiNode().isEmpty()) {
            return runs;
        }
        if (all.overSeveralLeaves().isEmpty()) {
            return runs + " Of these, " + count(all.multiNode()) + " had several nodes. Their leaves are not known.";
        }
        return runs + " Of these, " + count(all.multiNode()) + " had several nodes, and "
                + count(all.overSeveralLeaves()) + " had nodes on several leaves."
                + (all.meanHops().isEmpty()
                        ? ""
                        : " Those on several nodes had " + plain(all.meanHops())
                                + " hops between two of their nodes on average, and would have had "
                                + plain(all.compactMeanHops()) + " with compact placement and the same starts.");
    }

    private static List<Plot> charts(Audit audit) {
        SortedMap<Integer, Tally> sizes = audit.bySize().tailMap(2);
        List<String> labels =
                sizes.keySet().stream().map(LoggedJobs::sizesOfClass).toList();
        BiFunction<String, Function<Tally, OptionalDouble>, Plot.Series> series = (name, figure) -> new Plot.Series(
                name,
                sizes.values().stream()
                        .mapToDouble(tally -> figure.apply(tally).orElse(Double.NaN))
                        .toArray());
        return List.of(
                new Plot(
                        "Mean hops, by nodes",
                        Plot.Style.BARS,
                        FigureUnit.PLAIN,
                        labels,
                        List.of(
                                series.apply("Real", Tally::meanHops),
                                series.apply("With compact", Tally::compactMeanHops))),
                new Plot(
                        "Mean leaves, by nodes",
                        Plot.Style.BARS,
                        FigureUnit.PLAIN,
                        labels,
                        List.of(
                                series.apply("Real", Tally::meanLeaves),
                                series.apply("Fewest", Tally::meanFewestLeaves))));
    }

    /** Those with the most runs on several nodes first. */
    private static List<Report.Part> busiest(String kind, SortedMap<String, Tally> groups, int mostRows) {
        return List.of(
                new Report.Heading("By " + kind.toLowerCase(Locale.ROOT)
                        + (groups.size() > mostRows
                                ? ": the first " + mostRows + " of " + Words.number(groups.size())
                                : "")),
                table(
                        kind,
                        groups.entrySet().stream()
                                .sorted(Comparator.<Map.Entry<String, Tally>>comparingLong(group ->
                                                -group.getValue().multiNode().orElse(0))
                                        .thenComparingLong(
                                                group -> -group.getValue().runs()))
                                .limit(mostRows)));
    }

    private static Report.Table table(String kind, Stream<Map.Entry<String, Tally>> groups) {
        return new Report.Table(
                1,
                Stream.concat(Stream.of(kind), FIGURES.stream()).toList(),
                groups.map(group -> {
                            Tally tally = group.getValue();
                            return List.of(
                                    group.getKey(),
                                    Words.number(tally.runs()),
                                    count(tally.multiNode()),
                                    count(tally.overSeveralLeaves()),
                                    count(tally.needlesslySpread()),
                                    plain(tally.meanLeaves()),
                                    plain(tally.meanFewestLeaves()),
                                    plain(tally.meanHops()),
                                    plain(tally.compactMeanHops()),
                                    text(tally.shareOfLimitUsed(), FigureUnit.SHARE));
                        })
                        .toList());
    }

    private static List<String> example(Spread spread) {
        Job run = spread.run();
        Spread.Place better = spread.better().orElseThrow();
        return List.of(
                spread.label(),
                run.request().user(),
                run.queue(),
                Words.some(spread.leaves(), 3),
                Words.some(better.leaves(), 3),
                Words.number(spread.nodes().size()),
                Durations.rough((double) LoggedJobs.runSeconds(run)),
                plain(spread.hops()),
                FigureUnit.PLAIN.format(better.hops()));
    }

    private static String count(OptionalLong count) {
        return Words.orUnknown(count, Words::number);
    }

    private static String plain(OptionalDouble value) {
        return text(value, FigureUnit.PLAIN);
    }

    private static String text(OptionalDouble value, FigureUnit unit) {
        return value.isPresent() ? unit.format(value.getAsDouble()) : "";
    }
}
