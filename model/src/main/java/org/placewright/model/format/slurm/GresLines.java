package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.KeptGres;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;

/** The lines of gres.conf. They are kept for export. They give a node its GPUs only when no slurm.conf defines nodes. */
final class GresLines {
    /** The keys that tell such a line from one of slurm.conf, even if another of them is misspelt. */
    static final List<String> OWN_KEYS = List.of("Name", "AutoDetect", "File", "MultipleFiles");

    private final ImportBuilder builder;
    private final List<ConfLine> lines = new ArrayList<>();

    GresLines(ImportBuilder builder) {
        this.builder = builder;
    }

    static boolean isOne(ConfLine line) {
        return OWN_KEYS.stream().anyMatch(key -> line.get(key).isPresent());
    }

    void add(ConfLine line) {
        lines.add(line);
    }

    /** The GPUs that one line describes, by its count or else by its device files. */
    static Optional<Amount> gpus(ConfLine line) {
        if (line.get("Name").filter("gpu"::equalsIgnoreCase).isEmpty()) {
            return Optional.empty();
        }
        int count = line.count("Count", 0, GPUS.mostCount())
                .or(() -> line.get(
                        "File", files -> Math.max(1, HostList.parse(files).size())))
                .orElse(1);
        return count == 0
                ? Optional.empty()
                : Optional.of(
                        line.place().locate(() -> GPUS.devices(line.get("Type").orElse(""), count, 0)));
    }

    void applyTo(Map<String, NodeSpec> defined) {
        Map<String, List<ConfLine>> byNode = new LinkedHashMap<>();
        List<ConfLine> general = new ArrayList<>();
        for (ConfLine line : lines) {
            if (line.get("NodeName").isPresent()) {
                line.hosts("NodeName")
                        .forEach(name -> byNode.computeIfAbsent(name, key -> new ArrayList<>())
                                .add(line));
            } else {
                general.add(line);
            }
        }
        if (!general.isEmpty()) {
            builder.addPassthrough(PassthroughSettings.Dialect.SLURM_GRES, numbered(general));
        }
        byNode.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .forEach((own, names) -> apply(own, names, defined));
        if (!lines.isEmpty() && general.stream().noneMatch(GresLines::findsGpus)) {
            defined.replaceAll((name, spec) -> spec.hardware().amount(GPUS) > 0
                            && byNode.getOrDefault(name, List.of()).stream().noneMatch(GresLines::findsGpus)
                    ? spec.withPassthrough(spec.passthrough()
                            .with(
                                    PassthroughSettings.Dialect.SLURM_GRES,
                                    KeptGres.DEFINED,
                                    KeptGres.summary(spec.hardware())))
                    : spec);
        }
    }

    private static boolean findsGpus(ConfLine line) {
        return gpus(line).isPresent() || detects(line);
    }

    static boolean detects(ConfLine line) {
        return line.get("AutoDetect")
                .filter(how -> !how.equalsIgnoreCase("off"))
                .isPresent();
    }

    private void apply(List<ConfLine> own, List<String> names, Map<String, NodeSpec> defined) {
        Map<String, Long> byType = new LinkedHashMap<>();
        own.stream()
                .flatMap(line -> gpus(line).stream())
                .forEach(gpu -> byType.merge(gpu.type(), gpu.count(), Long::sum));
        Place place = own.get(0).place();
        List<Amount> gpus = place.locate(() -> byType.entrySet().stream()
                .map(type -> GPUS.devices(type.getKey(), type.getValue(), 0))
                .toList());
        Hardware described = Hardware.UNKNOWN.with(GPUS, gpus);
        Map<NodeSpec, NodeSpec> shared = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        for (String name : names) {
            NodeSpec spec = defined.get(name);
            if (spec == null) {
                unknown.add(name);
                builder.mention(
                        name, shared.computeIfAbsent(NodeSpec.of(described), bare -> withLines(bare, numbered(own))));
                continue;
            }
            boolean contradicts = !gpus.isEmpty() && !agree(described, spec.hardware());
            defined.put(name, shared.computeIfAbsent(spec, old -> {
                Map<String, String> passthrough = numbered(own);
                if (contradicts) {
                    passthrough.put(KeptGres.DEFINED, KeptGres.summary(old.hardware()));
                }
                return withLines(old, passthrough);
            }));
        }
        if (!unknown.isEmpty() && !defined.isEmpty()) {
            builder.mistake(place, "gres.conf names nodes that slurm.conf does not define: " + HostList.brief(unknown));
        }
    }

    /** The same number of GPUs, of the same types wherever both sides name them. */
    static boolean agree(Hardware described, Hardware defined) {
        boolean untyped = Stream.of(described, defined)
                .anyMatch(side ->
                        side.amounts(GPUS).stream().allMatch(gpu -> gpu.type().isEmpty()));
        return described.amount(GPUS) == defined.amount(GPUS)
                && (untyped || countByType(described).equals(countByType(defined)));
    }

    private static Map<String, Long> countByType(Hardware hardware) {
        return hardware.amounts(GPUS).stream()
                .collect(Collectors.toMap(gpu -> gpu.type().toLowerCase(Locale.ROOT), Amount::count, Long::sum));
    }

    private static NodeSpec withLines(NodeSpec spec, Map<String, String> lines) {
        return spec.withPassthrough(spec.passthrough().with(PassthroughSettings.Dialect.SLURM_GRES, lines));
    }

    private static Map<String, String> numbered(List<ConfLine> lines) {
        Map<String, String> numbered = new HashMap<>();
        lines.forEach(line -> numbered.put(
                Integer.toString(numbered.size() + 1),
                line.pairs().stream()
                        .filter(pair -> !pair.key().equalsIgnoreCase("NodeName"))
                        .map(pair -> pair.key() + "="
                                + (pair.value().contains(" ") ? '"' + pair.value() + '"' : pair.value()))
                        .collect(Collectors.joining(" "))));
        return numbered;
    }
}
