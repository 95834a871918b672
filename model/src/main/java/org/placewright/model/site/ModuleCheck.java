package org.placewright.model.site;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;

/**
 * Runs a script's module commands, and nothing else of it, through the real module system, in an environment and a home of their
 * own. The system is asked for Python, whose assignments are read and never run.
 */
public final class ModuleCheck {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final Pattern CHANGE =
            Pattern.compile("(?m)^(del )?os\\.environ\\[[\"'](\\w+)[\"']](?: = ([\"'])(.*)\\3)?;?$");
    private static final Pattern LIBRARY = Pattern.compile(".+\\.so(\\.[0-9]+)*");

    public enum Kind {
        MISSING_MODULE,
        CONFLICT,
        UNMET_PREREQUISITE,
        SHADOWED_LIBRARY,
        LOAD_FAILED
    }

    /** For a shadowed library, the modules are the one whose file is found, and then the one whose file is hidden. */
    public record Finding(Kind kind, Place place, String message, List<String> modules) {
        @Override
        public String toString() {
            return place + ": " + message;
        }
    }

    public record Report(ModuleSystem system, List<String> loaded, List<Finding> findings, List<String> warnings) {}

    private record Owner(String module, int order, Place place) {}

    private final ModuleSystem system;
    private final Path home;
    private final PlainPaths paths;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Owner> owners = new HashMap<>();
    private final Set<Finding> findings = new LinkedHashSet<>();
    private int steps;

    private ModuleCheck(ModuleSystem system, List<Path> folders, Path home) throws IOException {
        this.system = system;
        this.home = home;
        paths = new PlainPaths(home);
        List<String> modulePath = new ArrayList<>();
        for (Path folder : folders) {
            modulePath.add(paths.to(folder).toString());
        }
        // Loading a prerequisite by itself would hide that the script does not.
        environment.putAll(Map.of(
                "MODULEPATH",
                String.join(":", modulePath),
                "HOME",
                home.toString(),
                "PATH",
                Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"),
                "LANG",
                "C",
                "MODULES_AUTO_HANDLING",
                "0",
                "MODULES_COLOR",
                "never",
                "LMOD_COLORIZE",
                "no",
                "LMOD_IGNORE_CACHE",
                "1",
                "LMOD_PAGER",
                "none",
                "LMOD_TERM_WIDTH",
                "1000"));
    }

    /** The module path is folders joined by colons. */
    public static Report run(SourceFile script, String modulePath, ModuleSystem system) {
        List<Path> folders = Stream.of(modulePath.split(":", -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).toAbsolutePath().normalize())
                .toList();
        folders.stream()
                .filter(folder -> !Files.isDirectory(folder))
                .findFirst()
                .ifPresent(folder -> {
                    throw new Place(folder.toString(), 0).error("no such folder of modules");
                });
        List<String> warnings = new ArrayList<>();
        List<ModuleLines.Step> all = ModuleLines.of(script, warnings::add);
        try (Cleanup<Path> home =
                Cleanup.of(() -> Files.createTempDirectory("placewright-modules"), ModuleCheck::delete)) {
            ModuleCheck check = new ModuleCheck(system, folders, home.subject());
            boolean changed = false;
            for (ModuleLines.Step step : all) {
                if (!step.verb().isEmpty()) {
                    check.runStep(step);
                } else if (changed) {
                    check.findShadows();
                }
                changed = !step.verb().isEmpty();
            }
            check.findShadows();
            return new Report(system, check.list("LOADEDMODULES"), List.copyOf(check.findings), warnings);
        } catch (IOException e) {
            throw InputError.of(script.path(), e);
        }
    }

