package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.support.Outcome;

/** Imports small sites and exports them, in a test's folder. */
record Exports(Path folder) {
    /** An export's folder, and its notes. */
    record Written(Path folder, String notes) {
        String file(String name) throws IOException {
            return Files.readString(folder.resolve(name));
        }

        /** The one line of nodes.conf that starts so. */
        String line(String start) throws IOException {
            List<String> lines = file("nodes.conf")
                    .lines()
                    .filter(line -> line.startsWith(start + " "))
                    .toList();
            assertThat(lines).as(start).hasSize(1);
            return lines.get(0);
        }
    }

    Path imported(Path... files) throws IOException {
        return into("site.yaml", files);
    }

    Path into(String name, Path... files) throws IOException {
        Path site = Files.createTempDirectory(folder, "site").resolve(name);
        Outcome.done(Stream.of(Stream.of("import"), Stream.of(files), Stream.of("-o", site))
                .flatMap(words -> words)
                .toArray());
        return site;
    }

    Path imported(String text) throws IOException {
        return imported(write("input", text));
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    Written of(Path site, String target, Object... options) throws IOException {
        Path out = Files.createTempDirectory(folder, target);
        return new Written(
                out,
                Outcome.done(Stream.concat(Stream.of("export", site, "--to", target, "-o", out), Stream.of(options))
                                .toArray())
                        .err());
    }
}
