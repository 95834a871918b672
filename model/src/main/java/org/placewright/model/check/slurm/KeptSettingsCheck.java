package org.placewright.model.check.slurm;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.PassthroughSettings.Dialect;

/** Judges what a cluster has kept of Slurm's files, by the rules for the files themselves. Nodes that are alike are judged once. */
public final class KeptSettingsCheck {
    private static final Pattern ADDRESS = Pattern.compile("(?i)NodeAddr|NodeHostname|BcastAddr|Port");

    /** A fault of the settings of some nodes, or of a queue, or else of the cluster. */
    public record Found(Fault fault, List<String> nodes, Optional<String> queue) {}

    private KeptSettingsCheck() {}

    public static List<Found> run(Cluster cluster) {
        Site site = new Site(cluster.rules(), KeptTopologies.of(cluster));
        Findings findings = new Findings(SlurmVersion.of(site.config()));
        new PluginRules(
                        new ControllerLines(
                                Stream.of(SlurmConfig.SELECT_TYPE, SlurmConfig.TOPOLOGY_PLUGIN)
                                        .map(key -> Line.kept(
                                                Line.Source.SLURM_CONF,
                                                List.of(new Line.Setting(
                                                        key.name(),
                                                        site.config().values().text(key)))))
                                        .toList(),
                                findings),
                        findings)
                .check();
        IdentityHashMap<Line, List<String>> nodesOf = checkNodes(cluster, site, findings);
        if (!site.topologies().isEmpty()) {
            findings.ignoredBefore(line("TopologyPlugin", "", Map.of()), "25.05", "topology.yaml");
        }
        for (Queue queue : cluster.queues()) {
            new PartitionRules(site, findings)
                    .check(line(
                            "PartitionName", queue.name(), queue.passthrough().of(Dialect.SLURM)));
        }
        return findings.faults().stream()
                .filter(fault ->
                        !fault.line().defines("SelectType") && !fault.line().defines("TopologyPlugin"))
                .map(fault -> new Found(
                        fault,
                        fault.names().isEmpty() ? nodesOf.getOrDefault(fault.line(), List.of()) : fault.names(),
                        Optional.of(fault.line())
                                .filter(line -> line.defines("PartitionName"))
                                .map(line -> line.subject().substring(1))))
                .toList();
    }

    private static IdentityHashMap<Line, List<String>> checkNodes(Cluster cluster, Site site, Findings findings) {
        Map<String, String> general = cluster.settings().passthrough().of(Dialect.SLURM_GRES);
        Map<NodeSpec, List<String>> bySpec = new LinkedHashMap<>();
        cluster.nodes().stream(cluster.nodes()
                        .having(spec -> !spec.passthrough().of(Dialect.SLURM).isEmpty()
                                || !spec.passthrough().of(Dialect.SLURM_GRES).isEmpty()
                                || spec.hardware().amount(ResourceKind.GPUS) > 0))
                .forEach(node -> bySpec.computeIfAbsent(node.spec(), key -> new ArrayList<>())
                        .add(node.name()));
        Map<Alike, List<String>> alike = new LinkedHashMap<>();
        bySpec.forEach((spec, names) ->
                alike.computeIfAbsent(Alike.of(spec), key -> new ArrayList<>()).addAll(names));
        boolean hasGresConf = !general.isEmpty()
                || alike.keySet().stream().anyMatch(kind -> !kind.gres().isEmpty() || kind.contradictsAsImported());
        boolean hasCloudNodes =
                alike.keySet().stream().anyMatch(kind -> new NodeRules.Definition(kind.line(), List.of()).isCloud());
        GresRules gres = new GresRules(site, findings);
        List<Line> generalLines = gresLines(general, "");
        generalLines.forEach(line -> gres.checkSyntax(line, hasCloudNodes));
        IdentityHashMap<Line, List<String>> nodesOf = new IdentityHashMap<>();
        alike.forEach((kind, names) -> {
            Stream.concat(Stream.of(kind.line()), kind.gres().stream()).forEach(line -> nodesOf.put(line, names));
            new NodeRules(site, findings).checkSettings(kind.line());
            kind.gres().forEach(line -> gres.checkSyntax(line, hasCloudNodes));
            if (hasGresConf || !site.config().values().isEmpty() || hasCloudNodes) {
                gres.check(
                        new NodeRules.Definition(kind.line(), names),
                        Stream.concat(generalLines.stream(), kind.gres().stream())
                                .toList(),
                        hasGresConf,
                        kind.contradictsAsImported());
            }
        });
        gres.finish();
        return nodesOf;
    }

    /** What the rules need to know of a node. */
    private record Alike(Line line, List<Line> gres, boolean contradictsAsImported) {
        static Alike of(NodeSpec spec) {
            Map<String, String> settings = spec.passthrough().anyCase(Dialect.SLURM);
            settings.keySet().removeIf(ADDRESS.asMatchPredicate());
            settings.putIfAbsent(
                    "CPUs", Integer.toString(Math.min(0xFFFF, spec.hardware().cores())));
            List<Amount> gpus = spec.hardware().amounts(ResourceKind.GPUS);
            settings.put(
                    "Gres",
                    Stream.concat(
                                    gpus.stream()
                                            .map(gpu -> "gpu:"
                                                    + (gpu.type().isEmpty()
                                                            ? ""
                                                            : gpu.type().replaceAll("[,:]", "_") + ":")
                                                    + gpu.count()),
                                    Stream.ofNullable(settings.get("Gres")))
                            .collect(Collectors.joining(",")));
            Map<String, String> lines = spec.passthrough().of(Dialect.SLURM_GRES);
            return new Alike(
                    KeptSettingsCheck.line("NodeName", "", settings),
                    gresLines(lines, "NodeName=- "),
                    KeptGres.contradictsAsImported(spec));
        }
    }

    private static List<Line> gresLines(Map<String, String> numbered, String start) {
        return numbered.entrySet().stream()
                .filter(line -> !line.getKey().equals(KeptGres.DEFINED))
                .map(line -> Line.kept(Line.Source.GRES_CONF, start + line.getValue()))
                .toList();
    }

    /** The name gets a mark before it, since a queue may be called DEFAULT. */
    private static Line line(String kind, String name, Map<String, String> settings) {
        return Line.kept(
                Line.Source.SLURM_CONF,
                Stream.concat(
                                Stream.of(new Line.Setting(kind, ":" + name)),
                                settings.entrySet().stream()
                                        .map(setting -> new Line.Setting(setting.getKey(), setting.getValue())))
                        .toList());
    }
}