    /** Links are not followed. */
    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw InputError.of(folder, e);
        }
    }

    private void runStep(ModuleLines.Step step) {
        List<String> loadedBefore = list("LOADEDMODULES");
        List<String> foldersBefore = list("LD_LIBRARY_PATH");
        Stream<String> arguments = step.arguments().stream()
                .map(argument -> step.verb().endsWith("use")
                        ? Path.of(step.place().file())
                                .toAbsolutePath()
                                .resolveSibling(argument)
                                .toString()
                        : argument);
        Program.Result result = Program.run(
                Stream.concat(Stream.of(system.require().toString(), "python", step.verb()), arguments)
                        .toList(),
                environment,
                home,
                TIMEOUT);
        if (result.exit() != 0 || result.out().contains("_mlstatus = False")) {
            findings.add(failure(step, result.err()));
            return;
        }
        CHANGE.matcher(result.out()).results().forEach(change -> {
            if (change.group(1) != null || change.group(4) == null) {
                environment.remove(change.group(2));
            } else {
                environment.put(change.group(2), change.group(4).replaceAll("\\\\([\\\\\"'])", "$1"));
            }
        });
        List<String> arrived = list("LOADEDMODULES").stream()
                .filter(module -> !loadedBefore.contains(module))
                .toList();
        Owner owner = new Owner(
                arrived.isEmpty() ? String.join(" ", step.arguments()) : arrived.get(arrived.size() - 1),
                ++steps,
                step.place());
        list("LD_LIBRARY_PATH").stream()
                .filter(folder -> !foldersBefore.contains(folder))
                .forEach(folder -> owners.put(folder, owner));
    }

    private Finding failure(ModuleLines.Step step, String errorText) {
        String said = errorText
                .replaceAll("\\s+", " ")
                .replaceFirst(".*?(following error:|ERROR:) ?", "")
                .replaceFirst(" ?(While processing|Please check|It is also possible|Try:|HINT:|Use \").*", "")
                .strip();
        Kind kind = errorText.matches("(?is).*(without these module|prereq|at least one of these).*")
                ? Kind.UNMET_PREREQUISITE
                : errorText.matches("(?is).*(conflict|because these module\\(s\\) are loaded|only have one).*")
                        ? Kind.CONFLICT
                        : errorText.matches("(?is).*(unable to locate|are unknown|cannot be loaded as requested).*")
                                ? Kind.MISSING_MODULE
                                : Kind.LOAD_FAILED;
        Matcher hint = Pattern.compile("HINT: ([^\\n]*)").matcher(errorText);
        String module = step.arguments().isEmpty()
                ? step.verb()
                : step.arguments().get(step.arguments().size() - 1);
        String words = switch (kind) {
            case MISSING_MODULE -> "a module is missing";
            case CONFLICT -> "there is a conflict";
            case UNMET_PREREQUISITE -> "a prerequisite is not loaded";
            case SHADOWED_LIBRARY, LOAD_FAILED -> "it fails";
        };
        return new Finding(
                kind,
                step.place(),
                step + ": " + words + ": " + paths.restore(said) + (hint.find() ? " " + hint.group(1) : ""),
                List.of(module));
    }

    /** The loader takes the first file of a name on the path. */
    private void findShadows() {
        Map<String, String> firstFolder = new HashMap<>();
        for (String folder : list("LD_LIBRARY_PATH")) {
            Owner hidden = owners.get(folder);
            for (String name : Stream.of(Objects.requireNonNullElse(new File(folder).list(), new String[0]))
                    .filter(LIBRARY.asMatchPredicate())
                    .sorted()
                    .toList()) {
                String first =
                        Files.isRegularFile(Path.of(folder, name)) ? firstFolder.putIfAbsent(name, folder) : null;
                Owner found = first == null ? null : owners.get(first);
                if (first != null
                        && found != null
                        && hidden != null
                        && found.order() > hidden.order()
                        && differ(Path.of(first, name), Path.of(folder, name))) {
                    findings.add(new Finding(
                            Kind.SHADOWED_LIBRARY,
                            found.place(),
                            name + " of module " + found.module() + " shadows a different one of module "
                                    + hidden.module() + paths.restore(" (" + first + " comes before " + folder + ")"),
                            List.of(found.module(), hidden.module())));
                }
            }
        }
    }

    private static boolean differ(Path one, Path other) {
        try {
            return Files.mismatch(one, other) >= 0;
        } catch (IOException unreadable) {
            return true;
        }
    }

    private List<String> list(String variable) {
        return Stream.of(environment.getOrDefault(variable, "").split(":", -1))
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
