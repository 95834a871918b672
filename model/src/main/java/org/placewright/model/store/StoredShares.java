package org.placewright.model.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.job.Share;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.HostList;

/** What a recorded job holds on its nodes, where that is not the same on each: a line for each amount, as "8 4000 0 n[1-3]". */
final class StoredShares {

    /** Those that have a column. */
    static final List<ResourceKind> KINDS = List.of(ResourceKind.CORES, ResourceKind.MEMORY, ResourceKind.GPUS);

    private StoredShares() {}

    /** Empty if the job's totals say it all. */
    static String text(List<Share> shares) {
        if (shares.stream().allMatch(share -> share.held().equals(shares.get(0).held()))) {
            return "";
        }
        return shares.stream()
                .collect(Collectors.groupingBy(
                        share -> KINDS.stream()
                                .map(kind -> share.held().amount(kind) + " ")
                                .collect(Collectors.joining()),
                        LinkedHashMap::new,
                        Collectors.mapping(Share::node, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> alike.getKey() + HostList.fold(alike.getValue()))
                .collect(Collectors.joining("\n"));
    }

    static List<Share> parse(String nodes, String text) {
        if (text.isEmpty()) {
            return nodes.isEmpty()
                    ? List.of()
                    : HostList.expand(nodes).stream()
                            .map(node -> new Share(node, Resources.NONE))
                            .toList();
        }
        return text.lines()
                .flatMap(line -> {
                    String[] words = line.split(" ", KINDS.size() + 1);
                    Resources held = Resources.of(KINDS, kind -> Long.parseLong(words[KINDS.indexOf(kind)]));
                    return HostList.expand(words[KINDS.size()]).stream().map(node -> new Share(node, held));
                })
                .toList();
    }
}
