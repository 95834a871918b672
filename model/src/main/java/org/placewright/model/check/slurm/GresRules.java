package org.placewright.model.check.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * The rules for gres.conf. Each node's slurmd reads that file, so a fault stops or drains only that node. For a cloud node the
 * controller reads it, and the same fault stops the controller. Nodes that have the same lines are judged together.
 */
final class GresRules {
    private enum Effect {
        STOPS_READER,
        TOO_FEW_GPUS,
        OTHER
    }

    /** The cause has {} in place of the nodes. */
    private record Issue(Effect effect, boolean isCloud, Releases releases, String cause) {}

    private record Affected(Line line, List<String> nodes) {}

    private final Site site;
    private final Findings findings;
    private final Map<Issue, Affected> issues = new LinkedHashMap<>();

    GresRules(Site site, Findings findings) {
        this.site = site;
        this.findings = findings;
    }

    static boolean isShare(String name) {
        return name.equals("mps") || name.equals("shard");
    }

    /** Every reader parses the whole file, also the lines of other nodes. */
    void checkSyntax(Line line, boolean hasCloudNodes) {
        List<String> causes = new ArrayList<>(line.flaws());
        line.settings().stream()
                .skip(line.defines("NodeName") ? 1 : 0)
                .filter(setting -> !Keys.GRES.has(setting.key()))
                .forEach(setting -> causes.add(Words.quote(setting.key()) + " is not a setting of gres.conf"));
        if (line.defines("AutoDetect")
                ? line.settings().size() > 1
                : causes.isEmpty() && !line.defines("Name") && !line.defines("NodeName")) {
            causes.add("a line of gres.conf must start with NodeName= or Name=, or have AutoDetect= alone");
        }
        for (String cause : causes) {
            if (hasCloudNodes) {
                findings.refuse(line, "", cause);
            } else {
                findings.mistake(line, "", cause + ", so slurmd does not start");
            }
        }
    }

