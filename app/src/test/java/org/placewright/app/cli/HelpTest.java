package org.placewright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.cli.edit.EditCommand;
import org.placewright.app.support.Outcome;
import picocli.CommandLine;

/** Every command's help has examples, and they are true. */
class HelpTest {
    private static final Pattern EXAMPLE = Pattern.compile("placewright ((?:'[^']*'|[^'&>)])*)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    static Stream<String> commands() {
        return withInner(Cli.parser(location -> {}, "--help"))
                .map(command -> command.getCommandSpec().qualifiedName());
    }

    static Stream<CommandLine> withInner(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::withInner));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpHasAnExampleAndEachParses(String command) {
        String help = Outcome.done((Object[]) words(command.substring("placewright".length()) + " --help"))
                .out();
        assertThat(help).contains("Example");
        List<String> lines =
                help.substring(help.indexOf("Example")).lines().skip(1).toList();
        assertThat(lines).as("examples, none of them wrapped").allMatch(line -> line.matches(" {2}\\S.*"));
        assertThat(lines).anyMatch(line -> line.contains(command));
        lines.stream().flatMap(line -> EXAMPLE.matcher(line).results()).forEach(example -> {
            String[] arguments = words(example.group(1));
            List<CommandLine> parsed =
                    Cli.parser(location -> {}, arguments).parseArgs(arguments).asCommandLineList();
            if (parsed.get(parsed.size() - 1).getCommand() instanceof EditCommand edit) {
                assertThat(edit.actions()).contains(edit.action);
            }
        });
    }

    @Test
    void helpIsAlsoACommand() {
        assertThat(Outcome.done("help")).isEqualTo(Outcome.done("--help"));
        assertThat(Outcome.done("help", "generate", "torus")).isEqualTo(Outcome.done("generate", "torus", "--help"));
        Outcome mistyped = Outcome.of("help", "improt");
        assertThat(mistyped.exit()).isEqualTo(2);
        assertThat(mistyped.err()).contains("there is no command 'improt'", "import");
    }

    @Test
    void aMistypedCommandIsNamedAndNotItsOperand() {
        assertThat(Outcome.of("descrbe", "cube-16").err())
                .contains("there is no command 'descrbe'; did you mean 'describe'?");
    }

    private static String[] words(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
                .toArray(String[]::new);
    }
}
