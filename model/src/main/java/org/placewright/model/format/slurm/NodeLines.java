package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;

/** The NodeName and DownNodes lines of slurm.conf. */
final class NodeLines {
    /** Settings that hold one value for each node of the line. */
    static final Set<String> PER_NODE = Set.of("nodeaddr", "nodehostname", "bcastaddr", "port");

    /** A node that is planned but not there yet. It is modelled as down, and the word is kept for export. */
    static final String FUTURE = "FUTURE";

    /** A node that is started on demand. It stays one whatever its health. */
    static final String CLOUD = "CLOUD";

    static final Set<String> MODELLED =
            Set.of("nodename", "cpus", "realmemory", "feature", "features", "gres", "reason");

    private final ImportBuilder builder;
    private final Map<String, NodeSpec> specs = new LinkedHashMap<>();
    private final Map<String, List<String>> features = new LinkedHashMap<>();
    private final List<ConfLine> downLines = new ArrayList<>();
    private ConfLine defaults = new ConfLine(Doc.NOWHERE, List.of());

    NodeLines(ImportBuilder builder) {
        this.builder = builder;
    }

    Map<String, NodeSpec> specs() {
        return specs;
    }

    List<String> withFeature(String feature) {
        return features.getOrDefault(feature, List.of());
    }

    /** Slurm's default is 1 MB. Where that is not known to apply, a node without RealMemory has an unknown memory. */
    void startFile(boolean hasDefaultMemory) {
        defaults = hasDefaultMemory
                ? ConfLine.parse("NodeName=DEFAULT RealMemory=1", Doc.NOWHERE)
                : new ConfLine(Doc.NOWHERE, List.of());
    }

    void addDown(ConfLine line) {
        downLines.add(line);
    }

