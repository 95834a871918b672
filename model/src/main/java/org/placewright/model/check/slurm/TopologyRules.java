package org.placewright.model.check.slurm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.Words;

/** The rules for one topology. */
final class TopologyRules {
    private static final int LONGEST_NAME = 64;
    private static final int LARGEST_BLOCK = 0xFFFF;
    private static final int LARGEST_RING = 16;
    private static final int MOST_LEVELS = 16;

    /** With the plugin that reads such lines. */
    private static final Map<String, String> PLUGINS =
            Map.of("switchname", "tree", "blockname", "block", "blocksizes", "block", "ringname", "ring");

    private final List<Line> lines;
    private final Optional<Set<String>> nodes;
    private final Findings findings;

    /** The nodes are those that are defined, if the files tell. */
    TopologyRules(List<Line> lines, Optional<Set<String>> nodes, Findings findings) {
        this.lines = lines;
        this.nodes = nodes;
        this.findings = findings;
    }

    /** The last word of the plugin's name. */
    static Optional<String> pluginFor(Line line) {
        return Optional.ofNullable(PLUGINS.get(line.settings().get(0).key().toLowerCase(Locale.ROOT)));
    }

    void check(String plugin) {
        Set<String> names = new HashSet<>();
        for (Line line : lines) {
            String key = line.settings().get(0).key();
            if (pluginFor(line).isEmpty()) {
                findings.unknown(
                        line,
                        key,
                        key,
                        "a setting of topology.conf",
                        List.of("SwitchName", "BlockName", "BlockSizes", "RingName"));
            } else if (!pluginFor(line).get().equals(plugin.replace("hypercube", "tree"))) {
                findings.refuse(line, key, "the plugin topology/" + plugin + " has no " + key);
            } else if (line.defines("BlockSizes")) {
                checkSizes(line);
            } else {
                (line.defines("SwitchName") ? Keys.SWITCH : Keys.BLOCK).check(line, findings);
                if (!names.add(line.subject())) {
                    findings.refuse(line, "", label(line) + " is defined again");
                }
            }
        }
        switch (plugin) {
            case "tree" -> {
                defining("SwitchName").forEach(this::checkSwitch);
                checkChildren(names);
            }
            case "block" -> checkBlocks();
            case "ring" -> defining("RingName").forEach(this::checkRing);
            default -> {
                /* A hypercube's switch has both nodes and neighbours. */
            }
        }
    }

    private void checkSwitch(Line line) {
        boolean inConf = line.source() == Line.Source.TOPOLOGY_CONF;
        if (line.has("Nodes") && line.has("Switches")) {
            if (inConf) {
                findings.refuse(line, "", label(line) + " has both Nodes= and Switches=");
            } else {
                findings.mistake(
                        line, "", label(line) + " has both nodes and children, and Slurm ignores the children");
            }
        } else if (!line.has("Nodes") && !line.has("Switches")) {
            findings.refuse(line, "", Releases.before("25.05"), label(line) + " has neither Nodes= nor Switches=");
        } else if (line.get("Switches").filter(String::isBlank).isPresent()) {
            findings.refuse(line, "", label(line) + " has an empty list of switches");
        }
        if (inConf && line.subject().length() > LONGEST_NAME) {
            findings.refuse(
                    line,
                    "",
                    Releases.since("24.11"),
                    "the name of " + label(line) + " is longer than " + LONGEST_NAME + " characters");
        }
    }

