package org.placewright.app.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.model.cluster.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Parses the arguments, and runs a command. */
public final class Cli {
    static final int DONE = 0;
    static final int NO = 1;
    static final int BAD_INPUT = 2;

    private Cli() {}

    /** Not a constant, so that the console starts without loading any. */
    private static List<Class<?>> commands() {
        return List.of(
                ImportCommand.class,
                GenerateCommand.class,
                DescribeCommand.class,
                NodesCommand.class,
                CheckCommand.class,
                DiffCommand.class,
                ExportCommand.class,
                ClusterCommand.class,
                TagCommand.class,
                QueueCommand.class,
                NodeCommand.class,
                SwitchCommand.class,
                LinkCommand.class,
                DeriveCommand.class,
                SetsCommand.class,
                TrafficCommand.class,
                RouteCommand.class,
                OrderCommand.class,
                HistoryCommands.Undo.class,
                HistoryCommands.Redo.class,
                HistoryCommands.History.class,
                HistoryCommands.Restore.class,
                PlaceCommand.class,
                SimulateCommand.class,
                CompareCommand.class,
                WorkloadCommand.class,
                ExplainCommand.class,
                SubmitCommand.class,
                JobsCommand.class,
                StatusCommand.class,
                FeedCommand.class,
                CaptureCommand.class,
                LiveCommand.class,
                JobCommands.Cancel.class,
                JobCommands.Hold.class,
                JobCommands.Release.class,
                JobCommands.Advance.class,
                ReserveCommand.class,
                HealthCommands.Drain.class,
                HealthCommands.Fail.class,
                HealthCommands.Resume.class,
                HealthCommands.Report.class,
                ModulesCommand.class,
                CompletionCommand.class,
                HelpCommand.class);
    }

    public static int run(PrintWriter out, PrintWriter err, Consumer<Optional<Location>> console, String... arguments) {
        try {
            for (String argument : arguments) {
                // Java has put this in place of the bytes that the locale could not read.
                if (argument.indexOf('\uFFFD') >= 0) {
                    err.println("error: cannot read the argument " + Words.quote(argument)
                            + "; give it in UTF-8, with LC_ALL set to a UTF-8 locale that 'locale -a' lists");
                    return BAD_INPUT;
                }
            }
            // The parser takes a tenth of the console's start to build, and a lone cluster needs none.
            return arguments.length == 1 && Location.isEvident(arguments[0])
                    ? Failures.reporting(err, () -> console.accept(Optional.of(Location.of(arguments[0]))))
                    : parser(console, arguments).setOut(out).setErr(err).execute(arguments);
        } catch (OutOfMemoryError error) {
            err.println("error: out of memory; give Java more with PLACEWRIGHT_JAVA_OPTIONS=-Xmx4g");
            return BAD_INPUT;
        } finally {
            out.flush();
            err.flush();
        }
    }

    static CommandLine parser(Consumer<Optional<Location>> console, String... arguments) {
        CommandLine root = new CommandLine(new RootCommand(console));
        for (Class<?> command : needed(arguments)) {
            root.addSubcommand(new CommandLine(command));
        }
        Converters.register(root);
        root.getCommandSpec().preprocessor(new MissingValues());
        // A class and not lambdas: one for an interface of picocli keeps that interface out of the class-data archive.
        Failures failures = new Failures();
        return root.setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(110)
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    /** Building a command's model takes time, so all are built only where they may be listed or suggested. */
    private static List<Class<?>> needed(String[] arguments) {
        if (arguments.length == 0 || arguments[0].equals("--version")) {
            return List.of();
        }
        for (Class<?> command : commands()) {
            if (name(command).equals(arguments[0])) {
                return command == HelpCommand.class || command == CompletionCommand.class
                        ? commands()
                        : List.of(command);
            }
        }
        return arguments.length == 1 && !arguments[0].startsWith("-") ? List.of() : commands();
    }

    public static List<String> commandNames() {
        return commands().stream().map(Cli::name).toList();
    }

    private static String name(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }
}
