package org.placewright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The manual's list of commands is made of their own help. */
class CommandReferenceTest {
    private static final Path CHECKED_IN = Prerequisites.CHECKOUT.resolve("docs/reference/commands.md");
    private static final Path GENERATED = Path.of("target/commands.md");

    @Test
    void theReferenceIsTheCommandsOwnHelp() throws IOException {
        List<CommandSpec> commands = HelpTest.withInner(Cli.parser(location -> {}, "--help"))
                .skip(1)
                .map(CommandLine::getCommandSpec)
                .toList();
        String fresh = """
   # All commands

   This page is what `placewright COMMAND --help` prints for each command. [The command line](command-line.md) has what holds
   for all of them.

   | Command | Does |
   | --- | --- |
   """
                + commands.stream()
                        .map(command -> "| [`%s`](#%s) | %s |\n"
                                .formatted(
                                        name(command),
                                        name(command).replace(' ', '-'),
                                        command.usageMessage().description()[0].replace("|", "\\|")))
                        .collect(Collectors.joining())
                + commands.stream()
                        .map(command -> "\n## " + name(command) + "\n\n```\n"
                                + Outcome.done((Object[]) (name(command) + " --help").split(" ", -1))
                                        .out()
                                        .replaceAll("(?m) +$", "")
                                + "```\n")
                        .collect(Collectors.joining());
        Files.writeString(GENERATED, fresh);
        assertThat(Files.readString(CHECKED_IN))
                .withFailMessage("The reference is stale. To regenerate it: cp app/%s docs/reference/", GENERATED)
                .isEqualTo(fresh);
    }

    private static String name(CommandSpec command) {
        return command.qualifiedName().substring("placewright ".length());
    }
}
