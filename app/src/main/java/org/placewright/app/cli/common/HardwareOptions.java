package org.placewright.app.cli.common;

import org.jspecify.annotations.Nullable;
import org.placewright.model.node.Gpu;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.Sizes;
import picocli.CommandLine.Option;

/** The options that say what a node has. */
public final class HardwareOptions {
    @Option(names = "--cores", paramLabel = "N", description = "Cores of each node.")
    @Nullable
    Integer cores;

    @Option(names = "--memory", paramLabel = "SIZE", description = "Memory of each node, as 64GB; 0 is unknown.")
    @Nullable
    String memory;

    @Option(
            names = "--gpus",
            paramLabel = "GPUS",
            description = "GPUs of each node, as 2, v100:4 or v100:4:32GB; 0 is none.")
    @Nullable
    String gpus;

    public Hardware applyTo(Hardware old) {
        return new Hardware(
                cores == null ? old.cores() : cores,
                memory == null ? old.memoryMiB() : Sizes.parseMebibytes(memory),
                gpus == null ? old.gpus() : Gpu.parseList(gpus));
    }
}
