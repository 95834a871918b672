package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Maps names that a target forbids to legal ones, without collisions. Legal names never change. */
public final class LegalNames {
    /**
     * What a target allows. Each forbidden character becomes an underscore.
     *
     * @param start what a name must start with; one that does not gets the prefix
     * @param reserved tests a name in lower case
     */
    public record Rule(
            Pattern forbidden,
            Pattern start,
            String prefix,
            int maxLength,
            boolean ignoresCase,
            Predicate<String> reserved) {
        public static Rule allowing(String characterClass) {
            return new Rule(
                    Pattern.compile("[^" + characterClass + "]"),
                    Pattern.compile(""),
                    "",
                    Names.MAX_LENGTH,
                    false,
                    name -> false);
        }

        public Rule startingWith(String characterClass, String otherwise) {
            return new Rule(
                    forbidden,
                    Pattern.compile("[" + characterClass + "]"),
                    otherwise,
                    maxLength,
                    ignoresCase,
                    reserved);
        }

        public Rule atMost(int length) {
            return new Rule(forbidden, start, prefix, length, ignoresCase, reserved);
        }

        public Rule ignoringCase() {
            return new Rule(forbidden, start, prefix, maxLength, true, reserved);
        }

        public Rule reserving(Predicate<String> words) {
            return new Rule(forbidden, start, prefix, maxLength, ignoresCase, words);
        }

        public Rule reserving(String... words) {
            return reserving(Set.of(words)::contains);
        }

        public String legal(String name) {
            String clean = forbidden.matcher(name).replaceAll("_");
            String started = start.matcher(clean).lookingAt() ? clean : prefix + clean;
            String free = !reserved.test(started.toLowerCase(Locale.ROOT))
                    ? started
                    : prefix.isEmpty() ? started + "_" : prefix + started;
            return free.substring(0, Math.min(free.length(), maxLength));
        }
    }

    private final Map<String, String> changed = new LinkedHashMap<>();
    private final Set<String> taken;
    private final Rule rule;

    public LegalNames(Collection<String> names, Rule rule) {
        this(names, rule, new HashSet<>());
    }

    private LegalNames(Collection<String> names, Rule rule, Set<String> taken) {
        this.rule = rule;
        this.taken = taken;
        List<String> refused = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            if (!rule.legal(name).equals(name) || !taken.add(key(name))) {
                refused.add(name);
            }
        }
        refused.forEach(name -> changed.put(name, newName(name)));
    }

    /** Names of another kind that share a name space with these, which come first. */
    public LegalNames inSameNamespace(Collection<String> names, Rule theirRule) {
        return new LegalNames(names, theirRule, taken);
    }

    public String of(String name) {
        return changed.getOrDefault(name, name);
    }

    /** A legal name that nothing else has, for something that the export adds. */
    public String newName(String wanted) {
        String stem = rule.legal(wanted);
        String name = stem;
        for (int n = 2; !taken.add(key(name)); n++) {
            String suffix = "_" + n;
            name = stem.substring(0, Math.min(stem.length(), rule.maxLength() - suffix.length())) + suffix;
        }
        return name;
    }

    public void report(String kind, ExportNotes notes) {
        List<String> pairs = changed.entrySet().stream()
                .map(pair -> Words.quote(pair.getKey()) + " as " + pair.getValue())
                .toList();
        if (!pairs.isEmpty()) {
            notes.add("some " + kind + " names are not allowed, and are written otherwise: " + Words.some(pairs, 200));
        }
    }

    private String key(String name) {
        return rule.ignoresCase() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
