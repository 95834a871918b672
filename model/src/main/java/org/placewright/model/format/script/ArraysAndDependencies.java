package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Job arrays and dependencies, which Slurm, PBS and Torque write much alike. */
final class ArraysAndDependencies {
    private static final int MAX_CHUNKS = 100_000;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,18})(?::(\\d{1,9}))?)?");

    record Array(List<Integer> indexes, int mostRunning) {
        static final Array NONE = new Array(List.of(), Packing.ANY);
    }

    private ArraysAndDependencies() {}

    /** As {@code 1-9:2,20%4}. */
    static Array array(String text) {
        String[] parts = text.split("%", 2);
        Set<Integer> indexes = new TreeSet<>();
        long asked = 0;
        for (String item : parts[0].split(",", -1)) {
            Matcher range = RANGE.matcher(item.strip());
            if (!range.matches()) {
                throw new Refusal(Words.quote(item) + " is not an index or a range such as 1-10 or 0-20:5");
            }
            int first = Integer.parseInt(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            if (last < first || step == 0) {
                throw new Refusal("the range " + item + " is empty");
            }
            asked += (last - first) / step + 1;
            requireRoom(asked);
            LongStream.iterate(first, index -> index <= last, index -> index + step)
                    .forEach(index -> indexes.add(Words.integer(Long.toString(index), 0, Integer.MAX_VALUE)));
        }
        int most = parts.length == 1 ? 0 : Words.integer(parts[1], 0, Integer.MAX_VALUE);
        return new Array(List.copyOf(indexes), most == 0 ? Packing.ANY : most);
    }

    /** Returns the number. */
    static long requireChunks(long chunks) {
        if (chunks > MAX_CHUNKS) {
            throw new Refusal("a job has at most " + Words.number(MAX_CHUNKS) + " chunks");
        }
        return chunks;
    }

    static void requireRoom(long jobs) {
        if (jobs > Submission.MAX_ARRAY) {
            throw new Refusal("an array holds at most " + Words.number(Submission.MAX_ARRAY) + " jobs");
        }
    }

    /** As {@code afterok:1:2,afterany:3}; with a question mark between them, any one will do. An id may carry its server's name. */
    static Optional<JobOption> dependencies(Directive directive, List<String> warnings) {
        String text = directive.value();
        if (text.contains(",") && text.contains("?")) {
            throw directive.error("join dependencies with ',' or with '?', not both");
        }
        List<Dependency> all = new ArrayList<>();
        for (String item : text.split("[,?]", -1)) {
            List<String> words = List.of((item.matches("\\d+") ? "afterany:" + item : item).split(":", -1));
            String kind = words.get(0).toLowerCase(Locale.ROOT).replaceFirst("(start)?array$", "");
            if (kind.matches("before.*|on|sync.*|runone|afterburstbuffer|expand")) {
                warnings.add(directive.warning(kind + " is not modelled, and is ignored"));
            } else if (kind.equals("singleton")) {
                all.add(new Dependency(Dependency.Kind.SINGLETON, 0));
            } else {
                Dependency.Kind known = directive.as(any -> Words.constant(Dependency.Kind.class, kind));
                if (words.size() == 1) {
                    throw directive.error(kind + " needs a job's id, as " + kind + ":12");
                }
                words.stream().skip(1).forEach(id -> all.add(new Dependency(known, id(directive, id, warnings))));
            }
        }
        return all.isEmpty() ? Optional.empty() : Optional.of(new JobOption.Dependencies(all, text.contains("?")));
    }

    private static long id(Directive directive, String text, List<String> warnings) {
        Matcher id = Pattern.compile("(\\d{1,18})(_\\d+|\\[\\d+]|\\+\\d+)?(?:_\\*|\\[])?(?:[.@][\\w.@-]+)?")
                .matcher(text);
        if (!id.matches()) {
            throw directive.error(Words.quote(text) + " is not a job's id"
                    + (text.startsWith("$") ? "; variables are not expanded in directives" : ""));
        }
        if (id.group(2) != null) {
            warnings.add(directive.warning(text + " is taken as all of job " + id.group(1) + ", with no delay"));
        }
        return Long.parseLong(id.group(1));
    }
}
