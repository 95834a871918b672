package org.placewright.views.shell;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.format.text.SafeFiles;

/** What the console remembers between runs, and where it keeps workspaces that the user gave no place. */
public final class Settings {
    private static final int MOST_RECENT = 6;

    private final Path file;
    private final Path workspaces;
    private final Properties values = new Properties();

    public Settings(Path configFolder, Path workspaces) {
        file = configFolder.resolve("settings.properties");
        this.workspaces = workspaces;
        try (Reader in = Files.newBufferedReader(file)) {
            values.load(in);
        } catch (IOException | IllegalArgumentException absentOrDamaged) {
            values.clear();
        }
    }

    /** In the folders that the XDG specification names. */
    public static Settings ofUser() {
        return new Settings(folder("XDG_CONFIG_HOME", ".config"), folder("XDG_DATA_HOME", ".local/share"));
    }

    private static Path folder(String variable, String fallback) {
        String chosen = System.getenv(variable);
        return (chosen == null || chosen.isBlank()
                        ? Path.of(System.getProperty("user.home"), fallback)
                        : Path.of(chosen))
                .resolve("placewright");
    }

    Path workspaces() {
        return workspaces;
    }

    boolean isDark() {
        return Boolean.parseBoolean(values.getProperty("dark"));
    }

    void setDark(boolean dark) {
        values.setProperty("dark", Boolean.toString(dark));
    }

    List<Path> recent() {
        return IntStream.range(0, MOST_RECENT)
                .mapToObj(i -> values.getProperty("recent." + i))
                .filter(Objects::nonNull)
                .map(Path::of)
                .toList();
    }

    void addRecent(Path opened) {
        List<Path> recent = Stream.concat(Stream.of(opened.toAbsolutePath().normalize()), recent().stream())
                .distinct()
                .limit(MOST_RECENT)
                .toList();
        IntStream.range(0, recent.size())
                .forEach(i -> values.setProperty("recent." + i, recent.get(i).toString()));
    }

    /** Settings are a convenience, so a home that cannot be written is only logged. */
    synchronized void save() {
        try {
            StringWriter text = new StringWriter();
            values.store(text, null);
            SafeFiles.write(file, text.toString());
        } catch (IOException | Refusal failure) {
            System.getLogger(Settings.class.getName())
                    .log(System.Logger.Level.WARNING, "The settings were not saved: " + failure.getMessage());
        }
    }
}
