package org.placewright.model.check.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Judges Slurm's files together, as the controller would read them. The cost is linear in their lines and in the names on those. */
public final class ConfigurationCheck {
    /** The keys that start a line of slurm.conf with settings of its own. */
    static final List<String> DEFINITIONS = List.of("NodeName", "PartitionName", "NodeSet", "DownNodes");

    private final Site site;
    private final boolean isComplete;
    private final Findings findings;
    private final List<Line> controller = new ArrayList<>();
    private final List<NodeRules.Definition> definitions = new ArrayList<>();
    private final Map<String, Line> partitions = new LinkedHashMap<>();
    private final Map<String, Line> nodeSets = new LinkedHashMap<>();
    private final List<Line> topologyConf = new ArrayList<>();
    private final List<List<Line>> topologyYaml = new ArrayList<>();
    private final List<Line> gres = new ArrayList<>();
    private final Set<String> nodes = new HashSet<>();
    private final Set<String> hostnames = new HashSet<>();

    /** The files are complete if none that they include is missing. */
    public ConfigurationCheck(Site site, Optional<SlurmVersion> release, boolean isComplete) {
        this.site = site;
        this.isComplete = isComplete;
        findings = new Findings(release);
    }

    /** Takes a file with all that it includes, which is as far as a DEFAULT line reaches. */
    public void add(List<Line> lines) {
        Line none = Line.kept(Line.Source.SLURM_CONF, List.of());
        Line nodeDefaults = none;
        Line partitionDefaults = none;
        for (Line line : lines) {
            if (line.source() == Line.Source.GRES_CONF) {
                gres.add(line);
            } else if (line.source() == Line.Source.TOPOLOGY_CONF) {
                topologyConf.add(line);
            } else {
                line.flaws().forEach(flaw -> findings.refuse(line, "", flaw));
                if (line.defines("NodeName")) {
                    nodeDefaults = addNodes(line, nodeDefaults);
                } else if (line.defines("PartitionName")) {
                    partitionDefaults = addPartition(line, partitionDefaults);
                } else if (line.defines("NodeSet")) {
                    Keys.NODE_SET.check(line, findings);
                    nodeSets.putIfAbsent(line.subject(), line);
                } else if (line.defines("DownNodes")) {
                    Keys.DOWN_NODES.check(line, findings);
                } else if (!line.settings().isEmpty()) {
                    controller.add(line);
                }
            }
        }
    }

    /** Takes an entry of topology.yaml: a line for the entry itself, and then those that topology.conf would have. */
    public void addTopology(Line entry, List<Line> lines) {
        findings.ignoredBefore(entry, "25.05", "topology.yaml");
        Stream.concat(Stream.of(entry), lines.stream())
                .forEach(line -> line.flaws().forEach(flaw -> findings.refuse(line, "", flaw)));
        topologyYaml.add(lines);
    }

    public List<Fault> faults() {
        // Beside a topology.yaml, Slurm looks at TopologyPlugin only to refuse a tree with select/linear.
        List<Line> inForce = controller.stream()
                .filter(line -> topologyYaml.isEmpty()
                        || !line.defines("TopologyPlugin")
                        || line.subject().equals("topology/tree"))
                .toList();
        new ControllerRules(inForce, site, findings).check(isComplete, nodes.size());
        checkMembers();
        checkTopologies();
        checkGres();
        return findings.faults();
    }

    /** Returns the defaults from here on. */
    private Line addNodes(Line own, Line defaults) {
        NodeRules rules = new NodeRules(site, findings);
        if (own.isDefault()) {
            rules.checkDefaults(own);
            return own.over(defaults);
        }
        NodeRules.Definition definition = new NodeRules.Definition(own.over(defaults), own.hosts("NodeName"));
        rules.checkSettings(definition.line());
        rules.checkNames(definition);
        List<String> hosts = own.hosts("NodeHostname");
        int earlier = nodes.size();
        List<String> repeated = new ArrayList<>();
        for (int at = 0; at < definition.names().size(); at++) {
            String name = definition.names().get(at);
            if (!nodes.add(name)) {
                repeated.add(name);
            } else if (hostnames.contains(name)) {
                findings.refuse(own, "", name + " is already the NodeHostname of an earlier node");
            }
            if (!hosts.isEmpty()) {
                hostnames.add(hosts.get(Math.min(at, hosts.size() - 1)));
            }
        }
        if (!repeated.isEmpty()) {
            findings.refuse(own, "", HostList.brief(repeated) + " is defined again");
        }
        if (earlier <= ControllerRules.MOST_NODES && nodes.size() > ControllerRules.MOST_NODES) {
            findings.onlyIn(
                    own,
                    "",
                    Releases.before("24.11"),
                    "more than " + Words.number(ControllerRules.MOST_NODES) + " nodes");
        }
        definitions.add(definition);
        return defaults;
    }

    private Line addPartition(Line own, Line defaults) {
        if (own.isDefault()) {
            Keys.PARTITION.check(own, findings);
            if (!own.subject().equals("DEFAULT") && own.has("Default")) {
                findings.mistake(
                        own,
                        "",
                        "a partition cannot be called " + Words.quote(own.subject())
                                + "; Slurm takes the line for the defaults of those after it");
            }
            return own.over(defaults);
        }
        new PartitionRules(site, findings).check(own.over(defaults));
        if (partitions.put(own.subject(), own.over(defaults)) != null) {
            findings.refuse(own, "", "partition " + Words.quote(own.subject()) + " is defined again");
        }
        return defaults;
    }

