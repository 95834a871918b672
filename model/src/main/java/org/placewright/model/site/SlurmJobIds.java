package org.placewright.model.site;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Slurm's ids of jobs: {@code 17}, an array's tasks as {@code 17_3} or {@code 17_[1-9:2,20%4]}, and a heterogeneous job's part as {@code 17+1}. */
final class SlurmJobIds {
    private static final Pattern ID = Pattern.compile("(\\d+)(?:_\\[([\\d,:-]+)(?:%\\d+)?]|[_+]\\d+)?");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");
    private static final Pattern LISTED = Pattern.compile("(?m)^(\\d[^|\\s]*)\\|([A-Z_]+)");

    /** The greatest that MaxArraySize allows. */
    private static final int LAST_INDEX = 4_000_000;

    private static final int TASKS_IN_AN_ARGUMENT = 1_000;

    private SlurmJobIds() {}

    /** Each task and part of the listed jobs that the id names. */
    static List<String> named(String id, Collection<String> listed) {
        String job = job(id);
        // With its first part, Slurm cancels the whole of a heterogeneous job.
        Predicate<String> isNamed = id.equals(job) || id.equals(job + "+0")
                ? any -> true
                : singly(id).collect(Collectors.toSet())::contains;
        return listed.stream()
                .filter(other -> other.startsWith(job) && job(other).equals(job))
                .flatMap(SlurmJobIds::singly)
                .filter(isNamed)
                .toList();
    }

    /** The id as arguments of scancel, which takes neither a range's step nor an array's limit. */
    static Stream<String> forScancel(String id) {
        if (!id.contains(":")) {
            return Stream.of(id.replaceFirst("%\\d+]", "]"));
        }
        List<String> tasks =
                singly(id).map(task -> task.substring(task.indexOf('_') + 1)).toList();
        return IntStream.iterate(0, from -> from < tasks.size(), from -> from + TASKS_IN_AN_ARGUMENT)
                .mapToObj(from -> tasks.subList(from, Math.min(tasks.size(), from + TASKS_IN_AN_ARGUMENT)))
                .map(some -> job(id) + "_[" + String.join(",", some) + "]");
    }

    /** Asks for the state of each task and part of the job that the id belongs to. */
    static Map<String, String> statesOf(Shell shell, String id) {
        List<String> squeue = List.of(
                "env",
                "SLURM_BITSTR_LEN=0",
                "squeue",
                "--all",
                "--states=all",
                "--noheader",
                "--format=%i|%T",
                "--jobs=" + job(id));
        Shell.Answer answer =
                shell.attempt(List.of(new Shell.Step(squeue, "", true))).get(0);
        // That is its answer for a job that the controller has forgotten.
        if (!answer.succeeded() && !answer.err().contains("Invalid job id")) {
            throw new Refusal(answer.complaints().collect(Collectors.joining("; ")));
        }
        return LISTED.matcher(answer.out())
                .results()
                .collect(Collectors.toMap(
                        line -> line.group(1), line -> line.group(2), (first, second) -> first, LinkedHashMap::new));
    }

    private static String job(String id) {
        return id.replaceFirst("\\D.*", "");
    }

    private static Stream<String> singly(String id) {
        Matcher parts = ID.matcher(id);
        return parts.matches() && parts.group(2) != null
                ? Words.list(parts.group(2)).stream()
                        .flatMapToInt(SlurmJobIds::indexes)
                        .mapToObj(index -> parts.group(1) + "_" + index)
                : Stream.of(id);
    }

    private static IntStream indexes(String range) {
        Matcher parts = RANGE.matcher(range);
        if (!parts.matches()) {
            throw new Refusal(Words.quote(range) + " is not a range of an array's tasks");
        }
        int first = Integer.parseInt(parts.group(1));
        int last = Math.min(LAST_INDEX, parts.group(2) == null ? first : Integer.parseInt(parts.group(2)));
        int step = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
        return IntStream.iterate(first, index -> index <= last, index -> index + step);
    }
}
