package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** The script, sourced by real shells. */
class CompletionTest {
    @TempDir
    static Path folder;

    private static Map<String, String> environment;

    @BeforeAll
    static void writeScript() throws IOException {
        Path script = Files.writeString(
                folder.resolve("completion"), Outcome.done("completion").out());
        Files.createFile(folder.resolve("topology.conf"));
        environment = Map.of("SCRIPT", script.toString(), "ZDOTDIR", folder.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "desc, describe",
        "generate hy, hypercube",
        "export site.yaml --dry, --dry-run",
        "export site.yaml --to ht, htcondor",
        "place a b --placement fi, first-fit",
        "tag site.yaml me, merge",
        "help simu, simulate",
        "import slurm.conf topo, topology.conf",
        "import slurm.conf --into topo, topology.conf",
        "simulate site.yaml topo, topology.conf",
        "topo, topology.conf"
    })
    void bashCompletes(String typed, String offered) {
        String pressTab = """
                source "$SCRIPT"
                cd "${SCRIPT%/*}"
                COMP_LINE="placewright $0"
                COMP_WORDS=($COMP_LINE)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                registered=$(complete -p placewright)
                registered=${registered#*-F }
                ${registered%% *} 2>/dev/null
                echo ${COMPREPLY[*]}
                """;
        assertThat(Processes.output(environment, Prerequisites.program("bash"), "-c", pressTab, typed))
                .isEqualTo(offered + "\n");
    }

    @Test
    void zshRegistersIt() {
        String load = "autoload -U compinit && compinit -u && source $SCRIPT && echo $_comps[placewright]";
        assertThat(Processes.output(environment, Prerequisites.program("zsh"), "-fc", load))
                .contains("_complete_placewright")
                .hasLineCount(1);
    }
}
