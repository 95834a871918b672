package org.placewright.model.format.clusterfile;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Wiring;

/** The {@code generator} section of a cluster file. */
final class GeneratorCodec {
    private enum Form {
        SINGLE_SWITCH,
        FAT_TREE,
        HYPERCUBE,
        TORUS,
        DRAGONFLY
    }

    private GeneratorCodec() {}

    static Doc encode(Wiring.Origin origin, NodeTable nodes) {
        FabricSpec fabricSpec = origin.fabricSpec();
        Doc.Fields fields;
        if (fabricSpec instanceof FabricSpec.FatTree tree) {
            fields = form(Form.FAT_TREE)
                    .put("fanout", numbers(tree.fanout()))
                    .put("blocking", Doc.of(BigDecimal.valueOf(tree.blocking()).stripTrailingZeros()));
        } else if (fabricSpec instanceof FabricSpec.Hypercube cube) {
            fields = form(Form.HYPERCUBE)
                    .put("dimensions", cube.dimensions())
                    .put("numbering", Words.of(cube.numbering()));
        } else if (fabricSpec instanceof FabricSpec.Torus torus) {
            fields = form(Form.TORUS).put("size", numbers(torus.size()));
        } else if (fabricSpec instanceof FabricSpec.Dragonfly dragonfly) {
            fields = form(Form.DRAGONFLY)
                    .put("groups", dragonfly.groups())
                    .put("switchesPerGroup", dragonfly.switchesPerGroup());
        } else {
            fields = form(Form.SINGLE_SWITCH);
        }
        if (!(fabricSpec instanceof FabricSpec.FatTree)) {
            fields.put("nodesPerSwitch", fabricSpec.nodesPerSwitch());
        }
        return fields.putIfAny("speed", origin.speed().label())
                .putIfAny("nodes", origin.nodes().equals(nodes.names()) ? "" : HostList.foldInOrder(origin.nodes()));
    }

    static FabricSpec fabricSpec(Doc.Fields fields) {
        return switch (fields.require("shape").asConstant(Form.class)) {
            case SINGLE_SWITCH -> new FabricSpec.SingleSwitch(number(with(fields, "nodesPerSwitch"), "nodesPerSwitch"));
            case FAT_TREE ->
                new FabricSpec.FatTree(
                        numbers(with(fields, "fanout", "blocking"), "fanout"),
                        fields.get("blocking")
                                .map(blocking -> blocking.as(Words::positive))
                                .orElse(1.0));
            case HYPERCUBE ->
                new FabricSpec.Hypercube(
                        number(with(fields, "dimensions", "numbering", "nodesPerSwitch"), "dimensions"),
                        number(fields, "nodesPerSwitch"),
                        fields.get("numbering")
                                .map(numbering -> numbering.asConstant(FabricSpec.Numbering.class))
                                .orElse(FabricSpec.Numbering.BINARY));
            case TORUS ->
                new FabricSpec.Torus(
                        numbers(with(fields, "size", "nodesPerSwitch"), "size"), number(fields, "nodesPerSwitch"));
            case DRAGONFLY ->
                new FabricSpec.Dragonfly(
                        number(with(fields, "groups", "switchesPerGroup", "nodesPerSwitch"), "groups"),
                        number(fields, "switchesPerGroup"),
                        number(fields, "nodesPerSwitch"));
        };
    }

    static Wiring.Origin decode(Doc.Fields fields, NodeTable nodes) {
        return new Wiring.Origin(
                fabricSpec(fields),
                fields.get("nodes").map(ClusterDecoder::hosts).orElse(nodes.names()),
                WiringCodec.speed(fields));
    }

    private static Doc.Fields with(Doc.Fields fields, String... keys) {
        return fields.only(Stream.concat(Stream.of("shape", "speed", "nodes"), Stream.of(keys))
                .toArray(String[]::new));
    }

    private static Doc.Fields form(Form form) {
        return Doc.mapping().put("shape", Words.of(form));
    }

    private static Doc numbers(List<Integer> numbers) {
        return Doc.list(numbers.stream().map(number -> Doc.of(number.longValue())));
    }

    private static List<Integer> numbers(Doc.Fields fields, String key) {
        return fields.require(key).asList().stream()
                .flatMap(item -> item.as(text -> Words.integers(text, 1, Integer.MAX_VALUE)).stream())
                .toList();
    }

    private static int number(Doc.Fields fields, String key) {
        return fields.require(key).asInt(1, Integer.MAX_VALUE);
    }
}
