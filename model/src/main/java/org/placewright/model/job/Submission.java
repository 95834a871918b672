package org.placewright.model.job;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * A request as it was handed in.
 *
 * @param indexes one for each job of an array; none for a single job
 * @param mostRunning how many jobs of the array may run at once
 * @param warnings what it asked for that is not modelled, or that its scheduler would take otherwise
 * @param others the jobs of the array that ask for something else than the first, by their position
 */
public record Submission(
        Request request,
        Syntax syntax,
        List<Integer> indexes,
        int mostRunning,
        List<String> warnings,
        SortedMap<Integer, Request> others) {
    public static final int MAX_ARRAY = 100_000;

    /** The language that it was written in, in which advice is given too. */
    public enum Syntax {
        FORM,
        SLURM,
        PBS,
        HTCONDOR
    }

    public Submission(Request request, Syntax syntax, List<Integer> indexes, int mostRunning, List<String> warnings) {
        this(request, syntax, indexes, mostRunning, warnings, Collections.emptySortedMap());
    }

    /** That of the job at this position of the array. */
    public Request requestOf(int position) {
        Request other = others.get(position);
        return other == null ? request : request.withNeedsOf(other).timed(other.limitSeconds(), request.runSeconds());
    }

    public static Submission of(Request request) {
        return new Submission(request, Syntax.FORM, List.of(), Packing.ANY, List.of());
    }

    public Submission with(Request value) {
        return new Submission(value, syntax, indexes, mostRunning, warnings, others);
    }

    public Submission withWarning(String warning) {
        return new Submission(
                request,
                syntax,
                indexes,
                mostRunning,
                Stream.concat(warnings.stream(), Stream.of(warning)).toList(),
                others);
    }
}
