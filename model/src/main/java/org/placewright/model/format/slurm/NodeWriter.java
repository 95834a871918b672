package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;

/** The NodeName lines of an export: one for each run of nodes that are alike. */
record NodeWriter(
        Cluster cluster,
        LegalNames nodeNames,
        LegalNames featureNames,
        GresWriter gres,
        PassthroughWriter passthrough,
        ExportNotes notes) {

    private record Kind(NodeSpec spec, String features) {}

    List<String> lines() {
        NodeLabels features = NodeLabels.ofTags(cluster, featureNames);
        Map<Kind, List<String>> alike = new LinkedHashMap<>();
        for (int index = 0; index < cluster.nodes().size(); index++) {
            Node node = cluster.nodes().get(index);
            NodeSpec spec = node.spec();
            NodeSpec expressible = spec.attributes().isEmpty() && spec.type().isEmpty()
                    ? spec
                    : new NodeSpec(spec.hardware(), Map.of(), spec.condition(), spec.passthrough());
            alike.computeIfAbsent(
                            new Kind(expressible, String.join(",", features.of(index))), kind -> new ArrayList<>())
                    .add(node.name());
        }
        return alike.entrySet().stream()
                .flatMap(group -> line(group.getKey(), group.getValue()).lines())
                .toList();
    }

    private String line(Kind kind, List<String> nodes) {
        Hardware hardware = kind.spec().hardware();
        String names = SlurmWriter.hosts(nodes, nodeNames);
        int cpus = SystemReserve.configuredCpus(kind.spec());
        StringJoiner line = new StringJoiner(" ").add("NodeName=" + names).add("CPUs=" + Math.max(1, cpus));
        if (cpus == 0) {
            notes.add("Slurm has no nodes without cores, so these get one and are drained", HostList.brief(nodes));
        }
        if (hardware.memoryMiB() > 0) {
            line.add("RealMemory=" + SystemReserve.configuredMemoryMiB(kind.spec()));
        } else {
            notes.add("some nodes' memory is unknown; Slurm takes that as 1 MB, so set it if jobs ask for memory");
        }
        gres.setting(kind.spec()).ifPresent(line::add);
        if (!kind.features().isEmpty()) {
            line.add("Features=" + kind.features());
        }
        Condition condition = kind.spec().condition();
        boolean layoutFits = new CpuLayout(SystemReserve.kept(kind.spec())).allows(cpus);
        boolean future = NodeLines.FUTURE.equals(
                kind.spec().passthrough().of(PassthroughSettings.Dialect.SLURM).get("State"));
        boolean cloud = NodeLines.isCloud(kind.spec());
        kind.spec().passthrough().of(PassthroughSettings.Dialect.SLURM).forEach((key, value) -> {
            String lower = key.toLowerCase(Locale.ROOT);
            if (CpuLayout.KEYS.contains(lower) && !layoutFits) {
                notes.add(
                        "the imported sockets, cores and threads do not give the number of CPUs, and are left out",
                        HostList.brief(nodes));
            } else if (!List.of("gres", "cpus", "realmemory").contains(lower)
                    && !(lower.equals("state") && !cloud && (future || condition.health() != Health.UP))) {
                passthrough
                        .write(key, forEachNode(value, names), NodeLines.MODELLED)
                        .ifPresent(line::add);
            }
        });
        if (condition.health() != Health.UP) {
            // A node has one State=, and a cloud node needs it to stay one.
            line.add((cloud ? "\nDownNodes=" + names + " State=" : "State=")
                    + (condition.health() != Health.DOWN ? "DRAIN" : future ? NodeLines.FUTURE : "DOWN"));
        }
        if (!condition.reason().isEmpty()) {
            line.add(ConfLine.setting("Reason", condition.reason()));
            if (ConfLine.UNWRITABLE.matcher(condition.reason()).find()) {
                notes.add("double quotes and line breaks in a reason are replaced", HostList.brief(nodes));
            }
        }
        if (condition.reason().equals(UnlistedNodes.REASON)) {
            notes.add(
                    "Slurm did not list these nodes, so their lines are a guess; import slurm.conf before you use them",
                    HostList.brief(nodes));
        }
        if (condition.health() == Health.NO_FABRIC) {
            notes.add(
                    "Slurm cannot keep a node to one-node jobs, so nodes with a dead fabric adapter are drained",
                    HostList.brief(nodes));
        }
        return line.toString().replace(" \n", "\n");
    }

    private static String forEachNode(String value, String names) {
        return value.contains(PassthroughSettings.NODE_NAME)
                ? HostList.foldInOrder(HostList.expand(names).stream()
                        .map(name -> value.replace(PassthroughSettings.NODE_NAME, name))
                        .toList())
                : value;
    }
}
