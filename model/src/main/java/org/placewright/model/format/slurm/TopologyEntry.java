package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.Line;
import org.placewright.model.format.document.Doc;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * An entry of topology.yaml as a check needs it, whether it is modelled or not.
 *
 * @param line stands for the entry itself
 * @param lines those that topology.conf would have
 */
record TopologyEntry(String name, Line line, List<Line> lines) {
    private static final List<String> KINDS = List.of("tree", "block", "ring", "torus3d", "flat");

    static TopologyEntry of(Doc.Fields entry) {
        String name = entry.text("topology");
        List<String> kinds = KINDS.stream()
                .filter(kind -> entry.get(kind)
                        .filter(body ->
                                (kind.equals("flat") && body instanceof Doc.Scalar) ? body.asFlag() : !body.isEmpty())
                        .isPresent())
                .toList();
        List<String> flaws = new ArrayList<>();
        if (kinds.size() != 1) {
            flaws.add("topology " + Words.quote(name) + " is "
                    + (kinds.isEmpty() ? "of no kind" : "both " + String.join(" and ", kinds)));
        }
        List<Line> lines = new ArrayList<>();
        String kind = kinds.size() == 1 ? kinds.get(0) : "";
        switch (kind) {
            case "tree" -> items(entry, "tree.switches").forEach(item -> lines.add(unit(item, "switch", "SwitchName")));
            case "block" -> items(entry, "block.blocks").forEach(item -> lines.add(unit(item, "block", "BlockName")));
            case "ring" -> items(entry, "ring.rings").forEach(item -> lines.add(unit(item, "ring", "RingName")));
            case "torus3d" ->
                items(entry, "torus3d.toruses")
                        .forEach(torus -> flawOfTorus(torus).ifPresent(flaws::add));
            default -> {
                /* A flat topology has no parts. */
            }
        }
        if (lines.isEmpty() && kind.matches("tree|block|ring")) {
            flaws.add("topology " + Words.quote(name) + " is empty");
        }
        entry.at("block.block_sizes")
                .filter(sizes -> !sizes.isEmpty() && kind.equals("block"))
                .ifPresent(sizes -> lines.add(
                        line(sizes, List.of(new Line.Setting("BlockSizes", TopologyYaml.joined(sizes))), List.of())));
        return new TopologyEntry(name, line(entry, List.of(), flaws), lines);
    }

    private static Stream<Doc.Fields> items(Doc.Fields entry, String path) {
        return entry.at(path).stream().flatMap(list -> list.asList().stream()).map(Doc::asFields);
    }

    private static Line unit(Doc.Fields item, String nameKey, String confKey) {
        List<Line.Setting> settings = new ArrayList<>(
                List.of(new Line.Setting(confKey, item.require(nameKey).text())));
        List<String> flaws = new ArrayList<>();
        for (String key : List.of("nodes", "children")) {
            item.get(key).ifPresent(names -> {
                settings.add(new Line.Setting(key.equals("nodes") ? "Nodes" : "Switches", TopologyYaml.joined(names)));
                if (names instanceof Doc.Items) {
                    flaws.add(Words.quote(key) + " is a list, and not one host list");
                }
            });
        }
        return line(item, settings, flaws);
    }

    private static Optional<String> flawOfTorus(Doc.Fields torus) {
        long size = Stream.of("x", "y", "z")
                .mapToLong(axis -> torus.at("dims." + axis)
                        .map(length -> length.asInt(0, 0xFFFF))
                        .orElse(0))
                .reduce(1, (a, b) -> a * b);
        long nodes = torus.get("nodes")
                .map(names -> (long) names.place()
                        .locate(() -> HostList.parse(TopologyYaml.joined(names)))
                        .size())
                .orElse(size);
        return size > 0 && nodes == size
                ? Optional.empty()
                : Optional.of("torus " + Words.quote(torus.text("name")) + " has " + Words.count(nodes, "node")
                        + " for " + Words.count(size, "place"));
    }

    private static Line line(Doc at, List<Line.Setting> settings, List<String> flaws) {
        return new Line(Line.Source.TOPOLOGY_YAML, at.place().file(), at.place().line(), settings, flaws);
    }
}
