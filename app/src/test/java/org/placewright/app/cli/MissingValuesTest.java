package org.placewright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class MissingValuesTest {
    @TempDir
    Path folder;

    private static Stream<CommandLine> withInner(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(MissingValuesTest::withInner));
    }

    @Test
    void noOptionOfAnyCommandTakesAnotherForItsValue() {
        CommandLine root = Cli.parser(location -> {}, "--help");
        List<String> tried = new ArrayList<>();
        withInner(root).skip(1).map(CommandLine::getCommandSpec).forEach(command -> {
            String path = command.qualifiedName().substring("placewright ".length());
            command.optionsMap().forEach((name, option) -> {
                for (int given = 0; given < option.arity().min(); given++) {
                    for (OptionSpec next : command.options()) {
                        for (String word : next.names()) {
                            String line = path + " " + name + " x".repeat(given) + " " + word;
                            assertThatThrownBy(() -> root.parseArgs(line.split(" ", -1)), line)
                                    .hasMessageStartingWith(name + " needs ");
                            tried.add(line);
                        }
                    }
                }
            });
        });
        assertThat(tried).contains("submit --sbatch --dry-run", "fail --link x --dry-run", "live --reason --yes");
    }

    @ParameterizedTest
    @CsvSource({"--dry-run", "--dry-run=true", "--dryrun"})
    void aForgottenReasonFailsNoNode(String flag) {
        Path workspace = withRunningJob();
        Outcome outcome = Outcome.of("fail", workspace, "c1", "--reason", flag);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("--reason needs a value");
        assertThat(Outcome.done("jobs", workspace, "--all").out()).contains("running");
    }

    @Test
    void anEmptyValueAfterTheSignLeavesTheDryRunOne() {
        Path workspace = withRunningJob();
        Outcome.done("fail", workspace, "c1", "--reason=", "--dry-run");
        assertThat(Outcome.done("jobs", workspace, "--all").out()).contains("running");
    }

    @ParameterizedTest
    @CsvSource({"--sbatch;--hold", "--sbatch;-H -N1", "--qsub;-h -l select=1", "--qsub=-h"})
    void anotherProgramsOptionsAreStillAValue(String words) {
        Path workspace = withRunningJob();
        Outcome.done(Stream.concat(Stream.of("submit", workspace), Stream.of(words.split(";", -1)))
                .toArray());
        assertThat(Outcome.done("jobs", workspace).out()).contains("held");
    }

    private Path withRunningJob() {
        Path workspace = folder.resolve("w.db");
        Outcome.done("import", Cases.copy("dry-run-taken-for-value", folder).resolve("c.yaml"), "-o", workspace);
        Outcome.done("submit", workspace, "--sbatch", "-N2 -t 30 --no-requeue");
        return workspace;
    }
}