    /**
     * Checks nodes that are alike against the lines that apply to them.
     *
     * @param isGiven whether any of gres.conf is known
     * @param isAsImported whether the nodes' GPUs are the site's own, and no edit that an export will follow
     */
    void check(NodeRules.Definition nodes, List<Line> lines, boolean isGiven, boolean isAsImported) {
        Map<String, List<Line>> byName = lines.stream()
                .filter(line -> line.has("Name"))
                .collect(Collectors.groupingBy(
                        line -> line.get("Name").orElseThrow().toLowerCase(Locale.ROOT),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byName.forEach((name, own) -> {
            own.forEach(line -> checkLine(nodes, name, line));
            if (!site.lacksGresType(name)) {
                checkTogether(nodes, name, own);
            }
        });
        List<Resource> configured =
                Words.list(nodes.line().get("Gres").orElse("").replaceAll("\\([^)]*\\)", "")).stream()
                        .map(Resource::parse)
                        .toList();
        configured.stream()
                .collect(Collectors.groupingBy(Resource::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, same) -> {
                    if (site.lacksGresType(name)) {
                        add(
                                nodes,
                                nodes.line(),
                                Effect.OTHER,
                                "GresTypes does not list " + Words.quote(name) + ", so Slurm ignores it on {}");
                    } else if (same.stream()
                                    .map(resource -> resource.type().isEmpty())
                                    .distinct()
                                    .count()
                            > 1) {
                        add(
                                nodes,
                                nodes.line(),
                                Effect.STOPS_READER,
                                "some of the resource " + Words.quote(name) + " of {} has a type and some has none");
                    }
                });
        checkDetection(nodes, lines);
        Optional<Line> detection = lines.stream()
                .filter(line -> line.has("AutoDetect"))
                .max(Comparator.comparing(line -> line.defines("NodeName")))
                .filter(line -> !line.get("AutoDetect").orElseThrow().equalsIgnoreCase("off"));
        if (detection.isPresent() && nodes.isCloud()) {
            add(
                    nodes,
                    detection.get(),
                    new Issue(
                            Effect.STOPS_READER,
                            true,
                            Releases.before("23.11"),
                            "AutoDetect applies to the cloud nodes {}"));
        } else if (detection.isEmpty() && isGiven && !site.lacksGresType("gpu")) {
            checkGpus(
                    nodes,
                    configured.stream()
                            .filter(resource -> resource.name().equals("gpu"))
                            .toList(),
                    byName.getOrDefault("gpu", List.of()),
                    isAsImported);
        }
    }

    void finish() {
        issues.forEach((issue, affected) -> {
            List<String> nodes = NaturalOrder.sortedDistinct(affected.nodes());
            String cause = issue.cause().replace("{}", HostList.brief(nodes));
            boolean stops = issue.effect() == Effect.STOPS_READER;
            findings.add(
                    new Fault(
                            affected.line(),
                            "",
                            stops && issue.isCloud()
                                    ? Fault.Kind.REFUSED
                                    : issue.effect() == Effect.TOO_FEW_GPUS
                                            ? Fault.Kind.TOO_FEW_GPUS
                                            : Fault.Kind.MISTAKE,
                            !stops
                                    ? cause
                                    : cause
                                            + (issue.isCloud()
                                                    ? ", so Slurm"
                                                            + issue.releases().words() + " does not start"
                                                    : ", so slurmd does not start there"),
                            nodes),
                    issue.releases());
        });
    }

    private void checkDetection(NodeRules.Definition nodes, List<Line> lines) {
        List<Line> own = lines.stream()
                .filter(line -> line.defines("NodeName") && line.has("AutoDetect"))
                .toList();
        if (own.stream()
                        .map(line -> line.get("AutoDetect").orElseThrow().toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                > 1) {
            add(nodes, own.get(own.size() - 1), Effect.STOPS_READER, "gres.conf gives {} two values of AutoDetect");
        }
    }

    private void checkLine(NodeRules.Definition nodes, String name, Line line) {
        long files = files(line).size();
        Optional<String> count = line.get("Count");
        if (count.filter(text -> Resource.count(text).isEmpty()).isPresent()) {
            add(
                    nodes,
                    line,
                    Effect.STOPS_READER,
                    "gres.conf gives {} " + new Line.Setting("Count", count.get()) + ", which is no number");
        } else if (line.has("MultipleFiles")
                && (files > 0 || line.hosts("MultipleFiles").size() < 2)) {
            add(
                    nodes,
                    line,
                    Effect.STOPS_READER,
                    "gres.conf gives {} a MultipleFiles= beside File=, or with only one file");
        } else if (count.isPresent() && hasFile(line) && !isShare(name) && count(line) != Math.max(1, files)) {
            add(
                    nodes,
                    line,
                    Effect.STOPS_READER,
                    "gres.conf gives {} Count=" + count.get() + ", but " + Words.count(Math.max(1, files), "device")
                            + " in File=");
        }
        String flags = line.get("Flags").orElse("").toLowerCase(Locale.ROOT);
        if (flags.contains("no_gpu_env") && flags.matches(".*(nvidia_gpu|amd_gpu|intel_gpu|opencl)_env.*")) {
            add(
                    nodes,
                    line,
                    Effect.STOPS_READER,
                    "gres.conf gives {} the flag no_gpu_env beside one that sets the environment");
        }
        line.get("Cores")
                .or(() -> line.get("CPUs"))
                .filter(list -> !list.isEmpty())
                .ifPresent(list -> {
                    NodeRules.Layout layout = NodeRules.Layout.of(nodes.line());
                    if (NodeRules.Layout.ids(list, layout.cores()).isEmpty()) {
                        boolean passesCpus =
                                NodeRules.Layout.ids(list, layout.cpus()).isEmpty();
                        // The controller passes over whatever is no digit, comma or dash.
                        boolean stopsController = Words.list(list.replaceAll("[^\\d,-]", "")).stream()
                                .anyMatch(range -> range.matches("\\d+(-\\d+)?")
                                        && NodeRules.Layout.ids(range, layout.cpus())
                                                .isEmpty());
                        add(
                                nodes,
                                line,
                                stopsController && nodes.isCloud() ? Effect.STOPS_READER : Effect.OTHER,
                                "gres.conf gives {} " + new Line.Setting("Cores", list) + ", but the cores there are 0-"
                                        + (layout.cores() - 1)
                                        + (passesCpus ? "" : "; Slurm does not take the numbers of threads"));
                    }
                });
    }

    private void checkTogether(NodeRules.Definition nodes, String name, List<Line> lines) {
        Line last = lines.get(lines.size() - 1);
        String start = "the lines of gres.conf for " + Words.quote(name) + " on {} ";
        Set<String> seen = new HashSet<>();
        if (lines.stream().map(GresRules::hasFile).distinct().count() > 1) {
            add(nodes, last, Effect.STOPS_READER, start + "do not all have a File=");
        } else if (lines.stream().map(line -> line.has("Type")).distinct().count() > 1) {
            add(nodes, last, Effect.STOPS_READER, start + "do not all have a Type=");
        } else if (lines.size() > 1 && !hasFile(last) && !last.has("Type")) {
            add(nodes, last, Effect.STOPS_READER, start + "have neither a File= nor a Type= to tell them apart");
        }
        // A line without flags inherits those before it, and the first line of GPUs has Slurm's own.
        Stream<Set<String>> flags = lines.stream()
                .flatMap(line -> line.get("Flags").stream())
                .map(list -> Set.copyOf(Words.list(list.toLowerCase(Locale.ROOT))));
        if (flags.distinct().count() > (name.equals("gpu") && !lines.get(0).has("Flags") ? 0 : 1)) {
            add(nodes, last, Effect.STOPS_READER, start + "do not all have the Flags= of the first");
        }
        lines.forEach(line -> files(line).stream()
                .filter(file -> !seen.add(file))
                .findFirst()
                .ifPresent(file -> add(
                        nodes,
                        line,
                        Effect.OTHER,
                        start + "name the device " + Words.quote(file) + " twice, so slurmd does not start there")));
    }

    private void checkGpus(
            NodeRules.Definition nodes, List<Resource> configured, List<Line> lines, boolean isAsImported) {
        long wanted = configured.stream().mapToLong(Resource::count).sum();
        long described = lines.stream().mapToLong(GresRules::count).sum();
        boolean isOwn = lines.stream().anyMatch(line -> line.defines("NodeName"));
        String drained = "; Slurm drains a node that has fewer than it is configured with";
        if (lines.isEmpty() && wanted > 0 && isAsImported) {
            add(nodes, nodes.line(), Effect.OTHER, "gres.conf has no line for the GPUs of {}" + drained);
        } else if (wanted > 0 && !lines.isEmpty() && lines.stream().noneMatch(GresRules::hasFile)) {
            add(
                    nodes,
                    lines.get(0),
                    Effect.OTHER,
                    "gres.conf gives the GPUs of {} no File=, so slurmd ignores them" + drained);
        }
        if (!isAsImported || lines.isEmpty()) {
            return;
        }
        if (described != wanted && (isOwn || wanted > 0)) {
            // A line that names no node may be from the file of just one.
            add(
                    nodes,
                    lines.get(0),
                    described < wanted && isOwn ? Effect.TOO_FEW_GPUS : Effect.OTHER,
                    "gres.conf gives {} " + Words.count(described, "GPU") + " and slurm.conf " + wanted
                            + "; slurm.conf counts"
                            + (described < wanted ? ", and Slurm drains a node that has fewer" : ""));
        } else if (isOwn && lines.stream().allMatch(line -> line.has("Type"))) {
            configured.stream()
                    .filter(gpus -> !gpus.type().isEmpty()
                            && gpus.count()
                                    > lines.stream()
                                            .filter(line -> line.get("Type")
                                                    .orElseThrow()
                                                    .equalsIgnoreCase(gpus.type()))
                                            .mapToLong(GresRules::count)
                                            .sum())
                    .findFirst()
                    .ifPresent(gpus -> add(
                            nodes,
                            lines.get(0),
                            Effect.TOO_FEW_GPUS,
                            "gres.conf gives {} fewer GPUs of the type " + Words.quote(gpus.type())
                                    + " than slurm.conf; slurm.conf counts, and Slurm drains a node that has fewer"));
        }
    }

    private void add(NodeRules.Definition nodes, Line line, Effect effect, String cause) {
        add(nodes, line, new Issue(effect, effect == Effect.STOPS_READER && nodes.isCloud(), Releases.ALL, cause));
    }

    private void add(NodeRules.Definition nodes, Line line, Issue issue) {
        issues.computeIfAbsent(issue, key -> new Affected(line, new ArrayList<>()))
                .nodes()
                .addAll(nodes.names());
    }

    private static boolean hasFile(Line line) {
        return !files(line).isEmpty() || line.has("MultipleFiles");
    }

    private static List<String> files(Line line) {
        return line.hosts(line.has("File") ? "File" : "Files");
    }

    private static long count(Line line) {
        return line.get("Count")
                .flatMap(Resource::count)
                .orElseGet(() -> Math.max(1L, files(line).size()));
    }

    /** An item of a node's {@code Gres=}, which is {@code name[:type][:no_consume][:count]}. */
    private record Resource(String name, String type, long count) {
        private static final Pattern COUNT = Pattern.compile("(?i)(\\d{1,12})(?:([kmgtp])i?b?)?");

        static Resource parse(String item) {
            List<String> parts =
                    new ArrayList<>(List.of(item.replace(":no_consume", "").split(":", -1)));
            String name = parts.remove(0);
            Optional<Long> count = parts.isEmpty() ? Optional.empty() : count(parts.get(parts.size() - 1));
            return new Resource(
                    name,
                    String.join(":", parts.subList(0, parts.size() - (count.isPresent() ? 1 : 0))),
                    count.orElse(1L));
        }

        static Optional<Long> count(String text) {
            Matcher count = COUNT.matcher(text);
            return count.matches()
                    ? Optional.of(Long.parseLong(count.group(1))
                            << (count.group(2) == null
                                    ? 0
                                    : 10 * (1 + "kmgtp".indexOf(count.group(2).toLowerCase(Locale.ROOT)))))
                    : Optional.empty();
        }
    }
}
