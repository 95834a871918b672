package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** One line of a placement script: a job takes so many whole nodes, or, with a count of 0, gives its nodes back. */
public record Operation(String job, int count) {
    /** Reads and checks the whole script, so that a bad line stops it before any answer is printed. */
    public static List<Operation> readAll(Path path) {
        List<Operation> operations = new ArrayList<>();
        Set<String> live = new HashSet<>();
        SourceFile.eachLine(path, (line, place) -> {
            List<String> words =
                    List.of(line.replaceFirst("(^|\\s)#.*", "").strip().split("\\s+", -1));
            if (words.size() == 3 && words.get(0).equals("+")) {
                if (!live.add(words.get(1))) {
                    throw place.error("job " + Words.quote(words.get(1)) + " has not been released");
                }
                operations.add(new Operation(
                        words.get(1), place.locate(() -> Words.integer(words.get(2), 1, Integer.MAX_VALUE))));
            } else if (words.size() == 2 && words.get(0).equals("-")) {
                if (!live.remove(words.get(1))) {
                    throw place.error("there is no job " + Words.quote(words.get(1)) + " to release");
                }
                operations.add(new Operation(words.get(1), 0));
            } else if (!words.get(0).isEmpty()) {
                throw place.error("expected '+ JOB COUNT' or '- JOB', not " + Words.quote(line.strip()));
            }
        });
        return operations;
    }
}
