package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** With the real Lmod and the real Environment Modules. */
@ParameterizedClass
@ValueSource(strings = {"lmod", "environment-modules"})
class ModulesTest {
    private final String system;

    @TempDir
    Path folder;

    ModulesTest(String system) {
        this.system = system;
    }

    @BeforeEach
    void needsTheSystem() {
        Prerequisites.program(system.equals("lmod") ? "/usr/share/lmod/lmod/libexec/lmod" : "modulecmd");
    }

    private Outcome check(Object modulePath, Path script) {
        return Outcome.of("modules", "check", "--system", system, "--modulepath", modulePath, script);
    }

    @Test
    void anOlderLibraryThatComesFirstIsCaught() throws IOException {
        Path modules = Prerequisites.CHECKOUT.resolve("sample-clusters/fat-tree/modulefiles");
        Outcome outcome = check(modules, CliWorkspace.script("fat-tree", "mkl.sh"));
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.out()).contains("mkl.sh:6: libmkl_core.so of module python/3.6", "of module intel/19.0");
        assertThat(check(
                                modules,
                                Files.writeString(
                                        folder.resolve("job"), "module load intel\nmodule swap intel python\n./run\n"))
                        .exit())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"new user", "Ann's (copy)", "a;b $HOME [1] {x}"})
    void theNameOfTheFolderMakesNoDifference(String name) throws IOException {
        Path copy = Folders.copy(Prerequisites.CHECKOUT.resolve("sample-clusters/fat-tree"), folder.resolve(name));
        Path modules = copy.resolve("modulefiles");
        Path broken = Files.writeString(modules.resolve("intel/1"), "#%Module\nno-such-command\n");

        assertThat(check(modules, CliWorkspace.script("fat-tree", "mkl.sh")).out())
                .contains("[shadowed-library]", copy.resolve("software/python-3.6/lib") + " comes before", "1 finding");
        assertThat(check(modules, Files.writeString(folder.resolve("job"), "module load intel/1\n"))
                        .out())
                .contains("[load-failed]", broken.toString());
        assertThat(broken).exists();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "module load nothing|missing-module",
                "module load gcc clang|conflict",
                "ml mpi|unmet-prerequisite",
                "module load gcc && module load mpi|",
                "module load gcc copy|"
            })
    void eachKindOfFindingAndNothingElseRuns(String line, String kind) throws IOException {
        for (Map.Entry<String, String> module : Map.of(
                        "gcc", "", "copy", "", "clang", "conflict gcc", "mpi", "prereq gcc")
                .entrySet()) {
            Path libraries = Files.createDirectories(folder.resolve("lib").resolve(module.getKey()));
            Files.writeString(libraries.resolve("libsame.so.1"), "the same everywhere");
            Files.writeString(
                    Files.createDirectories(folder.resolve("modules").resolve(module.getKey()))
                            .resolve("1"),
                    "#%Module\n" + module.getValue() + "\nprepend-path LD_LIBRARY_PATH " + libraries + "\n");
        }
        Path trace = folder.resolve("ran");
        Outcome outcome = check(
                folder.resolve("modules"),
                Files.writeString(
                        folder.resolve("job"), "touch %1$s\nmodule load $(touch %1$s)\n%2$s\n".formatted(trace, line)));
        assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isEqualTo(kind == null ? 0 : 1);
        assertThat(outcome.out()).contains(kind == null ? "No findings" : "[" + kind + "]");
        assertThat(trace).doesNotExist();
    }
}
