package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** A made-up fabric with rails, which a test can damage. Each rail has its own spines in each pod. */
public final class RailFabric {
    /** From a node's adapter, or from a switch, up to a switch. */
    public record Cable(String lower, String adapter, String upper, int port) {}

    public final List<String> nodes = new ArrayList<>();
    public final List<Cable> toNodes = new ArrayList<>();
    public final List<Cable> toSpines = new ArrayList<>();
    public final List<Cable> toCores = new ArrayList<>();

    public RailFabric(
            int rails, int pods, int unitsInAPod, int nodesInAUnit, int spines, int bundle, boolean hasCores) {
        for (int unit = 0; unit < pods * unitsInAPod; unit++) {
            for (int at = 0; at < nodesInAUnit; at++) {
                nodes.add("gpu%04d".formatted(nodes.size() + 1));
                for (int rail = 0; rail < rails; rail++) {
                    toNodes.add(new Cable(
                            nodes.get(nodes.size() - 1), "mlx5_" + rail, "su" + unit + "-rail" + rail, at + 1));
                }
            }
            for (int at = 0; at < rails * spines * bundle; at++) {
                toSpines.add(new Cable(
                        "su" + unit + "-rail" + at % rails,
                        "",
                        spine(unit / unitsInAPod, at % rails, at / rails % spines),
                        0));
            }
        }
        for (int at = 0; hasCores && at < pods * rails * spines; at++) {
            for (int cable = 0; cable < 4 * bundle; cable++) {
                toCores.add(new Cable(
                        spine(at / spines / rails, at / spines % rails, at % spines),
                        "",
                        "core" + at % spines + "-" + cable % 4,
                        0));
            }
        }
    }

    private static String spine(int pod, int rail, int spine) {
        return "pod" + pod + "-rail" + rail + "-spine" + spine;
    }

    /** Of so large a share of the cables, each is taken out or has its upper end swapped with another's. */
    public static void damage(List<Cable> cables, double share, Random random) {
        Collections.shuffle(cables, random);
        for (int at = (int) (share * cables.size()); at > 0; ) {
            Cable one = cables.remove(--at);
            if (at > 0 && random.nextBoolean()) {
                int of = random.nextBoolean() ? at - 1 : Math.max(at - 1, firstOf(one.lower, cables, at));
                Cable other = cables.remove(of);
                cables.add(new Cable(one.lower, one.adapter, other.upper, other.port));
                cables.add(new Cable(other.lower, other.adapter, one.upper, one.port));
                at--;
            }
        }
    }

    private static int firstOf(String lower, List<Cable> cables, int from) {
        return IntStream.range(from, cables.size())
                .filter(at -> cables.get(at).lower.equals(lower))
                .findFirst()
                .orElse(-1);
    }

    public Cluster cluster() {
        Map<String, List<Attachment>> switches = new TreeMap<>();
        toNodes.forEach(cable -> switches.computeIfAbsent(cable.upper, any -> new ArrayList<>())
                .add(new Attachment(cable.lower, cable.port, Speed.parse("NDR"), cable.adapter)));
        List<Link> links = Stream.concat(toSpines.stream(), toCores.stream())
                .map(cable -> Link.cable(cable.lower, cable.upper, Speed.parse("NDR")))
                .toList();
        links.forEach(link -> Stream.of(link.from(), link.to()).forEach(name -> switches.putIfAbsent(name, List.of())));
        return Cluster.empty("rails")
                .withNodes(new NodeTable(nodes.stream()
                        .map(name -> new Node(name, NodeSpec.UNKNOWN))
                        .toList()))
                .withWiring(Wiring.of(
                        switches.entrySet().stream()
                                .map(sw -> new Switch(sw.getKey(), "", "", sw.getValue()))
                                .toList(),
                        links));
    }
}
