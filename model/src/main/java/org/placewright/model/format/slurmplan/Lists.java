package org.placewright.model.format.slurmplan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.LongRanges;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Changes a list that somebody wrote, and keeps as much of their spelling and order as still holds. */
final class Lists {
    private Lists() {}

    static String ofHosts(String written, Collection<String> wanted) {
        return ofHosts(written, wanted, name -> Optional.empty());
    }

    /** @param sets the nodes of a name that stands for several, such as a node set. It stays only if all of them are wanted. */
    static String ofHosts(String written, Collection<String> wanted, Function<String, Optional<List<String>>> sets) {
        Set<String> allowed = new HashSet<>(wanted);
        Set<String> covered = new HashSet<>();
        List<String> items = new ArrayList<>();
        boolean isChanged = false;
        for (String item : items(written)) {
            List<String> names = HostList.expand(item);
            List<String> kept = new ArrayList<>();
            for (String name : names) {
                List<String> nodes = sets.apply(name).orElse(List.of(name));
                if (allowed.containsAll(nodes)) {
                    kept.add(name);
                    covered.addAll(nodes);
                }
            }
            isChanged |= kept.size() < names.size();
            if (!kept.isEmpty()) {
                items.add(kept.size() == names.size() ? item : HostList.foldInOrder(kept));
            }
        }
        List<String> added =
                wanted.stream().filter(name -> !covered.contains(name)).toList();
        if (added.isEmpty()) {
            return isChanged ? String.join(",", items) : written;
        }
        // A single range grows, as n[1-4] to n[1-6].
        if (items.size() == 1
                && HostList.expand(items.get(0)).stream()
                        .allMatch(name -> sets.apply(name).isEmpty())
                && items(folded(wanted)).size() == 1) {
            return folded(wanted);
        }
        items.add(folded(added));
        return String.join(",", items);
    }

    static String folded(Collection<String> names) {
        return LongRanges.split(HostList.foldTrailing(names));
    }

    /** A list of words, such as features. */
    static String ofWords(String written, String wanted, BiPredicate<String, String> same) {
        List<String> words = Words.list(wanted);
        List<String> kept = Words.list(written).stream()
                .filter(word -> words.stream().anyMatch(other -> same.test(word, other)))
                .toList();
        return Stream.concat(
                        kept.stream(),
                        words.stream().filter(word -> kept.stream().noneMatch(other -> same.test(word, other))))
                .collect(Collectors.joining(","));
    }

    /** What lies between the commas that are outside brackets. */
    private static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at <= list.length(); at++) {
            char c = at < list.length() ? list.charAt(at) : ',';
            depth += c == '[' ? 1 : c == ']' ? -1 : 0;
            if (c == ',' && depth == 0) {
                items.add(list.substring(start, at));
                start = at + 1;
            }
        }
        return items.stream().filter(item -> !item.isBlank()).toList();
    }
}
