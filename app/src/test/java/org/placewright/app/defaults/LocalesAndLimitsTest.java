package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Terminal;

/** The launcher, with a real Java. */
@EnabledOnOs(OS.LINUX)
class LocalesAndLimitsTest {
    private static final String NO_LOCALE = "unset LANG ${!LC_*}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"LC_ALL=C", "LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8", "LC_ALL=xx_XX.ISO-8859-1"})
    void textAndFileNamesArriveUnderTheCLocaleOrOneThatIsNotInstalled(String locale) throws Exception {
        Outcome outcome =
                Terminal.inCase("missing-locale-mangles-text", folder).done(NO_LOCALE + """
                mv c.yaml Süd.yaml
                %s placewright node Süd.yaml set c1 --attribute room=Süd
                mv Süd.yaml c.yaml; cat c.yaml
                """.formatted(locale));

        assertThat(outcome.out()).contains("room: Süd");
    }

    @Test
    void anArgumentThatCannotBeReadIsRefused() throws Exception {
        Terminal terminal = Terminal.inCase("missing-locale-mangles-text", folder);
        Outcome outcome = terminal.run(NO_LOCALE + "placewright node c.yaml set c1 --attribute $'room=S\\xfcd'");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("cannot read the argument");
        assertThat(terminal.lines("c.yaml")).noneMatch(line -> line.contains("room"));
    }

    @Test
    void theSchedulerGetsTheTextWholeAndTheUsersOwnEnvironment() throws Exception {
        Terminal terminal = Terminal.inCase("live-drain-overwrites-reason", folder);
        Outcome.done(
                "capture",
                terminal.folder().resolve("nodes.txt"),
                "-o",
                terminal.folder().resolve("w.db"));
        terminal.done(NO_LOCALE + """
                sed -i 's/{SITE:-local}/{LC_ALL-$LANG}/' bin/scontrol
                LANG=xx_XX.UTF-8 placewright live w.db drain c1 --reason Lüfter --from slurm --yes
                """);

        assertThat(terminal.lines("ran.log"))
                .containsExactly("xx_XX.UTF-8: scontrol update NodeName=c1 State=DRAIN Reason=Lüfter");
    }

    @Test
    void itRunsInTwoGigabytes() throws Exception {
        assertThat(Terminal.in(folder, folder)
                        .done("ulimit -v 2000000; placewright check cube-16")
                        .out())
                .isEqualTo("No problems found.\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ulimit -v 300000;",
                "ulimit -v 2000000; PLACEWRIGHT_JAVA_OPTIONS=-Xmx4g",
                "PLACEWRIGHT_JAVA_OPTIONS=-Xnonsense"
            })
    void aJavaThatCannotStartIsNotTheAnswerNo(String before) throws Exception {
        Outcome outcome = Terminal.in(folder, folder).run(before + " placewright check cube-16");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).startsWith("error: ").contains("ulimit");
    }
}
