package org.placewright.model.rules;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A run of Slurm's releases: from one, and before another. */
public record Releases(SlurmVersion from, SlurmVersion before) {
    /** The first stands for every earlier one too. */
    public static final List<SlurmVersion> KNOWN = Stream.of(
                    "20.02 20.11 21.08 22.05 23.02 23.11 24.05 24.11 25.05 25.11 26.05".split(" ", -1))
            .map(SlurmVersion::parse)
            .toList();

    public static final SlurmVersion NEWEST = KNOWN.get(KNOWN.size() - 1);
    /** The one that answers for a site whose release is not known. */
    public static final SlurmVersion USUAL = SlurmVersion.parse("24.11");

    public static final Releases ALL = new Releases(new SlurmVersion(0, 1), new SlurmVersion(100, 1));

    public static Releases since(String first) {
        return new Releases(SlurmVersion.parse(first), ALL.before);
    }

    public static Releases before(String next) {
        return new Releases(ALL.from, SlurmVersion.parse(next));
    }

    public Releases andBefore(String next) {
        return new Releases(from, SlurmVersion.parse(next));
    }

    /** Of a word in a table, such as {@code TLSType>24.05} or {@code CacheGroups<21.08}. */
    private static Releases ofWord(String word) {
        int since = word.indexOf('>');
        int before = word.indexOf('<');
        Releases releases = since < 0 ? ALL : since(word.substring(since + 1, since + 6));
        return before < 0 ? releases : releases.andBefore(word.substring(before + 1));
    }

    /** The words of such a table, which are found in any case. */
    public static SortedMap<String, Releases> table(String words) {
        SortedMap<String, Releases> table = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(words.split("\\s+", -1)).forEach(word -> table.put(word.replaceFirst("[<>].*", ""), ofWord(word)));
        return table;
    }

    public boolean contains(SlurmVersion release) {
        return release.isAtLeast(from) && !release.isAtLeast(before);
    }

    /** The runs before and after this one. */
    public List<Releases> others() {
        return Stream.of(new Releases(ALL.from, from), new Releases(before, ALL.before))
                .filter(run -> !run.from.equals(run.before))
                .toList();
    }

    /** To follow the word Slurm; empty for all. */
    public String words() {
        return (from.equals(ALL.from) ? "" : " since " + from)
                + (before.equals(ALL.before) ? "" : (from.equals(ALL.from) ? "" : " and") + " before " + before);
    }

    /** As a cluster file has it: {@code 23.11-}, {@code -25.05} or both ends, of which the second is not included. */
    public static Releases parse(String text) {
        String[] ends = text.split("-", -1);
        if (ends.length != 2) {
            throw new Refusal(Words.quote(text) + " is not a run of Slurm's releases, such as 23.11- or 24.05-25.05");
        }
        Releases releases = ends[0].isEmpty() ? ALL : since(ends[0]);
        return ends[1].isEmpty() ? releases : releases.andBefore(ends[1]);
    }

    @Override
    public String toString() {
        return (from.equals(ALL.from) ? "" : from) + "-" + (before.equals(ALL.before) ? "" : before);
    }
}
