package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Builds regular fabrics. Nodes take a switch's first ports, in the order of their list, and links the ports after them. */
public final class Generators {
    private final Wiring.Origin origin;
    private final List<Switch> switches = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final Map<String, Integer> lastPort = new HashMap<>();

    private Generators(Wiring.Origin origin) {
        this.origin = origin;
    }

    /** A whole cluster, with every node in one default queue. A blank list of names gives {@code n001} and so on. */
    public static Cluster cluster(String name, FabricSpec fabricSpec, String names, Hardware hardware, Speed speed) {
        FoldedNames folded = HostList.parse(names.isBlank() ? defaultNames(fabricSpec.nodeCount()) : names);
        fabricSpec.checkNames(folded.size());
        List<String> nodes = folded.expand();
        Wiring wiring = wiring(new Wiring.Origin(fabricSpec, nodes, speed));
        NodeSpec spec = NodeSpec.of(hardware);
        return Cluster.empty(name)
                .withNodes(new NodeTable(
                        nodes.stream().map(node -> new Node(node, spec)).toList()))
                .withWiring(wiring)
                .withQueues(List.of(Queue.IMPLICIT.withName("workq")));
    }

    public static String defaultNames(int count) {
        return "n[" + "0".repeat(Integer.toString(count).length() - 1) + "1-" + count + "]";
    }

    public static Wiring wiring(Wiring.Origin origin) {
        Generators generator = new Generators(origin);
        FabricSpec fabricSpec = origin.fabricSpec();
        if (fabricSpec instanceof FabricSpec.FatTree tree) {
            generator.fatTree(tree);
        } else {
            List<String> names = generator.edgeSwitches("s");
            if (fabricSpec instanceof FabricSpec.Hypercube cube) {
                generator.hypercube(cube, names);
            } else if (fabricSpec instanceof FabricSpec.Torus torus) {
                generator.torus(torus, names);
            } else if (fabricSpec instanceof FabricSpec.Dragonfly dragonfly) {
                generator.dragonfly(dragonfly, names);
            }
        }
        return new Wiring(generator.switches, generator.links, Optional.of(origin));
    }

    static int nextOnRing(int position, int stride, int length) {
        return position / stride % length == length - 1 ? position - (length - 1) * stride : position + stride;
    }

    private List<String> edgeSwitches(String prefix) {
        int each = origin.fabricSpec().nodesPerSwitch();
        for (int s = 0; s < origin.fabricSpec().edgeSwitches(); s++) {
            List<String> nodes = origin.nodes().subList(s * each, (s + 1) * each);
            String name = prefix + (s + 1);
            switches.add(new Switch(
                    name,
                    "",
                    "",
                    IntStream.range(0, each)
                            .mapToObj(i ->
                                    new Attachment(nodes.get(i), i < Port.MAX_NUMBER ? i + 1 : 0, origin.speed(), ""))
                            .toList()));
            lastPort.put(name, each);
        }
        return switches.stream().map(Switch::name).toList();
    }

    private void cable(String from, String to) {
        links.add(new Link(
                Link.Kind.CABLE,
                from,
                lastPort.merge(from, 1, Integer::sum),
                to,
                lastPort.merge(to, 1, Integer::sum),
                origin.speed()));
    }

    private void hypercube(FabricSpec.Hypercube cube, List<String> names) {
        String[] atCorner = new String[names.size()];
        for (int s = 0; s < names.size(); s++) {
            atCorner[cube.numbering() == FabricSpec.Numbering.GRAY ? s ^ (s >> 1) : s] = names.get(s);
        }
        for (int bit = 1; bit < names.size(); bit <<= 1) {
            for (int corner = 0; corner < names.size(); corner++) {
                if ((corner & bit) == 0) {
                    cable(atCorner[corner], atCorner[corner | bit]);
                }
            }
        }
    }

    private void torus(FabricSpec.Torus torus, List<String> names) {
        int stride = 1;
        for (int length : torus.size()) {
            for (int s = 0; s < names.size(); s++) {
                int next = nextOnRing(s, stride, length);
                if (length > 2 || next > s) {
                    cable(names.get(s), names.get(next));
                }
            }
            stride *= length;
        }
    }

    /** Each group is a full mesh. Every two groups share one cable, and a group's switches take those in turn. */
    private void dragonfly(FabricSpec.Dragonfly dragonfly, List<String> names) {
        int size = dragonfly.switchesPerGroup();
        for (int s = 0; s < names.size(); s++) {
            for (int other = s + 1; other % size != 0; other++) {
                cable(names.get(s), names.get(other));
            }
        }
        for (int group = 0; group < dragonfly.groups(); group++) {
            for (int other = group + 1; other < dragonfly.groups(); other++) {
                int step = other - group;
                cable(
                        names.get(group * size + (step - 1) % size),
                        names.get(other * size + (dragonfly.groups() - step - 1) % size));
            }
        }
    }

    /**
     * Blocking applies at the leaves; above them a switch has as many cables up as down. Each level has the fewest
     * switches that share the uplinks evenly and need no more ports than a leaf has.
     */
    private void fatTree(FabricSpec.FatTree tree) {
        List<List<String>> pods = edgeSwitches("leaf").stream().map(List::of).toList();
        int radix = tree.nodesPerSwitch() + tree.uplinks();
        int uplinks = tree.uplinks();
        int top = tree.fanout().size() - 1;
        for (int level = 1; level <= top; level++) {
            int children = tree.fanout().get(level);
            int parents = parentsNeeded(children, uplinks, level == top ? radix : radix / 2);
            String prefix = level == 1 ? "spine" : level == top ? "core" : "tier" + (level + 1) + "-";
            int numberedFrom = switches.size();
            List<List<String>> larger = new ArrayList<>();
            for (int first = 0; first < pods.size(); first += children) {
                larger.add(joinPods(
                        pods.subList(first, first + children), parents, uplinks / parents, prefix, numberedFrom));
            }
            pods = larger;
            uplinks = children * uplinks / parents;
        }
    }

    private List<String> joinPods(List<List<String>> pods, int parents, int parallel, String prefix, int numberedFrom) {
        List<String> tops = new ArrayList<>();
        for (int i = 0; i < pods.get(0).size() * parents; i++) {
            String name = prefix + (switches.size() - numberedFrom + 1);
            switches.add(Switch.of(name, List.of()));
            tops.add(name);
            for (List<String> pod : pods) {
                for (int n = 0; n < parallel; n++) {
                    cable(pod.get(i / parents), name);
                }
            }
        }
        return tops;
    }

    private static int parentsNeeded(int children, int uplinks, int portsDown) {
        return IntStream.rangeClosed(1, uplinks)
                .filter(parents -> uplinks % parents == 0 && (long) children * (uplinks / parents) <= portsDown)
                .findFirst()
                .orElse(uplinks);
    }
}
