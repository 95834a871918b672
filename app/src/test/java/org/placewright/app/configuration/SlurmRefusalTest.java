package org.placewright.app.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmTrial;
import org.placewright.model.rules.SlurmVersion;

/**
 * Holds {@code check} and {@code export} to the real controller: there is an error exactly when it does not start, and it starts on
 * every export. {@code -Dplacewright.seed} and {@code -Dplacewright.configurations} vary the run.
 */
class SlurmRefusalTest {
    private static final long SEED = Long.getLong("placewright.seed", 1);
    private static final int CONFIGURATIONS =
            Integer.getInteger("placewright.configurations", Boolean.getBoolean("placewright.long") ? 300 : 20);
    private static final List<String> NAMES = List.of(
            "DEFAULT",
            "default",
            "ALL",
            "fast",
            "Batch",
            "N01",
            "n01",
            "u1",
            "7",
            "a b",
            "a=b",
            "x#1",
            "é",
            "a&b",
            "n01-ib",
            "s".repeat(70));

    @TempDir
    Path folder;

    private final List<String> disagreements = new ArrayList<>();
    private int refused;
    private int exported;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void checkAndExportAgreeWithTheController(boolean isRecent) throws IOException, InterruptedException {
        SlurmTrial slurm = isRecent ? SlurmTrial.recent() : SlurmTrial.installed();
        SlurmVersion release = slurm.version();
        Random seeds = new Random(SEED + (isRecent ? 1_000_000 : 0));
        for (int made = 0; made < CONFIGURATIONS; made++) {
            Random random = new Random(seeds.nextLong());
            RandomConfiguration files = new RandomConfiguration(random, release, Optional.empty());
            for (int damages = made % 5 == 0 ? 0 : 1 + random.nextInt(2); damages > 0; damages--) {
                files.damage();
            }
            compare(slurm, release, files, Optional.of(random));
        }
        System.out.printf(
                "Slurm %s refused %d of %d configurations, and %d exports were tried%n",
                release, refused, CONFIGURATIONS, exported);
        assertThat(disagreements).isEmpty();
        assertThat(refused).isBetween(1, CONFIGURATIONS - 1);
        assertThat(exported).isPositive();
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachAdditionIsJudgedAsTheControllerJudgesIt(boolean isRecent) throws IOException, InterruptedException {
        SlurmTrial slurm = isRecent ? SlurmTrial.recent() : SlurmTrial.installed();
        SlurmVersion release = slurm.version();
        Random random = new Random(SEED);
        for (String addition : RandomConfiguration.additions()) {
            Optional<String> topology = RandomConfiguration.topologyOf(addition);
            if (RandomConfiguration.topologiesOf(release).contains(topology.orElse("tree"))) {
                RandomConfiguration files = new RandomConfiguration(random, release, topology);
                files.add(addition);
                compare(slurm, release, files, Optional.empty());
            }
        }
        System.out.printf("Slurm %s refused %d additions, and %d exports were tried%n", release, refused, exported);
        assertThat(disagreements).isEmpty();
    }

    private void compare(SlurmTrial slurm, SlurmVersion release, RandomConfiguration files, Optional<Random> edits)
            throws IOException {
        Path own = Files.createTempDirectory(folder, "site");
        Path etc = Files.createDirectory(own.resolve("etc"));
        Path cluster = own.resolve("site.yaml");
        Path version = Files.writeString(
                own.resolve("version.yaml"), "placewright: 1\nslurmConfig: {Version: '" + release + "'}\n");
        Outcome imported =
                Outcome.of(Stream.concat(Stream.of("import", "-o", cluster, version), files.write(etc).stream())
                        .toArray());
        Optional<String> refusal = slurm.refusalOf(etc);
        refused += refusal.isPresent() ? 1 : 0;
        if (imported.exit() != 0) {
            // A value that means nothing is bad syntax to an import, also where Slurm makes something of it.
            if (!imported.err().matches("(?s).*error: \\S+:\\d+: .*")) {
                disagreements.add("the import failed without a line: " + imported.err() + files);
            }
            return;
        }
        List<JsonNode> errors = Outcome.of("check", cluster, "--json")
                .json()
                .valueStream()
                .filter(problem -> problem.get("severity").asText().equals("error"))
                .toList();
        if (refusal.isPresent()
                ? errors.stream().noneMatch(SlurmRefusalTest::mayStopTheController)
                : errors.stream().anyMatch(SlurmRefusalTest::isRefusal)) {
            disagreements.add("Slurm " + release + " says: " + refusal.orElse("it starts") + "\ncheck says: " + errors
                    + "\n" + files);
        }
        if (refusal.isEmpty() || !files.isControllerChanged()) {
            List<String> options = new ArrayList<>();
            List<List<String>> made =
                    edits.map(random -> edit(cluster, random, options)).orElse(List.of());
            tryExport(slurm, cluster, options, files, refusal.isEmpty() && made.isEmpty() && options.isEmpty(), made);
        }
    }

    private static boolean isRefusal(JsonNode error) {
        return error.get("code").asText().startsWith("refused-");
    }

    /** The cluster's own checks find these, for any scheduler. */
    private static boolean mayStopTheController(JsonNode error) {
        String code = error.get("code").asText();
        return isRefusal(error)
                || code.matches("undefined-switch|switch-cycle")
                || (code.equals("undefined-node")
                        && error.get("message").asText().startsWith("queue"));
    }

    /** Returns the edits that were not refused, and may add an option of the export. */
    private static List<List<String>> edit(Path cluster, Random random, List<String> options) {
        List<List<String>> made = new ArrayList<>();
        for (int count = random.nextInt(7); count > 0; count--) {
            String name = NAMES.get(random.nextInt(NAMES.size()));
            String nodes = List.of("node:n02", "node:g1", "n[01-04]", "g[1-2]", "n[01-08]")
                    .get(random.nextInt(5));
            List<List<String>> choices = List.of(
                    List.of("queue", "add", name, nodes),
                    List.of("queue", "rename", "batch", name),
                    List.of("queue", "delete", random.nextBoolean() ? "batch" : "gpu"),
                    List.of("queue", "set", "gpu", "--max-time", random.nextBoolean() ? "30s" : "30000d"),
                    List.of("tag", "add", name, nodes),
                    List.of("tag", "rename", "ib", name),
                    List.of("node", "add", name),
                    List.of("node", "rename", random.nextBoolean() ? "node:n01" : "node:g2", name),
                    List.of("node", "duplicate", nodes),
                    List.of("node", "remove", nodes),
                    List.of(
                            "node",
                            "set",
                            nodes,
                            "--cores",
                            List.of("0", "2", "3", "70000").get(random.nextInt(4))),
                    List.of(
                            "node",
                            "set",
                            nodes,
                            "--gpus",
                            List.of("0", "3", "mi250:4", "h100:1").get(random.nextInt(4))),
                    List.of("switch", "rename", "u1", name),
                    List.of("switch", "remove", random.nextBoolean() ? "u2" : "top"),
                    List.of("switch", "add", name, "--parent", "u1"),
                    List.of("sets", "add", name, nodes));
            List<String> edit = choices.get(random.nextInt(choices.size()));
            if (Outcome.of(Stream.concat(
                                            Stream.of(edit.get(0), cluster),
                                            edit.stream().skip(1))
                                    .toArray())
                            .exit()
                    == 0) {
                made.add(edit);
            }
        }
        if (random.nextInt(4) == 0) {
            options.add("--topology=" + List.of("tree", "sets", "block").get(random.nextInt(3)));
        }
        return made;
    }

    private void tryExport(
            SlurmTrial slurm,
            Path cluster,
            List<String> options,
            RandomConfiguration files,
            boolean mustBeAllowed,
            List<List<String>> edits)
            throws IOException {
        Path out = cluster.resolveSibling("out");
        Outcome export =
                Outcome.of(Stream.concat(Stream.of("export", cluster, "--to", "slurm", "-o", out), options.stream())
                        .toArray());
        if (export.exit() != 0) {
            if (mustBeAllowed || export.exit() != 2 || Files.exists(out)) {
                disagreements.add("the export was refused: " + export.err() + edits + "\n" + files);
            }
            return;
        }
        exported++;
        Path topology = out.resolve("topology.conf");
        String plugin = Pattern.compile("In slurm.conf: (TopologyPlugin=\\S+)")
                .matcher(Files.exists(topology) ? Files.readString(topology) : "")
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
        Files.writeString(out.resolve("slurm.conf"), files.controllerFor(plugin));
        Optional<String> refusal = slurm.refusalOf(out);
        if (refusal.isPresent()) {
            disagreements.add("Slurm refused the export: " + refusal.get() + "\n" + edits + options + "\n"
                    + Files.readString(out.resolve("nodes.conf")) + files);
        }
    }
}
