package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportOmissions;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Writes Torque's nodes file, and a qmgr script for the queues and the nodes' states. */
public final class TorqueWriter {
    private static final LegalNames.Rule NODE =
            LegalNames.Rule.allowing("A-Za-z0-9._-").startingWith("A-Za-z", "n");

    /** In a request, the reserved words are modes of a GPU. */
    static final LegalNames.Rule PROPERTY = NODE.startingWith("A-Za-z", "p")
            .atMost(79)
            .reserving(name -> name.matches("shared|exclusive(_thread|_process)?|default|reseterr"));

    private final Cluster cluster;
    private final List<String> comments;
    private final ExportNotes notes = new ExportNotes();
    private final ServerState state = new ServerState();

    private TorqueWriter(Cluster design) {
        ExportTranslation translation = new ExportTranslation(design, PassthroughSettings.Dialect.TORQUE, notes);
        cluster = translation.cluster();
        comments = translation.comments();
        new ServerSettings(PbsVariant.TORQUE).write(cluster, state);
        LegalNames nodeNames = new LegalNames(cluster.nodes().names(), NODE);
        LegalNames properties = new LegalNames(cluster.tagSpellings(), PROPERTY);
        LegalNames queueNames =
                new LegalNames(cluster.queues().stream().map(Queue::name).toList(), PbsVariant.TORQUE.queueName());
        NodeLabels tags = NodeLabels.ofTags(cluster, properties);
        List<ServerState.Entry> nodes = IntStream.range(0, cluster.nodes().size())
                .mapToObj(node -> node(
                        state.entry(
                                ServerState.Kind.NODE,
                                nodeNames.of(cluster.nodes().get(node).name())),
                        cluster.nodes().get(node).spec(),
                        tags.of(node)))
                .toList();
        for (Queue queue : cluster.queues()) {
            ServerState.Entry entry = state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()));
            new QueueSettings(PbsVariant.TORQUE).write(queue, entry);
            List<ServerState.Entry> members =
                    cluster.members(queue).stream().mapToObj(nodes::get).toList();
            QueueSettings.writeDestinations(queue, queueNames, entry);
            QueueSettings.fitToRouting(queue, PbsVariant.TORQUE, entry, notes);
            if (!QueueSettings.routes(queue.passthrough(), PbsVariant.TORQUE)
                    && !TorqueReader.nodesWith(state, new NodesByValue(state), entry.text(TorqueReader.NEEDS))
                            .equals(members.stream()
                                    .map(ServerState.Entry::name)
                                    .toList())) {
                String property = properties.newName(TorqueReader.QUEUE_PROPERTY + entry.name());
                entry.set(TorqueReader.NEEDS, property);
                members.forEach(node -> node.add(new ServerState.Setting("properties", property, node.place())));
            }
            entry.get(TorqueReader.NEEDS)
                    .ifPresent(needs -> notes.add(
                            "queues reach their nodes through neednodes, which Torque's own scheduler ignores; check that yours enforces it",
                            queue.name()));
            QueueSettings.writeFlags(queue, entry);
            if (queue.is(Settings.DEFAULT)) {
                state.entry(ServerState.Kind.SERVER, "").set("default_queue", entry.name());
            }
        }
        QueueSettings.noteRoutesWithOtherNodes(cluster, PbsVariant.TORQUE, notes);
        nodeNames.report("node", notes);
        properties.report("tag", notes);
        queueNames.report("queue", notes);
    }

    public static Export write(Cluster cluster) {
        return new TorqueWriter(cluster).export();
    }

    static ServerState state(Cluster cluster) {
        return new TorqueWriter(cluster).state;
    }

    private static ServerState.Entry node(ServerState.Entry entry, NodeSpec spec, List<String> tags) {
        entry.set("np", Integer.toString(Math.max(1, spec.hardware().cores())));
        if (spec.hardware().amount(GPUS) > 0) {
            entry.set("gpus", Long.toString(spec.hardware().amount(GPUS)));
        }
        spec.passthrough().of(PassthroughSettings.Dialect.TORQUE).forEach(entry::set);
        if (!tags.isEmpty()) {
            entry.set("properties", String.join(",", tags));
        }
        NodeStates.write(spec.designed(), PbsVariant.TORQUE, entry);
        return entry;
    }

    private Export export() {
        // The script runs on a server that has read the nodes file, so it holds only what that file does not.
        ServerState fromFile = new ServerState();
        List<String> lines = new ArrayList<>();
        for (ServerState.Entry node : state.all(ServerState.Kind.NODE)) {
            ServerState.Entry known = fromFile.entry(ServerState.Kind.NODE, node.name());
            StringJoiner line = new StringJoiner(" ").add(node.name());
            node.settings().stream()
                    .filter(setting -> !setting.key().matches("state|note|properties")
                            && NodesFile.takes(setting.key(), setting.value()))
                    .forEach(setting -> {
                        known.set(setting);
                        line.add(setting.key() + "=" + setting.value());
                    });
            node.get("properties").ifPresent(properties -> {
                known.set(properties);
                Words.list(properties.value()).forEach(line::add);
            });
            lines.add(line.toString());
        }
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                "nodes",
                Export.commented(
                        cluster,
                        "The nodes",
                        "This is server_priv/nodes, which pbs_server reads when it starts.",
                        lines));
        files.put(
                "cluster.qmgr",
                Export.commented(
                        cluster,
                        "Queues and node states",
                        "A script for Torque: qmgr < FILE",
                        Stream.concat(comments.stream(), new QmgrWriter(fromFile, state, notes).statements().stream())
                                .toList()));
        new ExportOmissions(cluster, "Torque", notes)
                .tagDetails()
                .resourcesBut(ResourceKind.CORES, ResourceKind.MEMORY, GPUS)
                .rules()
                .settingsBut(QueueSettings.TRANSLATED)
                .outages()
                .attributes()
                .sets()
                .fabric("")
                .nodes(
                        "a node can only be set offline, so these read back as drained",
                        spec -> spec.condition().health() == Health.DOWN
                                || spec.condition().health() == Health.NO_FABRIC)
                .nodes(
                        "Torque learns a node's memory and GPU models from the node, so they are not written",
                        spec -> spec.hardware().memoryMiB() > 0
                                || !spec.hardware().amounts(GPUS).stream()
                                        .allMatch(gpu -> gpu.type().isEmpty() && gpu.memoryMiB() == 0))
                .nodes(
                        "Torque has no nodes without cores, so these get one and are set offline",
                        spec -> spec.hardware().cores() == 0)
                .passthroughExcept(PassthroughSettings.Dialect.TORQUE);
        ServerFaults.refuse(PbsVariant.TORQUE, cluster, new ServerState(), state, notes);
        return notes.export("Torque", files);
    }
}