    void add(ConfLine own) {
        ConfLine line = own.over(defaults);
        NodeSpec spec = spec(line);
        if (line.subject().equalsIgnoreCase("DEFAULT")) {
            defaults = line;
            return;
        }
        List<String> names = line.hosts("NodeName");
        int cpus = new CpuLayout(line).cpus();
        if (!new CpuLayout(line).allows(cpus)) {
            builder.warn(
                    line.place(),
                    "CPUs=" + cpus
                            + " is not the number of sockets, cores or threads; it is taken as stated, but Slurm overrides it");
        }
        Map<String, List<String>> perNode = perNodeValues(line, spec, names.size());
        Map<Map<String, String>, NodeSpec> shared = new HashMap<>();
        List<String> fresh = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Map<String, String> values = new HashMap<>();
            for (Map.Entry<String, List<String>> setting : perNode.entrySet()) {
                values.put(
                        setting.getKey(),
                        PassthroughSettings.template(setting.getValue().get(i), names.get(i)));
            }
            boolean isNew = specs.putIfAbsent(
                            names.get(i), shared.computeIfAbsent(values, changed -> withSettings(spec, changed)))
                    == null;
            if (isNew) {
                fresh.add(names.get(i));
            }
        }
        featuresOf(own, line)
                .forEach(feature -> features.computeIfAbsent(feature, name -> new ArrayList<>())
                        .addAll(fresh));
    }

    /** Puts nodes in the transient state that a running controller shows. */
    void observe(List<String> names, Condition now) {
        names.forEach(name -> specs.computeIfPresent(name, (key, spec) -> spec.withTransient(now)));
    }

    /** For a listing that shows a node's whole CPUs and memory, and nothing of what it reserves. */
    void keepReserves(List<String> names, NodeTable known) {
        names.stream()
                .filter(known::has)
                .forEach(name -> specs.computeIfPresent(
                        name,
                        (key, spec) -> SystemReserve.carriedOver(
                                known.get(known.indexOf(name)).spec(), spec)));
    }

    /** A node of a whole configuration still has Slurm's default when only its own file is read again. */
    void keepDefaultMemory(NodeTable earlier) {
        earlier.stream(earlier.having(spec -> spec.hardware().memoryMiB() == 1))
                .forEach(node -> specs.computeIfPresent(
                        node.name(),
                        (name, spec) -> spec.hardware().memoryMiB() > 0
                                ? spec
                                : spec.withHardware(spec.hardware()
                                        .with(
                                                ResourceKind.MEMORY,
                                                node.hardware().amounts(ResourceKind.MEMORY)))));
    }

    void finish() {
        for (ConfLine line : downLines) {
            Condition condition = new Condition(
                    health(line.get("State").orElse("DOWN")), line.get("Reason").orElse(""));
            List<String> names =
                    line.subject().equalsIgnoreCase("ALL") ? List.copyOf(specs.keySet()) : line.hosts("DownNodes");
            List<String> unknown =
                    names.stream().filter(name -> !specs.containsKey(name)).toList();
            if (!unknown.isEmpty()) {
                builder.mistake(line.place(), "DownNodes names nodes that are not defined: " + HostList.brief(unknown));
            }
            names.forEach(name -> specs.computeIfPresent(
                    name,
                    (key, spec) -> withSettings(spec, Map.of("State", passthroughState(line, spec)))
                            .withCondition(condition)));
        }
        specs.forEach(builder::define);
        features.forEach(builder::tag);
    }

    /** For lines that leave out the nodes' CPUs, and so cannot define them. */
    void finishAsMentions() {
        specs.forEach(builder::mention);
        features.forEach(builder::tag);
    }

    private static String passthroughState(ConfLine down, NodeSpec spec) {
        return down.get("State").filter(FUTURE::equalsIgnoreCase).isPresent() ? FUTURE : isCloud(spec) ? CLOUD : "";
    }

    static boolean isCloud(NodeSpec spec) {
        return CLOUD.equalsIgnoreCase(
                spec.passthrough().of(PassthroughSettings.Dialect.SLURM).get("State"));
    }

    private static NodeSpec spec(ConfLine line) {
        List<Gres> gres = line.get("Gres", Gres::parseList).orElse(List.of());
        int cpus = new CpuLayout(line).cpus();
        long memory = line.get("RealMemory", NodeLines::mebibytes).orElse(0L);
        Hardware hardware = new Hardware(
                cpus - SystemReserve.cpus(line, cpus),
                memory - SystemReserve.memoryMiB(line, memory),
                gres.stream().flatMap(item -> item.gpu().stream()).toList());
        Map<String, String> passthrough = line.except(MODELLED);
        if (hardware.cores() < cpus) {
            passthrough.put(SystemReserve.CPUS, Integer.toString(cpus));
        }
        if (hardware.memoryMiB() < memory) {
            passthrough.put(SystemReserve.MEMORY, Long.toString(memory));
        }
        String otherGres = gres.stream()
                .filter(item -> item.gpu().isEmpty())
                .map(Gres::text)
                .collect(Collectors.joining(","));
        if (!otherGres.isEmpty()) {
            passthrough.put("Gres", otherGres);
        }
        Health health = health(line.get("State").orElse(""));
        if (health != Health.UP) {
            passthrough.compute("State", (key, state) -> FUTURE.equalsIgnoreCase(state) ? FUTURE : null);
        }
        return new NodeSpec(
                hardware,
                Map.of(),
                new Condition(health, line.get("Reason").orElse("")),
                PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.SLURM, passthrough));
    }

    /** To Slurm, k is 1024 of the setting's own unit. Any other unit stops it, and is read as it was meant. */
    private static long mebibytes(String size) {
        return size.matches("\\d{1,9}[kK]")
                ? Sizes.parseMebibytes(size.substring(0, size.length() - 1) + "G")
                : Sizes.parseMebibytes(ConfLine.decimal(size));
    }

    private static Health health(String state) {
        return switch (state.toUpperCase(Locale.ROOT)) {
            case "DOWN", FUTURE -> Health.DOWN;
            case "DRAIN", "DRAINED", "DRAINING", "FAIL", "FAILING" -> Health.DRAINED;
            default -> Health.UP;
        };
    }

    private List<String> featuresOf(ConfLine own, ConfLine withDefaults) {
        if (own.get("Feature").isPresent() && own.get("Features").isPresent()) {
            builder.warn(own.place(), "both Feature= and Features= are given; only Features= is read");
        }
        String list = Stream.of(own, withDefaults)
                .flatMap(line -> Stream.of(line.get("Features"), line.get("Feature")))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse("");
        return own.place()
                .locate(() -> Stream.of(list.split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty() && !name.equals("(null)"))
                        .map(name -> Names.checked("tag", name))
                        .toList());
    }

    private Map<String, List<String>> perNodeValues(ConfLine line, NodeSpec spec, int nodes) {
        Map<String, List<String>> perNode = new HashMap<>();
        spec.passthrough().of(PassthroughSettings.Dialect.SLURM).forEach((key, value) -> {
            if (PER_NODE.contains(key.toLowerCase(Locale.ROOT))) {
                FoldedNames folded = line.place()
                        .locate(() -> HostList.parse(value.matches("[0-9,-]+") ? "[" + value + "]" : value));
                List<String> values = folded.first(nodes);
                perNode.put(
                        key,
                        IntStream.range(0, nodes)
                                .mapToObj(i ->
                                        values.size() == 1 ? values.get(0) : i < values.size() ? values.get(i) : "")
                                .toList());
            }
        });
        return perNode;
    }

    private static NodeSpec withSettings(NodeSpec spec, Map<String, String> values) {
        Map<String, String> settings = new HashMap<>(spec.passthrough().of(PassthroughSettings.Dialect.SLURM));
        values.forEach((key, value) -> settings.compute(key, (name, old) -> value.isEmpty() ? null : value));
        return spec.withPassthrough(spec.passthrough().with(PassthroughSettings.Dialect.SLURM, settings));
    }
}
