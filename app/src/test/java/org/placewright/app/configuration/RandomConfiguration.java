package org.placewright.app.configuration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.rules.SlurmVersion;

/** A sound configuration of Slurm, made from a seed, and ways to damage it. */
final class RandomConfiguration {
    private static final Pattern SETTING = Pattern.compile("(\\w+)=(\\S+)");
    private static final List<String> VALUES =
            List.of("", "0", "-1", "70000", "4G", "1.5", "YES", "none", "INFINITE", "1:2:3:4", "n[1-", "x9", "\"\"");

    private final Random random;
    private final String topology;
    private final Map<String, List<String>> files = new TreeMap<>();
    private String lineEnd = "\n";
    private String mark = "";
    private boolean isControllerChanged;

    RandomConfiguration(Random random, SlurmVersion release, Optional<String> wantedTopology) {
        this.random = random;
        topology = wantedTopology.orElseGet(() -> pick(topologiesOf(release)));
        lines("slurm")
                .addAll(List.of(
                        "# The controller",
                        "SelectType=select/cons_tres",
                        "SelectTypeParameters=" + pick(List.of("CR_Core_Memory", "CR_CPU", "CR_Socket_Memory")),
                        "GresTypes=gpu",
                        "PriorityWeightAge=1000",
                        "TopologyPlugin=topology/" + (topology.equals("yaml") ? "tree" : topology),
                        "Include nodes.conf"));
        lines("nodes")
                .addAll(List.of(
                        "NodeName=DEFAULT RealMemory=64000 State=UNKNOWN",
                        "NodeName=n[01-08] " + pick(List.of("CPUs=16", "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2"))
                                + " Features=ib,old Weight=10 NodeAddr=10.0.0.[1-8]",
                        "NodeName=g[1-2] CPUs=8 Gres=gpu:a100:2 Features=ib" + pick(List.of("", " State=CLOUD")),
                        "NodeSet=fast Feature=ib",
                        "PartitionName=DEFAULT MaxTime=2-00:00:00 State=UP",
                        "PartitionName=batch Nodes=" + pick(List.of("ALL", "fast", "n[01-08]"))
                                + " Default=YES DefMemPerCPU=1000 OverSubscribe=NO",
                        "PartitionName=gpu Nodes=g[1-2] MaxNodes=2 PriorityTier=5 Hidden=NO # for GPUs"));
        lines("gres").add("NodeName=g[1-2] Name=gpu Type=a100 File=/dev/nvidia[0-1] Cores=0-3");
        lines(topology)
                .addAll(
                        switch (topology) {
                            case "tree" ->
                                List.of(
                                        "SwitchName=top Switches=u[1-2]",
                                        "SwitchName=u1 Nodes=n[01-04],g1",
                                        "SwitchName=u2 Nodes=n[05-08],g2 LinkSpeed=100");
                            case "block" ->
                                List.of(
                                        "BlockName=u1 Nodes=n[01-04],g1",
                                        "BlockName=u2 Nodes=n[05-08],g2",
                                        "BlockSizes=5,10");
                            default ->
                                List.of(
                                        "- {topology: main, cluster_default: true, tree: {switches: [{switch: top, children: 'u[1-2]'}, {switch: u1, nodes: 'n[01-04],g1'}, {switch: u2, nodes: 'n[05-08],g2'}]}}");
                        });
    }

    static List<String> topologiesOf(SlurmVersion release) {
        return List.of("tree", "block", "yaml")
                .subList(
                        0,
                        release.isAtLeast(SlurmVersion.WITH_YAML)
                                ? 3
                                : release.isAtLeast(SlurmVersion.WITH_BLOCKS) ? 2 : 1);
    }