    /** Takes away the switches whose children are all gone, from the leaves up. Any that is left lies on or above a cycle. */
    private void checkChildren(Set<String> names) {
        Map<String, List<Line>> parents = new HashMap<>();
        Map<String, Set<String>> waitsFor = new HashMap<>();
        List<Line> upper =
                defining("SwitchName").filter(line -> !line.has("Nodes")).toList();
        for (Line line : upper) {
            for (String child : line.hosts("Switches")) {
                if (names.contains(child)) {
                    parents.computeIfAbsent(child, name -> new ArrayList<>()).add(line);
                    waitsFor.computeIfAbsent(line.subject(), name -> new LinkedHashSet<>())
                            .add(child);
                } else {
                    refuseChild(line, child, "is not defined");
                }
            }
        }
        Deque<String> free = names.stream()
                .filter(name -> !waitsFor.containsKey(name))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!free.isEmpty()) {
            String child = free.remove();
            for (Line parent : parents.getOrDefault(child, List.of())) {
                Set<String> rest = Objects.requireNonNull(waitsFor.get(parent.subject()));
                if (rest.remove(child) && rest.isEmpty()) {
                    free.add(parent.subject());
                }
            }
        }
        upper.stream()
                .filter(line -> !waitsFor.getOrDefault(line.subject(), Set.of()).isEmpty())
                .findFirst()
                .ifPresent(line -> refuseChild(
                        line,
                        waitsFor.getOrDefault(line.subject(), Set.of())
                                .iterator()
                                .next(),
                        "leads round in a cycle"));
    }

    private void refuseChild(Line line, String child, String fault) {
        findings.add(
                new Fault(
                        line,
                        "Switches",
                        Fault.Kind.REFUSED,
                        "the child " + Words.quote(child) + " of " + label(line) + " " + fault
                                + ", so Slurm does not start",
                        List.of(child)),
                Releases.ALL);
    }

    private void checkSizes(Line line) {
        if (line.settings().size() > 1) {
            findings.refuse(line, "", line.settings().get(1).key() + "= is on the line of BlockSizes=");
        }
        List<Long> sizes = sizes(line);
        long base = sizes.isEmpty() ? 0 : sizes.get(0);
        if (base <= 0
                || !sizes.stream()
                        .allMatch(size -> size % base == 0
                                && Long.bitCount(size / base) == 1
                                && size / base < 1 << MOST_LEVELS)) {
            findings.refuse(line, "", "each of the BlockSizes must be a power of two times the first");
        }
        if (sizes.stream().anyMatch(size -> size > LARGEST_BLOCK)) {
            findings.refuse(line, "", Releases.since("26.05"), "one of the BlockSizes is above " + LARGEST_BLOCK);
        }
    }

    private void checkBlocks() {
        List<Line> blocks = defining("BlockName").toList();
        if (blocks.isEmpty()) {
            findings.refuse(lines.get(0), "", Releases.since("25.05"), "there is no block");
            return;
        }
        findings.onlyIn(blocks.get(0), "", Releases.since("23.11"), "blocks");
        List<Long> sizes = defining("BlockSizes")
                .reduce((earlier, later) -> later)
                .map(TopologyRules::sizes)
                .orElse(List.of());
        // Slurm names a pair of blocks by a host list of their names.
        blocks.stream()
                .limit(sizes.size() == 1 ? 0 : blocks.size() - blocks.size() % 2)
                .filter(block ->
                        block.subject().lastIndexOf('[') > block.subject().lastIndexOf(']'))
                .forEach(block ->
                        findings.refuse(block, "", "the name of " + label(block) + " has a '[' that is never closed"));
        long base = sizes.isEmpty() ? 0 : sizes.get(0);
        for (Line block : blocks) {
            long size = members(block).distinct().count();
            if (!block.has("Nodes")) {
                findings.refuse(block, "", Releases.before("25.05"), label(block) + " has no Nodes=");
            } else if (size < base) {
                findings.refuse(
                        block,
                        "",
                        Releases.since("24.05").andBefore("25.05"),
                        label(block) + " has " + Words.count(size, "node") + ", and the base block " + base);
            }
            base = base == 0 ? size : base;
        }
        if (base == 0) {
            findings.refuse(blocks.get(0), "", "no block has a node, and there are no BlockSizes");
        }
    }

    private void checkRing(Line ring) {
        findings.onlyIn(ring, "", Releases.since("26.05"), "rings");
        if (members(ring).count() > LARGEST_RING) {
            findings.refuse(ring, "", label(ring) + " has more than " + LARGEST_RING + " nodes");
        }
    }

    private Stream<String> members(Line line) {
        return line.hosts("Nodes").stream()
                .filter(name -> nodes.map(defined -> defined.contains(name)).orElse(true));
    }

    private Stream<Line> defining(String key) {
        return lines.stream().filter(line -> line.defines(key));
    }

    private static List<Long> sizes(Line line) {
        return Words.list(line.subject()).stream()
                .map(size -> size.matches("\\d{1,9}") ? Long.parseLong(size) : 0)
                .toList();
    }

    private static String label(Line line) {
        return line.settings().get(0).key().toLowerCase(Locale.ROOT).replace("name", " ") + Words.quote(line.subject());
    }
}
