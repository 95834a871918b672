package org.placewright.app.support;

import java.nio.file.Path;
import java.util.stream.Stream;

/** A day of jobs that a real Slurm scheduled. */
public final class RecordedDay {
    private RecordedDay() {}

    /** Imports its site into a folder. */
    public static Path site(Path day, Path folder) {
        Path site = folder.resolve("site.yaml");
        Outcome.done(Stream.concat(
                        Stream.of("import", "-o", site),
                        Stream.of("slurm.conf", "topology.conf", "accounts.cfg", "qos.txt")
                                .map(day::resolve))
                .toArray());
        return site;
    }
}