    /** Each has the word for a file, a space, and the lines. */
    static List<String> additions() throws IOException {
        return Files.readAllLines(Path.of("src/test/slurm/additions.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    static Optional<String> topologyOf(String addition) {
        return Optional.of(addition.split(" ", 2)[0]).filter(word -> word.matches("tree|block|yaml"));
    }

    /** An export leaves slurm.conf to the site, so it can start the controller only if that is sound. */
    boolean isControllerChanged() {
        return isControllerChanged;
    }

    void add(String addition) {
        String[] parts = addition.split(" ", 2);
        isControllerChanged |= parts[0].equals("slurm");
        lines(parts[0]).addAll(List.of(parts[1].split(" ;; ", -1)));
    }

    void damage() throws IOException {
        if (random.nextBoolean()) {
            add(pick(additions().stream()
                    .filter(addition -> topologyOf(addition).orElse(topology).equals(topology))
                    .toList()));
            return;
        }
        String file =
                pick(List.of("slurm", "nodes", "nodes", "nodes", "gres", topology.equals("yaml") ? "nodes" : topology));
        isControllerChanged |= file.equals("slurm");
        List<String> lines = lines(file);
        // What is left of the files must still be found, and be of a known format.
        List<Integer> places = IntStream.range(0, lines.size())
                .filter(at -> !lines.get(at).matches("(#|Include|SelectType=|TopologyPlugin=).*|"))
                .boxed()
                .toList();
        int at = pick(places);
        String line = lines.get(at);
        // The controller spends seconds on each node whose address it cannot resolve.
        List<MatchResult> settings = SETTING.matcher(line)
                .results()
                .filter(found -> !found.group(1).equals("NodeAddr"))
                .toList();
        MatchResult setting = pick(settings);
        switch (random.nextInt(9)) {
            case 0 ->
                lines.set(
                        at,
                        line.substring(0, setting.end(1) - 1)
                                + (lines.size() == 1 && setting.start() == 0 ? "e" : "q")
                                + line.substring(setting.end(1)));
            case 1, 2, 3 ->
                lines.set(at, line.substring(0, setting.start(2)) + pick(VALUES) + line.substring(setting.end(2)));
            case 4 -> lines.add(at, line);
            case 5 -> lines.set(at, places.size() > 2 ? "# " + line : line);
            case 6 ->
                lines.set(
                        at,
                        line.substring(0, setting.start())
                                + (setting.start() == 0 ? "  " : pick(List.of("\\\n  ", "\n")))
                                + line.substring(setting.start()));
            case 7 -> lineEnd = "\r\n";
            default -> mark = nameOf(file);
        }
    }

    /** Returns the files to import. The first names the controller, as a site's own does. */
    List<Path> write(Path folder) throws IOException {
        List<Path> written = new ArrayList<>(List.of(Files.writeString(
                folder.resolve("controller.conf"), "ClusterName=trial\nSlurmctldHost=head\nInclude slurm.conf\n")));
        for (Map.Entry<String, List<String>> file : files.entrySet()) {
            written.add(Files.writeString(
                    folder.resolve(file.getKey()),
                    ((file.getKey().equals(mark) ? "\uFEFF" : "") + String.join("\n", file.getValue()) + "\n")
                            .replace("\n", lineEnd)));
        }
        return written;
    }

    /** The site's slurm.conf, changed as the heading of an export's topology asks. */
    String controllerFor(String topologyPlugin) {
        return lines("slurm").stream()
                .filter(line -> !line.matches("\\s*(GresTypes|TopologyPlugin)=.*"))
                .collect(Collectors.joining("\n", "", "\n" + topologyPlugin + "\n"));
    }

    @Override
    public String toString() {
        return files.entrySet().stream()
                .map(file -> "--- " + file.getKey() + (file.getKey().equals(mark) ? ", with a byte order mark\n" : "\n")
                        + String.join("\n", file.getValue()))
                .collect(Collectors.joining("\n"));
    }

    private List<String> lines(String file) {
        return files.computeIfAbsent(nameOf(file), name -> new ArrayList<>());
    }

    private static String nameOf(String file) {
        return file.equals("yaml") ? "topology.yaml" : file.matches("tree|block") ? "topology.conf" : file + ".conf";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
