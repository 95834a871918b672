package org.placewright.model.format.slurm;

import java.util.Optional;
import java.util.Set;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.Words;

/** A node's boards, sockets, cores and threads, as a line of slurm.conf gives them. */
record CpuLayout(ConfLine line) {
    static final Set<String> KEYS =
            Set.of("boards", "sockets", "socketsperboard", "corespersocket", "threadspercore", "procs");

    /** As stated, or else all its threads. */
    int cpus() {
        return count("CPUs").or(() -> count("Procs")).orElseGet(() -> {
            long threads = sockets() * atLeastOne("CoresPerSocket") * atLeastOne("ThreadsPerCore");
            if (threads > Hardware.MAX_CORES) {
                throw line.place()
                        .error("sockets, cores and threads multiply to more than " + Words.number(Hardware.MAX_CORES)
                                + " CPUs");
            }
            return (int) Math.max(1, threads);
        });
    }

    /** Slurm accepts CPUs equal to the number of sockets, of cores or of threads, and otherwise overrides it. */
    boolean allows(int cpus) {
        if (line.get("Sockets").isEmpty() && line.get("SocketsPerBoard").isEmpty()) {
            return cpus % atLeastOne("CoresPerSocket") == 0;
        }
        long cores = sockets() * atLeastOne("CoresPerSocket");
        return cpus == sockets() || cpus == cores || cpus == cores * atLeastOne("ThreadsPerCore");
    }

    /** 1 where CPUs counts the cores or the sockets, and not the threads. */
    int cpusPerCore(int cpus) {
        boolean countsSockets =
                line.get("Sockets").isPresent() || line.get("SocketsPerBoard").isPresent();
        return countsSockets && cpus <= sockets() * atLeastOne("CoresPerSocket")
                ? 1
                : (int) atLeastOne("ThreadsPerCore");
    }

    private long sockets() {
        long boards = line.count("Boards", 0, 1024).orElse(1);
        return Math.max(
                1,
                count("SocketsPerBoard")
                        .map(each -> each * boards)
                        .or(() -> count("Sockets").map(Integer::longValue))
                        .orElse(boards));
    }

    private long atLeastOne(String key) {
        return Math.max(1, count(key).orElse(1));
    }

    private Optional<Integer> count(String key) {
        return line.count(key, 0, Hardware.MAX_CORES);
    }
}
