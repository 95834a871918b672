package org.placewright.model.rules;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A number of cores on each of some nodes, written as {@code c[01-04]=8 c05=2}. */
public record NodeCores(Map<String, Long> counts) {
    public NodeCores {
        counts = Map.copyOf(counts);
    }

    static NodeCores parse(String text) {
        Map<String, Long> counts = new HashMap<>();
        for (String item : text.split("(?<==\\d{1,18})\\s+", -1)) {
            int sign = item.lastIndexOf('=');
            if (sign < 1) {
                throw new Refusal(Words.quote(item) + " is not nodes and their cores, such as c[01-04]=8");
            }
            long cores = RuleType.count(item.substring(sign + 1));
            HostList.expand(item.substring(0, sign)).forEach(node -> counts.put(node, cores));
        }
        return new NodeCores(counts);
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, TreeMap::new, Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> HostList.fold(NaturalOrder.sortedDistinct(alike.getValue())) + "=" + alike.getKey())
                .collect(Collectors.joining(" "));
    }
}
