package org.placewright.views.shell;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.UserFolder;
import org.placewright.model.text.Refusal;
import org.placewright.views.common.Remembered;

/** What the console remembers between runs, and where it keeps workspaces that the user gave no place. */
public final class ConsolePreferences implements Remembered {
    private static final int MAX_RECENT = 6;

    private final Path file;
    private final Path workspaces;
    private final Path log;
    private final Properties values = new Properties();
    private Runnable whenChanged = () -> {};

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

    @Override
    public Optional<String> get(String key) {
        return Optional.ofNullable(values.getProperty(key));
    }

    @Override
    public void put(String key, String value) {
        Object before = value.isEmpty() ? values.remove(key) : values.setProperty(key, value);
        if (!Objects.requireNonNullElse(before, "").equals(value)) {
            whenChanged.run();
        }
    }

    void onChange(Runnable listener) {
        whenChanged = listener;
    }

    Path workspaces() {
        return workspaces;
    }

    boolean isDark() {
        return Boolean.parseBoolean(values.getProperty("dark"));
    }

    void setDark(boolean dark) {
        put("dark", Boolean.toString(dark));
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
