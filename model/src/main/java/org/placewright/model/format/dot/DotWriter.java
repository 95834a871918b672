package org.placewright.model.format.dot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Writes the switches and links, with parallel links bundled and each switch's nodes as one box. Names appear only in labels. */
public final class DotWriter {
    private static final int LINE_LENGTH = 32;

    private DotWriter() {}

    public static Export write(Cluster cluster) {
        Wiring wiring = cluster.wiring();
        List<String> lines = new ArrayList<>(List.of(
                "graph cluster {",
                "  label=" + label(cluster.name()) + ";",
                "  overlap=false;",
                "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#dbe7f5\"];"));
        for (int s = 0; s < wiring.switches().size(); s++) {
            Switch sw = wiring.switches().get(s);
            lines.add("  s" + s + " [label=" + label(sw.name()) + "];");
            if (!sw.attachments().isEmpty()) {
                lines.addAll(List.of(nodes("n" + s, sw.nodeNames()), "  s" + s + " -- n" + s + ";"));
            }
        }
        wiring.links().stream()
                .filter(link -> wiring.has(link.from()) && wiring.has(link.to()))
                .collect(Collectors.groupingBy(
                        link -> "s" + wiring.indexOf(link.from()) + " -- s" + wiring.indexOf(link.to()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((ends, parallel) -> {
                    String words = ((parallel.size() > 1 ? parallel.size() + " x " : "")
                                    + parallel.stream()
                                            .map(link -> link.speed().label())
                                            .distinct()
                                            .collect(Collectors.joining(" ")))
                            .strip();
                    lines.add("  " + ends + (words.isEmpty() ? "" : " [label=" + label(words) + "]") + ";");
                });
        List<String> loose = cluster.nodes()
                .names(cluster.nodes()
                        .all()
                        .minus(NodeSet.union(wiring.switches().stream()
                                .map(sw -> cluster.nodes().named(sw.nodeNames())))));
        if (!loose.isEmpty()) {
            lines.add(nodes("loose", loose));
        }
        lines.add("}");
        return new Export(Map.of("cluster.dot", String.join("\n", lines) + "\n"), List.of());
    }

    private static String nodes(String id, List<String> names) {
        String wrapped = HostList.fold(names).replaceAll("(.{" + LINE_LENGTH + "}[^,]*,)", "$1\n");
        return "  " + id + " [label=" + label(wrapped) + ", style=filled, fillcolor=\"#f2f2f2\"];";
    }

    /** Graphviz acts on backslashes and on HTML entities in a label. */
    private static String label(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;")
                        .replace("\n", "\\n")
                + '"';
    }
}
