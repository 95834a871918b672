package org.placewright.views.common;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Gpu;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Parsers for what is typed into several features' fields. */
public final class Inputs {
    private Inputs() {}

    /** The nodes of a selection; at least one. */
    public static List<String> nodes(Cluster cluster, String selection) {
        List<String> names = cluster.nodes().names(cluster.select(selection));
        if (names.isEmpty()) {
            throw new Refusal("this selects no node");
        }
        return names;
    }

    /** A host list of switches that exist; at least one. */
    public static List<String> switches(Cluster cluster, String hostList) {
        List<String> names = names("switch", hostList);
        names.forEach(cluster.wiring()::require);
        return names;
    }

    public static List<String> names(String kind, String hostList) {
        List<String> names = HostList.expand(hostList);
        if (names.isEmpty()) {
            throw new Refusal("give at least one " + kind + " name");
        }
        return names;
    }

    public static long memory(String text) {
        return text.isBlank() ? 0 : Sizes.parseMebibytes(text);
    }

    public static String memoryText(Hardware hardware) {
        return hardware.memoryMiB() == 0 ? "" : Sizes.exactMebibytes(hardware.memoryMiB());
    }

    public static int cores(String text) {
        return Words.integer(text, 0, Hardware.MAX_CORES);
    }

    /** A path, in which a leading tilde is the home folder. */
    public static Path path(String text) {
        String typed = text.strip();
        if (typed.isEmpty()) {
            throw new Refusal("give a file name");
        }
        return Path.of(
                typed.equals("~") || typed.startsWith("~/")
                        ? System.getProperty("user.home") + typed.substring(1)
                        : typed);
    }

    /** Three rows for what a node has. */
    public static Supplier<Hardware> hardware(Form form, Hardware initial) {
        Field<Integer> cores = form.text("cores", "Cores", Integer.toString(initial.cores()), "", Inputs::cores);
        Field<Long> memory = form.text("memory", "Memory", memoryText(initial), "unknown, or as 256GB", Inputs::memory);
        Field<List<Gpu>> gpus =
                form.text("gpus", "GPUs", Gpu.format(initial.gpus()), "none, or as v100:4:32GB", Gpu::parseList);
        return () -> new Hardware(cores.get(), memory.get(), gpus.get());
    }
}
