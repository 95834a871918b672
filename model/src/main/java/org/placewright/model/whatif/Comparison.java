package org.placewright.model.whatif;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Refusal;

/** One workload under several variants. */
public record Comparison(String title, List<Trial> trials) {
    public static final int MAX_VARIANTS = 10;

    public static Comparison run(String title, List<Variant> variants, Trace trace, Progress progress) {
        if (variants.size() < 2 || variants.size() > MAX_VARIANTS) {
            throw new Refusal("a comparison takes 2 to " + MAX_VARIANTS + " variants, not " + variants.size());
        }
        if (variants.stream().map(Variant::name).distinct().count() < variants.size()) {
            throw new Refusal("two variants have the same name; make them differ, or give one name=TEXT");
        }
        return new Comparison(
                title,
                IntStream.range(0, variants.size())
                        .mapToObj(at -> Scorer.run(
                                variants.get(at), trace, share -> progress.at((at + share) / variants.size())))
                        .toList());
    }

    public List<Trial.Group> groups(Trial.Kind kind) {
        return trials.stream()
                .flatMap(trial -> trial.figures().keySet().stream())
                .filter(group -> group.kind() == kind)
                .distinct()
                .sorted(Trial.Group.ORDER)
                .toList();
    }

    /** What the figures rest on, how near the real starts are, and what was left out. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (trials.stream()
                        .map(trial -> trial.value(Trial.Group.ALL, Figure.JOBS))
                        .distinct()
                        .count()
                > 1) {
            notes.add("The variants could not all run the same jobs, so their means are of different jobs.");
        }
        notes.add(
                "Hops are by shortest paths. Shared links are the share of a job's links that another job used during its run, all to all, by "
                        + trials.stream().map(Trial::routing).distinct().collect(Collectors.joining(" or "))
                        + ". Both are means over the jobs on two nodes or more.");
        trials.forEach(trial -> trial.accuracy()
                .ifPresent(accuracy ->
                        notes.add("Beside the real starts, under " + trial.name() + ": " + accuracy + ".")));
        trials.stream().flatMap(trial -> trial.notes().stream()).distinct().forEach(notes::add);
        notes.add(
                "A job runs as long wherever it is placed, and its dependencies count only through the time at which it became eligible.");
        notes.add(
                "A schedule is sensitive to small changes, so waits and slowdowns that differ by less than a fifth may do so by chance.");
        return notes;
    }

    /** A variant is named where not all of them skip those lines. */
    public List<String> skipped() {
        Map<String, List<String>> byMessage = new LinkedHashMap<>();
        trials.forEach(trial -> trial.skips()
                .messages()
                .forEach(message -> byMessage
                        .computeIfAbsent(message, any -> new ArrayList<>())
                        .add(trial.name())));
        return byMessage.entrySet().stream()
                .map(skip -> skip.getKey()
                        + (skip.getValue().size() == trials.size()
                                ? ""
                                : " (under " + String.join("; ", skip.getValue()) + ")"))
                .toList();
    }
}
