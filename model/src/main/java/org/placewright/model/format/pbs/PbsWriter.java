package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportOmissions;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.node.Health;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Writes a qmgr script, for an empty server or as the changes since a known state, and the line that sched_config needs. */
public final class PbsWriter {
    private static final String SHIPPED_RESOURCES = "ncpus, mem, arch, host, vnode, aoe, eoe";

    private PbsWriter() {}

    public static Export write(Cluster design, Optional<Cluster> since) {
        ExportNotes notes = new ExportNotes();
        ExportTranslation translation = new ExportTranslation(design, PassthroughSettings.Dialect.PBS, notes);
        Cluster cluster = translation.cluster();
        ServerState wanted = new PbsEncoder(cluster, notes).state();
        ServerState before = since.map(known -> new PbsEncoder(
                                new ExportTranslation(known, PassthroughSettings.Dialect.PBS, new ExportNotes())
                                        .cluster(),
                                new ExportNotes())
                        .state())
                .orElseGet(ServerState::new);
        ServerFaults.refuse(PbsVariant.PBS, design, before, wanted, notes);
        if (RunLimitStyles.differ(before, wanted)) {
            notes.refuse(
                    "the server's limits on jobs are of another style than the design's, which it cannot mix; unset them first");
        }
        QmgrWriter script = new QmgrWriter(before, wanted, notes);
        List<String> lines = new ArrayList<>(script.statements());
        if (!script.removals().isEmpty()) {
            lines.add("# These remove or override something. Read them, and take off the # of those that should run.");
            script.removals().forEach(statement -> lines.add("# " + statement));
            notes.add(Words.count(script.removals().size(), "statement", "that removes", "that remove")
                    + " something from the server must be turned on by hand, at the end of the script");
        }
        if (lines.isEmpty()) {
            notes.add("the server needs no change");
        }
        lines.addAll(0, translation.comments());
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                since.isPresent() ? "changes.qmgr" : "cluster.qmgr",
                Export.commented(
                        cluster,
                        since.isPresent() ? "Changes to the server" : "Resources, queues and nodes",
                        "A script for PBS: qmgr < FILE",
                        lines));
        files.put(
                "sched_config.resources",
                Export.commented(
                        cluster,
                        "The resources",
                        (cluster.settings()
                                                .passthrough()
                                                .of(PassthroughSettings.Dialect.PBS)
                                                .containsKey(PbsKeys.SCHED_RESOURCES)
                                        ? "Put this in place of the line"
                                        : "Add whichever of these are missing to the line")
                                + " in sched_priv/sched_config, and send pbs_sched a SIGHUP.",
                        List.of(resourcesLine(cluster, wanted))));
        new ExportOmissions(cluster, "PBS", notes)
                .tagDetails()
                .resourcesBut(ResourceKind.CORES, ResourceKind.MEMORY, GPUS)
                .rules()
                .settings(PbsWriter::unwritten)
                .outages()
                .fabric("; placement sets stand for them")
                .nodes(
                        "a node can only be set offline, so these read back as drained",
                        spec -> spec.condition().health() == Health.DOWN
                                || spec.condition().health() == Health.NO_FABRIC)
                .nodes(
                        "PBS has no memory size for a GPU, and one GPU type for a node",
                        spec -> spec.hardware().amounts(GPUS).size() > 1
                                || spec.hardware().amounts(GPUS).stream().anyMatch(gpu -> gpu.memoryMiB() > 0))
                .passthroughExcept(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.PBS_RESOURCES);
        if (cluster.settings().get(Settings.POLICY).isEmpty()) {
            notes.add("a stock PBS starts whatever fits, so the policy reads back as greedy");
        }
        if (cluster.queues().isEmpty()) {
            notes.add("the cluster has no queue, so the server's own queues are left to serve every node");
        }
        return notes.export("PBS", files);
    }

    /** A resource such as a licence, of which the server or a queue has only so much. An imported line says itself whether that is enforced. */
    private static boolean isLimitedResource(ServerState.Entry resource, Cluster cluster, ServerState state) {
        return resource.text("flag").matches(".*[qn].*")
                && !cluster.settings()
                        .passthrough()
                        .of(PassthroughSettings.Dialect.PBS)
                        .containsKey(PbsKeys.SCHED_RESOURCES)
                && Stream.of(ServerState.Kind.SERVER, ServerState.Kind.QUEUE)
                        .flatMap(kind -> state.all(kind).stream())
                        .anyMatch(entry -> entry.get(DefaultChunks.AVAILABLE + "." + resource.name())
                                .isPresent());
    }

    /** The scheduler silently drops from a request any resource that is not on this line, unless it is a flag. */
    static String resourcesLine(Cluster cluster, ServerState state) {
        Stream<String> onNodes = Stream.concat(
                state.all(ServerState.Kind.RESOURCE).stream()
                        .filter(resource ->
                                (resource.text("flag").contains("h") || isLimitedResource(resource, cluster, state))
                                        && !resource.text("type").equals("boolean"))
                        .map(ServerState.Entry::name),
                Stream.of("vntype")
                        .filter(name -> cluster.nodes().attributeNames().contains(name)));
        return Stream.concat(
                        Words.list(cluster.settings()
                                        .passthrough()
                                        .of(PassthroughSettings.Dialect.PBS)
                                        .getOrDefault(PbsKeys.SCHED_RESOURCES, SHIPPED_RESOURCES))
                                .stream()
                                .filter(name -> name.matches("[\\w-]+")),
                        onNodes)
                .distinct()
                .collect(Collectors.joining(", ", "resources: \"", "\""));
    }

    /** PBS has one policy and one placement of its own. */
    private static SettingValues unwritten(SettingValues values) {
        List<Setting<?>> alsoWritten = List.of(
                Settings.MAX_GPUS,
                Settings.WHOLE_NODES,
                Settings.SET_KEYS,
                Settings.SPAN_SETS,
                Settings.ONLY_EXPLICIT_SETS);
        return values.only(setting -> !QueueSettings.TRANSLATED.contains(setting) && !alsoWritten.contains(setting))
                .with(Settings.POLICY, values.get(Settings.POLICY).filter(policy -> policy != Policy.GREEDY))
                .with(
                        Settings.PLACEMENT,
                        values.get(Settings.PLACEMENT).filter(placement -> placement != Placement.SETS));
    }
}
