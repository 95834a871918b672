package org.placewright.app.cli.inspect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Directors;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.FabricExtent;
import org.placewright.model.fabric.FabricKind;
import org.placewright.model.fabric.FabricSummary;
import org.placewright.model.fabric.Rails;
import org.placewright.model.fabric.Shape;
import org.placewright.model.format.clusterfile.ClusterEncoder;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Mount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RulesSummary;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "describe",
        description = "Count a cluster's parts, and name its fabric.",
        footer = {"Examples:", "  placewright describe cube-16", "  placewright describe site.yaml --json"})
public final class DescribeCommand extends ReportCommand {
    @Option(
            names = "--rules",
            description =
                    "List the site's rules instead: Slurm's settings, licences, QOS, associations and reservations.")
    boolean listsRules;

    @Override
    public Integer call() {
        Cluster cluster = load();
        if (listsRules) {
            listRules(cluster.rules());
            return ExitCode.DONE;
        }
        Fabric fabric = Fabric.of(cluster);
        NodeTable nodes = cluster.nodes();
        Map<String, Integer> queues = new LinkedHashMap<>();
        Map<String, Integer> tags = new TreeMap<>(NaturalOrder.NAMES);
        cluster.queues()
                .forEach(
                        queue -> queues.put(queue.name(), cluster.members(queue).size()));
        cluster.tags()
                .forEach(tag -> tag.spellings()
                        .forEach(name -> tags.put(name, cluster.members(tag).size())));
        long racks = nodes.names().stream()
                .flatMap(node -> cluster.racks().mountOf(node).stream())
                .map(Mount::rack)
                .distinct()
                .count();
        if (json) {
            Doc.Fields fields = Doc.mapping().put("name", cluster.name()).put("nodes", nodes.size());
            nodes.kinds().forEach(kind -> fields.put(kind.numberKey(), Doc.of(nodes.knownTotal(kind, nodes.all()))));
            nodes.kinds().stream()
                    .filter(ResourceKind::mayBeUnknown)
                    .forEach(kind ->
                            fields.put("known" + Words.capitalised(kind.numberKey()), nodes.total(kind, nodes.all())));
            printJson(fields.put("switches", cluster.wiring().switches().size())
                    .put("links", fabric.linkCount())
                    .put("queues", counts(queues))
                    .put("tags", counts(tags))
                    .put("placementSets", cluster.sets().size())
                    .put("racks", racks)
                    .put("fabric", shape(cluster, fabric))
                    .put("rules", overview(cluster.rules())));
            return ExitCode.DONE;
        }

        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("Cluster", cluster.name()),
                List.of(
                        "Nodes",
                        Words.number(nodes.size()) + (nodes.size() == 0 ? "" : "  " + HostList.brief(nodes.names()))),
                List.of(
                        "Resources",
                        nodes.kinds().stream().map(kind -> total(nodes, kind)).collect(Collectors.joining(", "))),
                List.of(
                        "Fabric",
                        fabric.summary()
                                + (fabric.hasSwitches()
                                        ? "; "
                                                + Words.count(
                                                        cluster.wiring()
                                                                .switches()
                                                                .size(),
                                                        "switch") + ", " + Words.count(fabric.linkCount(), "link")
                                        : ""))));
        FabricSummary.of(cluster.wiring(), fabric).forEach((label, fact) -> rows.add(List.of("  " + label, fact)));
        rows.add(List.of("Queues", listed(queues)));
        rows.add(List.of("Tags", listed(tags)));
        rows.add(List.of("Placement sets", Words.number(cluster.sets().size())));
        if (!cluster.racks().isEmpty()) {
            rows.add(List.of(
                    "Racks",
                    Words.number(racks) + " with nodes, of "
                            + Words.number(cluster.racks().racks().size())));
        }
        if (!cluster.rules().isEmpty()) {
            rows.add(List.of(
                    "Site's rules", String.join(", ", RulesSummary.counts(cluster.rules())) + "; --rules lists them"));
        }
        printTable(rows);
        return ExitCode.DONE;
    }

    private void listRules(SiteRules rules) {
        if (json) {
            printJson(ClusterEncoder.rules(rules));
        } else if (rules.isEmpty()) {
            print("None of the site's rules have been read.");
        } else {
            RulesSummary.sections(rules, Integer.MAX_VALUE).forEach((title, lines) -> {
                print(title);
                lines.forEach(line -> print("  " + line));
            });
        }
    }

    /** How many there are of each kind; null for one of which none was read. */
    private static Doc overview(SiteRules rules) {
        Doc.Fields fields = Doc.mapping()
                .put(
                        "clusterName",
                        rules.config()
                                .get(SlurmConfig.CLUSTER_NAME)
                                .map(Doc::of)
                                .orElse(Doc.none()))
                .put(
                        "slurmVersion",
                        rules.config().get(SlurmConfig.VERSION).map(Doc::of).orElse(Doc.none()));
        Stream.of(RuleTable.LICENCES, RuleTable.QOS, RuleTable.ASSOCIATIONS, RuleTable.RESERVATIONS)
                .forEach(table -> fields.put(
                        table.key(),
                        rules.table(table).isEmpty()
                                ? Doc.none()
                                : Doc.of(rules.table(table).size())));
        return fields;
    }

    private static String total(NodeTable nodes, ResourceKind kind) {
        OptionalLong total = nodes.knownTotal(kind, nodes.all());
        NodeSet stating = nodes.having(spec -> spec.hardware().states(kind));
        return kind.describe(total)
                + (total.isPresent() || stating.isEmpty()
                        ? ""
                        : " (" + kind.describe(nodes.total(kind, stating)) + " on " + Words.number(stating.size())
                                + " of the nodes)");
    }

    private static Doc shape(Cluster cluster, Fabric fabric) {
        Doc.Fields fields = Doc.mapping().put("kind", Words.of(fabric.kind()));
        Shape shape = fabric.mainShape();
        if (shape instanceof Shape.Hypercube cube) {
            fields.put("dimensions", cube.dimensions());
        } else if (shape instanceof Shape.Torus torus) {
            fields.put("dimensions", torus.size().size())
                    .put("size", Doc.list(torus.size().stream().map(length -> Doc.of(length.longValue()))));
        } else if (shape instanceof Shape.Dragonfly dragonfly) {
            fields.put("groups", dragonfly.groups().length);
        } else if (shape instanceof Shape.Tiered tiered && tiered.levels() > 1) {
            fields.put("levels", tiered.levels());
            if (tiered.kind() == FabricKind.FAT_TREE) {
                fields.put("blocking", Doc.measured(tiered.blocking()))
                        .put(
                                "blockingByLevel",
                                Doc.list(tiered.tiers().levels().stream()
                                        .flatMapToDouble(tier -> tier.blocking().stream())
                                        .mapToObj(Doc::measured)))
                        .put(
                                "switchesByLevel",
                                Doc.list(tiered.tiers().levels().stream().map(tier -> Doc.of(tier.switches()))))
                        .putIfAny("offLeaves", Doc.texts(tiered.tiers().chainedLeaves()));
                tiered.tiers()
                        .worstLeaf()
                        .ifPresent(leaf -> fields.put("worstLeaf", leaf.name())
                                .put(
                                        "usualBlocking",
                                        Doc.measured(tiered.tiers().usualBlocking())));
            }
        }
        Rails rails = fabric.mainIsland().rails();
        fields.put("rails", rails.count());
        if (rails.exist()) {
            fields.put(
                    "units",
                    fabric.networks().get(0).islands().stream()
                            .mapToInt(island -> island.rails().units().size())
                            .sum());
        }
        if (fabric.networks().size() > 1) {
            fields.put(
                    "networks",
                    Doc.list(fabric.networks().stream()
                            .map(network -> Doc.mapping()
                                    .put("name", network.name())
                                    .put("nodes", network.nodes().size())
                                    .put("switches", network.switches().size()))));
        }
        if (fabric.mainIsland().graph().size() > 1) {
            FabricExtent span = fabric.mainIsland().extent();
            fields.put(
                    "diameter",
                    Doc.mapping()
                            .put("hops", span.diameter().hops())
                            .put("exact", Doc.of(span.diameter().exact())));
            span.bisection()
                    .ifPresent(bisection -> fields.put(
                            "bisection",
                            Doc.mapping()
                                    .put(
                                            bisection.inGigabits() ? "gigabits" : "cables",
                                            Doc.measured(bisection.bandwidth()))
                                    .put("exact", Doc.of(bisection.exact()))));
        }
        Doc.Fields directors = Doc.mapping();
        Directors.of(cluster.wiring()).forEach((chassis, chips) -> directors.put(chassis, Doc.texts(chips)));
        fields.putIfAny("directors", directors);
        long parts = fabric.hasSwitches() ? fabric.networks().get(0).islands().size() : 0;
        return parts > 1 ? fields.put("unconnectedParts", parts) : fields;
    }

    private static Doc counts(Map<String, Integer> sizes) {
        Doc.Fields fields = Doc.mapping();
        sizes.forEach((name, size) -> fields.put(name, size.longValue()));
        return fields;
    }

    private static String listed(Map<String, Integer> sizes) {
        return sizes.isEmpty()
                ? "none"
                : Words.some(
                        sizes.entrySet().stream()
                                .map(entry -> entry.getKey() + " (" + Words.number(entry.getValue()) + ")")
                                .toList(),
                        40);
    }
}
