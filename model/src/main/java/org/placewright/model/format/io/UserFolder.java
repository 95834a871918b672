package org.placewright.model.format.io;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Where Placewright keeps a user's own files, by the platform's convention. An XDG variable that is set holds everywhere. */
public enum UserFolder {
    SETTINGS("XDG_CONFIG_HOME", ".config", "Library/Application Support", "APPDATA"),
    WORKSPACES("XDG_DATA_HOME", ".local/share", "Library/Application Support", "APPDATA"),
    LOGS("XDG_STATE_HOME", ".local/state", "Library/Logs", "LOCALAPPDATA"),
    CACHE("XDG_CACHE_HOME", ".cache", "Library/Caches", "LOCALAPPDATA");

    private final String variable;
    private final String onUnix;
    private final String onMac;
    private final String windowsVariable;

    UserFolder(String variable, String onUnix, String onMac, String windowsVariable) {
        this.variable = variable;
        this.onUnix = onUnix;
        this.onMac = onMac;
        this.windowsVariable = windowsVariable;
    }

    public Path path() {
        return path(System.getProperty("os.name"), System.getenv());
    }

    /** A variable that is no absolute path counts as unset, as the XDG specification asks. */
    public Path path(String system, Map<String, String> environment) {
        Function<String, Optional<Path>> named =
                name -> Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
        Path home = named.apply("HOME").orElse(Path.of(System.getProperty("user.home")));
        return named.apply(variable)
                .or(() -> named.apply(windowsVariable).filter(any -> system.startsWith("Windows")))
                .orElse(home.resolve(system.startsWith("Mac") ? onMac : onUnix))
                .resolve("placewright");
    }
}
