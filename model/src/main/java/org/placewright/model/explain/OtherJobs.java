package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Words;

/** A verdict is that of a submission's first job. This tells of the later ones that ask for something else, and can never run. */
final class OtherJobs {
    private static final int MOST_TRIED = 200;
    private static final int MOST_WARNINGS = 5;

    private OtherJobs() {}

    static List<String> warnings(Trials trials, Submission submission) {
        Map<Request, List<String>> kinds = new LinkedHashMap<>();
        submission
                .others()
                .forEach((position, request) ->
                        kinds.computeIfAbsent(request, any -> new ArrayList<>()).add(position.toString()));
        Stream<String> refused = kinds.entrySet().stream()
                .limit(MOST_TRIED)
                .filter(kind -> !trials.isPossible(kind.getKey()))
                .limit(MOST_WARNINGS)
                .map(kind -> "of its jobs, counted from 0, " + Words.some(kind.getValue(), 4) + " can never run: "
                        + trials.of(kind.getKey()).whyNot(Trials.ID).message());
        return Stream.concat(
                        refused,
                        Stream.of("its jobs ask for " + Words.number(kinds.size() + 1L)
                                        + " different things, of which only the first " + MOST_TRIED + " were tried")
                                .filter(any -> kinds.size() > MOST_TRIED))
                .toList();
    }
}