    private void checkMembers() {
        nodeSets.forEach((name, line) -> {
            if (nodes.contains(name)) {
                findings.refuse(
                        line,
                        "",
                        Releases.since("23.11"),
                        "the node set " + Words.quote(name) + " has the name of a node");
            }
        });
        partitions.values().stream()
                .flatMap(line -> members(line).stream())
                .distinct()
                .map(nodeSets::get)
                .filter(set -> set != null
                        && set.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent())
                .forEach(set -> findings.refuse(
                        set,
                        "",
                        Releases.before("23.02"),
                        "the node set " + Words.quote(set.subject()) + " has Nodes=ALL"));
        if (!isComplete || definitions.isEmpty()) {
            return;
        }
        partitions.values().forEach(line -> {
            List<String> undefined = members(line).stream()
                    .flatMap(
                            name -> Optional.ofNullable(nodeSets.get(name))
                                    .map(ConfigurationCheck::members)
                                    .orElse(List.of(name))
                                    .stream())
                    .filter(name -> !nodes.contains(name))
                    .toList();
            if (!undefined.isEmpty()) {
                findings.add(
                        new Fault(
                                line,
                                "Nodes",
                                Fault.Kind.REFUSED,
                                "partition " + Words.quote(line.subject()) + " names " + HostList.brief(undefined)
                                        + ", which no NodeName defines, so Slurm does not start",
                                undefined),
                        Releases.ALL);
            }
        });
        // A file of nodes alone may be imported into a site whose partitions stand in another.
        if (partitions.isEmpty() && !controller.isEmpty() && site.config().isWhole()) {
            Line last = definitions.get(definitions.size() - 1).line();
            findings.refuse(
                    new Line(last.source(), last.file(), 0, last.settings(), List.of()),
                    "",
                    Releases.before("23.02"),
                    "there is no partition");
        }
    }

    private static List<String> members(Line line) {
        return line.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent() ? List.of() : line.hosts("Nodes");
    }

    private void checkTopologies() {
        Optional<Set<String>> defined = Optional.of(nodes).filter(any -> isComplete && !nodes.isEmpty());
        topologyYaml.stream()
                .filter(lines -> !lines.isEmpty())
                .forEach(lines -> new TopologyRules(lines, defined, findings)
                        .check(TopologyRules.pluginFor(lines.get(0)).orElseThrow()));
        List<Line> lines =
                topologyConf.stream().filter(line -> !line.settings().isEmpty()).toList();
        if (lines.isEmpty()) {
            return;
        }
        String stated = site.config().values().text(SlurmConfig.TOPOLOGY_PLUGIN).replace("topology/", "");
        if (stated.isEmpty() ? site.config().isWhole() && isComplete : !stated.matches("tree|block|ring|hypercube")) {
            findings.mistake(
                    new Line(Line.Source.TOPOLOGY_CONF, lines.get(0).file(), 0, List.of(), List.of()),
                    "",
                    "Slurm does not read this file, since TopologyPlugin is "
                            + (stated.isEmpty() ? "not set" : "topology/" + stated));
            return;
        }
        topologyConf.forEach(line -> line.flaws().forEach(flaw -> findings.refuse(line, "", flaw)));
        new TopologyRules(lines, defined, findings)
                .check(
                        stated.isEmpty()
                                ? lines.stream()
                                        .flatMap(line -> TopologyRules.pluginFor(line).stream())
                                        .findFirst()
                                        .orElse("tree")
                                : stated);
    }

    private void checkGres() {
        GresRules rules = new GresRules(site, findings);
        boolean hasCloudNodes = definitions.stream().anyMatch(NodeRules.Definition::isCloud)
                && (!site.config().isWhole() || site.config().values().has(SlurmConfig.GRES_TYPES));
        List<Line> general = new ArrayList<>();
        Map<String, List<Line>> byNode = new HashMap<>();
        for (Line line : gres) {
            rules.checkSyntax(line, hasCloudNodes);
            if (line.has("NodeName")) {
                line.hosts("NodeName")
                        .forEach(name -> byNode.computeIfAbsent(name, key -> new ArrayList<>())
                                .add(line));
            } else {
                general.add(line);
            }
        }
        for (NodeRules.Definition definition : definitions) {
            definition.names().stream()
                    .collect(Collectors.groupingBy(
                            name -> byNode.getOrDefault(name, List.of()), LinkedHashMap::new, Collectors.toList()))
                    .forEach((own, names) -> rules.check(
                            new NodeRules.Definition(definition.line(), names),
                            Stream.concat(general.stream(), own.stream()).toList(),
                            !gres.isEmpty(),
                            true));
        }
        rules.finish();
    }

    /** Whether its first key is one that slurm.conf has. */
    public static boolean isOfSlurmConf(Line line) {
        return DEFINITIONS.stream().anyMatch(line::defines)
                || (!line.settings().isEmpty()
                        && Keys.CONTROLLER.has(line.settings().get(0).key()));
    }
}
