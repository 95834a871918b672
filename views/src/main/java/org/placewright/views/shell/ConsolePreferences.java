package org.placewright.views.shell;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.UserFolder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What the console remembers between runs, and where it keeps workspaces that the user gave no place. */
public final class ConsolePreferences {
    private static final int MAX_RECENT = 6;

    /** The size is that of the window's content when it is not maximised. */
    record WindowSize(double width, double height, boolean maximised) {}

    private final Path file;
    private final Path workspaces;
    private final Path log;
    private final Properties values = new Properties();

    /** With everything in one folder. */
    public ConsolePreferences(Path folder) {
        this(folder, folder, folder);
    }

    private ConsolePreferences(Path configFolder, Path workspaces, Path logFolder) {
        log = logFolder.resolve("errors.log");
        file = configFolder.resolve("settings.properties");
        this.workspaces = workspaces;
        try (Reader in = Files.newBufferedReader(file)) {
            values.load(in);
        } catch (IOException | IllegalArgumentException absentOrDamaged) {
            values.clear();
        }
    }

    public static ConsolePreferences ofUser() {
        return new ConsolePreferences(UserFolder.SETTINGS.path(), UserFolder.WORKSPACES.path(), UserFolder.LOGS.path());
    }

    Path log() {
        return log;
    }

    Optional<WindowSize> windowSize() {
        String size = values.getProperty("window", "");
        return size.matches("\\d{1,5}x\\d{1,5}")
                ? Optional.of(Words.integers(size, 0, Integer.MAX_VALUE))
                        .map(sides -> new WindowSize(
                                sides.get(0), sides.get(1), Boolean.parseBoolean(values.getProperty("maximised"))))
                : Optional.empty();
    }

    void setWindowSize(WindowSize size) {
        values.setProperty("window", Math.round(size.width()) + "x" + Math.round(size.height()));
        values.setProperty("maximised", Boolean.toString(size.maximised()));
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
        return IntStream.range(0, MAX_RECENT)
                .mapToObj(i -> values.getProperty("recent." + i))
                .filter(name -> name != null && name.indexOf(0) < 0)
                .map(Path::of)
                .toList();
    }

    void addRecent(Path opened) {
        List<Path> recent = Stream.concat(Stream.of(opened.toAbsolutePath().normalize()), recent().stream())
                .distinct()
                .limit(MAX_RECENT)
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
            System.getLogger(ConsolePreferences.class.getName())
                    .log(System.Logger.Level.WARNING, "The settings were not saved: " + failure.getMessage());
        }
    }
}
