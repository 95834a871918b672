package org.placewright.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "help",
        description = "Show a command's options and examples.",
        footer = {"Examples:", "  placewright help import", "  placewright help generate torus"})
final class HelpCommand extends BaseCommand {
    @Parameters(paramLabel = "COMMAND", description = "Without one, all commands are listed.")
    List<String> names = new ArrayList<>();

    @Override
    public Integer call() {
        CommandLine command = spec.root().commandLine();
        for (String name : names) {
            Map<String, CommandLine> known = command.getSubcommands();
            command = known.get(name);
            if (command == null) {
                throw new Refusal("there is no command " + Words.quote(name) + Names.hint(name, known.keySet()));
            }
        }
        command.usage(spec.commandLine().getOut());
        return ExitCode.DONE;
    }
}
