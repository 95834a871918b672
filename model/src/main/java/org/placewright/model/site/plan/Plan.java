package org.placewright.model.site.plan;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.FileEdit;

/**
 * A change of the site, with what the administrator must know to agree to it.
 *
 * @param patch the edits of the files, each under the name by which patch finds it, since that follows no link
 * @param read every file on which it rests, with a character for each byte
 * @param standing for a change that was begun earlier, how far it has come
 * @param steps the commands that make it, beside the edit of the files
 * @param effects what it does to the jobs and the daemons
 * @param obstacles why an apply would refuse it
 */
public record Plan(
        SiteChange change,
        List<FileEdit> patch,
        Map<String, String> read,
        List<String> standing,
        List<String> steps,
        List<String> effects,
        List<String> notes,
        List<String> obstacles) {
    public boolean isEmpty() {
        return change.isEmpty();
    }

    /** For {@code patch -p1} in the folder, with a character for each byte. */
    public String diff() {
        return patch.stream().map(FileEdit::diff).collect(Collectors.joining());
    }

    Plan withObstacle(String obstacle) {
        return new Plan(
                change,
                patch,
                read,
                standing,
                steps,
                effects,
                notes,
                Stream.concat(obstacles.stream(), Stream.of(obstacle)).toList());
    }

    /** All but the diff, under headings. */
    public List<String> text() {
        return Stream.of(
                        section("Where it stands:", standing),
                        section("What changes:", ChangeText.of(change.changes())),
                        section("What that does:", effects),
                        section("The steps:", steps),
                        section("Notes:", notes),
                        section("What stands in the way:", obstacles))
                .flatMap(lines -> lines)
                .toList();
    }

    private static Stream<String> section(String heading, List<String> lines) {
        return lines.isEmpty()
                ? Stream.empty()
                : Stream.concat(Stream.of(heading), lines.stream().map(line -> "  " + ChangeText.printable(line)));
    }
}
