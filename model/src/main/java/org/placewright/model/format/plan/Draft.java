package org.placewright.model.format.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;

/**
 * What must change at a site for it to mean a design.
 *
 * @param overwriting those of the changes that would undo what somebody else has done since the site was read
 * @param errors the errors of {@code check} that the changes would bring in
 * @param notes what the design has and the changes leave out, and what else the administrator should know
 */
public record Draft(
        List<Change> changes, List<FileEdit> files, List<Change> overwriting, List<String> errors, List<String> notes) {
    public static Draft ofNotes(List<String> notes) {
        return new Draft(List.of(), List.of(), List.of(), List.of(), notes);
    }

    public Draft plus(Draft other) {
        return new Draft(
                both(changes, other.changes),
                both(files, other.files),
                both(overwriting, other.overwriting),
                both(errors, other.errors),
                both(notes, other.notes));
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The errors of the second cluster that the first does not have. One that only names fewer nodes, or another line, is not new. */
    public static List<String> newErrors(Cluster before, Cluster after) {
        Map<Problem.Code, List<Problem>> old = errorsOf(before);
        List<String> found = new ArrayList<>();
        errorsOf(after).forEach((code, problems) -> {
            List<Problem> earlier = old.getOrDefault(code, List.of());
            Set<String> nodes = earlier.stream()
                    .flatMap(problem -> problem.nodes().stream())
                    .collect(Collectors.toSet());
            Set<String> wordings = earlier.stream().map(Draft::wording).collect(Collectors.toSet());
            problems.stream()
                    .filter(problem -> problem.nodes().isEmpty()
                            ? !wordings.contains(wording(problem))
                            : !nodes.containsAll(problem.nodes()))
                    .forEach(problem -> found.add(problem.message()));
        });
        return found;
    }

    private static String wording(Problem problem) {
        return problem.message().replaceAll("(:|line )\\d+", "");
    }

    private static Map<Problem.Code, List<Problem>> errorsOf(Cluster cluster) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .collect(Collectors.groupingBy(Problem::code, LinkedHashMap::new, Collectors.toList()));
    }
}
