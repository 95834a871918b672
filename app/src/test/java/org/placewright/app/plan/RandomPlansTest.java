package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Switch;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;

/** Plans for seeded random edits, on real sites' files and on made-up ones. */
class RandomPlansTest {
    private static final boolean LONG = Boolean.getBoolean("placewright.long");
    private static final int SEED = Integer.getInteger("placewright.seed", 0);

    @TempDir
    Path folder;

    private final SoftAssertions softly = new SoftAssertions();

    @AfterEach
    void noSeedHasFailed() {
        softly.assertAll();
    }

    /** Each folder with a configuration, and each topology that stands alone. */
    static List<Path> sites() throws IOException {
        Path data = Prerequisites.data("slurm").getParent();
        try (Stream<Path> files = Files.walk(data)) {
            return files.filter(file -> file.toString().matches(".*/slurm[^/]*/.*\\.(conf|yaml)"))
                    .map(file -> file.getParent().endsWith("topology") ? file : file.getParent())
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private Path copyOf(Path site, String name) throws IOException {
        Path copy = Files.createDirectories(folder.resolve(name).resolve("etc"));
        try (Stream<Path> files = Files.isDirectory(site) ? Files.list(site) : Stream.of(site)) {
            for (Path file : files.filter(one -> one.toString().matches(".*\\.(conf|yaml)"))
                    .toList()) {
                Files.write(copy.resolve(file.getFileName().toString()), Files.readAllBytes(file));
            }
        }
        return copy;
    }

    @Test
    void anUnchangedDesignGivesAnEmptyPlanForEverySite() throws IOException {
        List<Path> sites = sites();
        assertThat(sites).hasSizeGreaterThan(20);
        for (Path site : sites) {
            Path config = copyOf(site, "site" + sites.indexOf(site));
            for (String name : List.of("site.yaml", "site.db")) {
                Outcome.done("import", config, "-o", config.resolveSibling(name));
                Outcome plan = Outcome.of("plan", config.resolveSibling(name), "--config", config);
                assertThat(plan.exit() + plan.out())
                        .as("%s: %s", site, plan.err())
                        .isEqualTo("0");
            }
        }
    }

    @Test
    void realSitesFilesMeanTheDesignAfterRandomEdits() throws IOException {
        int patched = 0;
        List<Path> sites = sites().stream()
                .filter(site -> LONG || !site.endsWith("schedmd-testcase1"))
                .toList();
        for (int seed = SEED; seed < SEED + sites.size() * (LONG ? 20 : 1); seed += LONG ? 1 : 2) {
            Path site = sites.get(seed % sites.size());
            patched += editAndPatch(copyOf(site, "seed" + seed), seed, site.toString()) ? 1 : 0;
        }
        assertThat(patched).isGreaterThan(sites.size() / 4);
    }

    @Test
    void madeUpFilesMeanTheDesignAndStartSlurmAfterRandomEdits() throws IOException {
        int started = 0;
        for (int seed = SEED; seed < SEED + (LONG ? 200 : 12); seed++) {
            Path config = SiteFiles.write(folder.resolve("seed" + seed).resolve("etc"));
            if (editAndPatch(config, seed, "made up")
                    && (LONG || started < 4)
                    && !Outcome.of("check", config.resolveSibling("patched.yaml"), "--json")
                            .out()
                            .contains("\"refused-")) {
                Path sandbox = SlurmSandbox.configured(
                        config.resolveSibling("sandbox"),
                        Files.readString(config.resolve("slurm.conf"))
                                .replace("Include nodes.conf", Files.readString(config.resolve("nodes.conf"))));
                for (String name : List.of("gres.conf", "topology.conf")) {
                    Files.copy(config.resolve(name), sandbox.resolve(name));
                }
                softly.assertThat(SlurmSandbox.refusalOf(sandbox))
                        .as("seed %d", seed)
                        .isEmpty();
                started++;
            }
        }
        assertThat(started).isGreaterThanOrEqualTo(4);
    }

    /** Says whether there was a patch. */
    private boolean editAndPatch(Path config, int seed, String site) throws IOException {
        Cluster imported = Imports.of(List.of(config.toString())).read().cluster();
        boolean definesNodes = String.join("\n", lines(config)).matches("(?is).*NodeName=.*");
        Random random = new Random(seed * 7919L);
        Cluster design = imported;
        List<String> edits = new ArrayList<>();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            try {
                Edit edit = next(random, design, definesNodes);
                design = edit.applyTo(design);
                edits.add(edit.description());
            } catch (Refusal asAUsersWouldBe) {
                edits.add("refused");
            }
        }
        Path file = config.resolveSibling("design.yaml");
        Files.writeString(file, ClusterFile.text(design, file));
        List<String> before = lines(config);
        Outcome plan = SiteFiles.patch(file, config);
        String story = "%s, seed %d, %s: %s".formatted(site, seed, edits, plan.err());
        softly.assertThat(plan.exit()).as(story).isLessThan(2);

        Path result = config.resolveSibling("patched.yaml");
        Outcome.done("import", config, "-o", result);
        Cluster patched = Location.of(result.toString()).load();
        // A plan says where it must depart from the design, and gres.conf and the amounts before any reserve follow the
        // hardware.
        boolean departs = (plan.out() + plan.err()).matches("(?s).*(are taken out|nothing below it).*");
        softly.assertThat(
                        Differences.between(listed(design), patched).stream()
                                .map(Difference::message)
                                .filter(
                                        message -> !message.matches(
                                                        ".*(slurm-gres|GresTypes|slurm CPUs|slurm RealMemory).*")
                                                && !(departs
                                                        && message.matches(
                                                                "(?i)(switch|link) .*|.*slurm (boards|sockets|cores|threads|procs).*"))))
                .as(story)
                .isEmpty();
        softly.assertThat(Outcome.of("plan", file, "--config", config).exit())
                .as(story)
                .isZero();
        List<String> after = lines(config);
        Set<String> concerned = concerned(imported, design);
        softly.assertThat(ChangeText.without(statements(before), statements(after)).stream()
                        .filter(statement -> !concerns(statement, concerned)))
                .as(story)
                .isEmpty();
        softly.assertThat(comments(after)).as(story).containsExactlyInAnyOrderElementsOf(comments(before));
        return plan.exit() == 1;
    }

    private static Cluster listed(Cluster design) {
        return design.withQueues(design.queues().stream()
                .map(queue -> queue.members() instanceof Members.Listed
                        ? queue
                        : queue.withMembers(Members.listed(design.nodes().names(design.members(queue)))))
                .toList());
    }

    /** The names of all that differs, found without the planner. */
    private static Set<String> concerned(Cluster before, Cluster after) {
        Set<String> names = new HashSet<>();
        for (Difference difference : Differences.between(before, after)) {
            names.addAll(difference.nodes());
            names.addAll(List.of(difference.name().split(" - |=", -1)));
            if (difference.area() == Difference.Area.CLUSTER) {
                names.addAll(List.of(difference.message().split("[ :]+", -1)));
            }
        }
        // ALL and node sets follow the nodes, so a partition may have to be spelt out to stay as it is.
        if (!before.tags().equals(after.tags())
                || !before.nodes().names().equals(after.nodes().names())) {
            names.add("ALL");
            names.addAll(before.settings()
                    .passthrough()
                    .of(PassthroughSettings.Dialect.SLURM_NODESETS)
                    .keySet());
            names.addAll(before.tagSpellings().stream()
                    .filter(tag -> after.tag(tag).isEmpty())
                    .toList());
        }
        return names;
    }

    private static boolean concerns(String statement, Set<String> names) {
        return Stream.of(statement.replaceAll("#.*", "").split("[\\s=\"\\\\]+|:\\s", -1))
                .anyMatch(word -> names.stream().anyMatch(word::equalsIgnoreCase)
                        || (word.matches("[\\w.,\\[\\]-]+")
                                && HostList.expand(word).stream().anyMatch(names::contains)));
    }

    private static List<String> statements(List<String> lines) {
        return List.of(String.join("\n", lines).split("(?<!\\\\)(?<!\\\\\\s)\\n(?! +(nodes|children):)", -1));
    }

    private static List<String> comments(List<String> lines) {
        return lines.stream()
                .filter(line -> line.contains("#"))
                .map(line -> line.substring(line.indexOf('#')))
                .toList();
    }

    private static List<String> lines(Path config) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(config)) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(List.of(
                        Files.readString(file, StandardCharsets.ISO_8859_1).split("\n", -1)));
            }
        }
        return lines;
    }

    private static Edit next(Random random, Cluster cluster, boolean definesNodes) {
        List<String> all = cluster.nodes().names();
        int first = random.nextInt(all.size());
        List<String> nodes = all.subList(first, Math.min(all.size(), first + 1 + random.nextInt(5)));
        String name = "new" + random.nextInt(1000);
        String tag = oneOf(random, cluster.tagSpellings());
        String queue = oneOf(random, cluster.queues().stream().map(Queue::name).toList());
        String leaf = oneOf(
                random,
                cluster.wiring().switches().stream()
                        .filter(sw -> !sw.nodeNames().isEmpty())
                        .map(Switch::name)
                        .toList());
        String block =
                oneOf(random, cluster.sets().stream().map(PlacementSet::name).toList());
        return switch (definesNodes ? random.nextInt(22) : random.nextInt(3)) {
            case 0 -> CablingEdits.move(nodes.subList(0, 1), List.of(leaf));
            case 1 -> SwitchEdits.rename(List.of(leaf), List.of(name));
            case 2 ->
                new Edit("Move a node to " + block, old -> {
                    old.requireSet(block);
                    return old.withSets(old.sets().stream()
                            .map(set -> set.withMembers(Members.listed(Stream.concat(
                                            old.nodes().names(old.members(set)).stream()
                                                    .filter(node -> !node.equals(nodes.get(0))),
                                            nodes.stream().limit(set.name().equals(block) ? 1 : 0))
                                    .toList())))
                            .toList());
                });
            case 3, 4 -> TagEdits.add(name, nodes);
            case 5 -> TagEdits.add(tag, nodes);
            case 6 -> TagEdits.remove(tag, nodes.subList(0, 1));
            case 7 -> TagEdits.rename(tag, name);
            case 8 -> TagEdits.delete(tag);
            case 9 ->
                QueueEdits.create(Queue.of(name, Members.listed(nodes))
                        .with(Settings.MAX_TIME, random.nextBoolean() ? OptionalLong.of(3600) : OptionalLong.empty()));
            case 10 ->
                QueueEdits.change(
                        queue,
                        old -> old.with(
                                Settings.MAX_TIME,
                                old.get(Settings.MAX_TIME).isPresent() ? OptionalLong.empty() : OptionalLong.of(7200)));
            case 11 ->
                QueueEdits.change(
                        queue,
                        old -> old.with(Settings.PRIORITY, 7)
                                .with(Settings.ENABLED, false)
                                .with(Settings.WHOLE_NODES, !old.is(Settings.WHOLE_NODES)));
            case 12 ->
                QueueEdits.change(
                        queue,
                        old -> old.with(Settings.DEFAULT, true)
                                .withPassthrough(old.passthrough()
                                        .with(PassthroughSettings.Dialect.SLURM, "DefMemPerCPU", null)));
            case 13 -> QueueEdits.rename(queue, name);
            case 14 -> cluster.queues().size() > 1 ? QueueEdits.delete(queue) : TagEdits.add(name, nodes);
            case 15 -> QueueEdits.removeNodes(queue, nodes);
            case 16 ->
                NodeEdits.add(
                        List.of(name + "n1", name + "n2"),
                        NodeSpec.of(new Hardware(12, 48_000, List.of())),
                        cluster.wiring().has(leaf) ? List.of(leaf) : List.of());
            case 17 -> NodeEdits.delete(nodes.subList(0, all.size() > 1 ? 1 : 0));
            case 18 -> NodeEdits.rename(nodes.subList(0, 1), List.of(name));
            case 19 ->
                NodeEdits.change(
                        "memory",
                        nodes,
                        spec -> spec.withHardware(spec.hardware().with(ResourceKind.MEMORY, 96_000)));
            case 20 ->
                NodeEdits.change(
                        "hardware",
                        nodes,
                        spec -> spec.withHardware(spec.hardware()
                                .with(ResourceKind.CORES, 48)
                                .with(ResourceKind.GPUS, List.of(ResourceKind.GPUS.devices("a100", 4, 0)))));
            default ->
                cluster.rules().config().isWhole()
                        ? PolicyEdits.set(
                                RuleTable.CONFIG,
                                SiteRules.CONFIG_ENTRY,
                                Map.of("PriorityWeightAge", random.nextBoolean() ? "" : "555"))
                        : TagEdits.add(name, nodes);
        };
    }

    private static String oneOf(Random random, List<String> names) {
        return names.isEmpty() ? "none" : names.get(random.nextInt(names.size()));
    }
}
