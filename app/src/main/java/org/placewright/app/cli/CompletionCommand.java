package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.edit.EditCommand;
import org.placewright.model.text.Words;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Print the script that makes Tab complete commands in bash and zsh.",
        footer = {"Example:", "  source <(placewright completion)"})
final class CompletionCommand extends BaseCommand {
    /** Many of these are declared as text, since they may also name a sample. */
    private static final Set<String> FILES = Set.of("CLUSTER", "WORKSPACE", "FILE", "TRACE", "SCRIPT", "OPS", "DIR");

    /** One script serves both, but people are used to naming theirs. */
    enum Shell {
        BASH,
        ZSH
    }

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; the script is the same.")
    Shell shell = Shell.BASH;

    @Override
    public Integer call() {
        CommandSpec root = spec.root();
        print(AutoComplete.bash(root.name(), new CommandLine(outline(root))));
        return ExitCode.DONE;
    }

    /** A copy of a command with the words that it accepts. picocli would offer constants as Java spells them. */
    private static CommandSpec outline(CommandSpec command) {
        CommandSpec outline = CommandSpec.create().name(command.name());
        for (OptionSpec option : command.options()) {
            // The script keeps an option's words in a variable named after its label, so no two may share one.
            OptionSpec.Builder copy = OptionSpec.builder(option.names())
                    .paramLabel(option.longestName().replace('-', '_'))
                    .negatable(option.negatable())
                    .type(option.arity().max() == 0 ? boolean.class : String.class);
            Class<?> type = option.auxiliaryTypes()[0];
            if (type.isEnum()) {
                copy.completionCandidates(Stream.of(type.getEnumConstants())
                        .map(constant -> Words.of((Enum<?>) constant))
                        .toList());
            } else if (option.completionCandidates() != null) {
                copy.completionCandidates(option.completionCandidates());
            } else if (type == Path.class || FILES.contains(option.paramLabel())) {
                copy.type(Path.class);
            }
            outline.addOption(copy.build());
        }
        for (PositionalParamSpec operand : command.positionalParameters()) {
            PositionalParamSpec.Builder copy =
                    PositionalParamSpec.builder().index(operand.index()).paramLabel(operand.paramLabel());
            if (command.userObject() instanceof EditCommand edit
                    && operand.paramLabel().equals("ACTION")) {
                copy.completionCandidates(edit.actions());
            } else if (command.userObject() instanceof HelpCommand) {
                copy.completionCandidates(Cli.commandNames());
            } else if (FILES.contains(operand.paramLabel())) {
                copy.type(Path.class);
            }
            outline.addPositional(copy.build());
        }
        command.subcommands().forEach((name, inner) -> outline.addSubcommand(name, outline(inner.getCommandSpec())));
        return outline;
    }
}
