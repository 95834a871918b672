package org.placewright.model.site;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The hosts that an ssh configuration names, to be offered. Patterns are left out, and so is whatever cannot be read. */
public final class SshHosts {
    private static final Pattern LINE = Pattern.compile("(?i)\\s*(Host|Include)[\\s=]+([^#]*).*");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
    private static final int MOST_FILES = 200;
    private static final int MOST_BYTES = 1 << 20;

    private final Path home;
    private final Set<Path> visited = new HashSet<>();
    private final Set<String> hosts = new LinkedHashSet<>();

    private SshHosts(Path home) {
        this.home = home;
    }

    /** In the order of the file, or of the user's usual one if none is given. */
    public static List<String> of(Path home, Optional<Path> file) {
        SshHosts search = new SshHosts(home);
        search.read(file.orElse(home.resolve(".ssh/config")));
        return List.copyOf(search.hosts);
    }

    private void read(Path file) {
        if (visited.size() >= MOST_FILES || !Files.isRegularFile(file) || !visited.add(file.normalize())) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            for (String text : new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .toList()) {
                Matcher line = LINE.matcher(text);
                if (line.matches()) {
                    Stream<String> words = WORD.matcher(line.group(2))
                            .results()
                            .map(word -> Objects.requireNonNullElse(word.group(1), word.group()));
                    if (line.group(1).equalsIgnoreCase("Host")) {
                        words.filter(word -> word.matches("\\w[\\w.@:+-]*")).forEach(hosts::add);
                    } else {
                        words.flatMap(this::included).forEach(this::read);
                    }
                }
            }
        } catch (IOException unreadable) {
            // Its hosts can still be typed.
        }
    }

    /** As for ssh, a relative name is in ~/.ssh. Only its last part may be a pattern. */
    private Stream<Path> included(String name) {
        try {
            Path path = name.startsWith("~/")
                    ? home.resolve(name.substring(2))
                    : home.resolve(".ssh").resolve(name);
            try (DirectoryStream<Path> files =
                    Files.newDirectoryStream(path.resolveSibling("."), String.valueOf(path.getFileName()))) {
                return StreamSupport.stream(files.spliterator(), false).sorted().toList().stream();
            }
        } catch (IOException | IllegalArgumentException absent) {
            return Stream.empty();
        }
    }
}
