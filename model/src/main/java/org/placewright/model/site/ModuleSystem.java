package org.placewright.model.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The two programs behind the {@code module} command. */
public enum ModuleSystem {
    LMOD(
            "LMOD_CMD",
            "lmod",
            "/usr/share/lmod/lmod/libexec:/opt/apps/lmod/lmod/libexec:/opt/ohpc/admin/lmod/lmod/libexec"),
    ENVIRONMENT_MODULES("MODULES_CMD", "modulecmd", "/usr/share/Modules/bin:/usr/local/Modules/bin");

    private final String variable;
    private final String program;
    private final String usualFolders;

    ModuleSystem(String variable, String program, String usualFolders) {
        this.variable = variable;
        this.program = program;
        this.usualFolders = usualFolders;
    }

    /** The one that the user's shell uses, or else the first that is installed. */
    public static ModuleSystem installed() {
        return Stream.of(values())
                .sorted(Comparator.comparing(system -> System.getenv(system.variable) == null))
                .filter(system -> system.find().isPresent())
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(
                                "neither Lmod nor Environment Modules is installed (Debian: apt install lmod, or environment-modules)"));
    }

    Path require() {
        return find().orElseThrow(() ->
                new Refusal(Words.of(this) + " is not installed; if it is, set " + variable + " to its program"));
    }

    private Optional<Path> find() {
        Stream<String> folders = Stream.concat(
                Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(":", -1))
                        .filter(folder -> folder.startsWith("/")),
                Stream.of(usualFolders.split(":", -1)));
        return Stream.concat(
                        Stream.ofNullable(System.getenv(variable)).map(Path::of),
                        folders.map(folder -> Path.of(folder, program)))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }
}
