package org.placewright.app.cli.plan;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.site.plan.Plan;

/** A plan as the commands print it. Its words are comments, so that all of it can be handed to patch. */
final class PlanText {
    private PlanText() {}

    static List<String> of(Plan plan, boolean withDiff) {
        Stream<String> diff = plan.patch().stream()
                .filter(any -> withDiff)
                .map(edit -> FileEdit.textOf(edit.diff()).replaceFirst("\n\\z", ""));
        return Stream.concat(plan.text().stream().map(line -> "# " + line), diff)
                .toList();
    }
}
