package org.placewright.app.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Parses the arguments, runs a command, and turns every failure into a message and an exit code. */
public final class Cli {
    static final int DONE = 0;
    static final int NO = 1;
    static final int BAD_INPUT = 2;

    private static final List<Class<?>> COMMANDS = List.of(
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
            ModulesCommand.class);

    private Cli() {}

    public static int run(PrintWriter out, PrintWriter err, Consumer<Optional<Location>> console, String... arguments) {
        CommandLine root = new CommandLine(new RootCommand(console));
        // Building a command's model takes time, so only the one that is asked for is built.
        List<Class<?>> wanted = COMMANDS.stream()
                .filter(type -> arguments.length > 0 && name(type).equals(arguments[0]))
                .toList();
        (wanted.isEmpty() ? COMMANDS : wanted).forEach(type -> root.addSubcommand(new CommandLine(type)));
        Converters.register(root);
        root.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(110);
        root.setParameterExceptionHandler((error, given) -> {
            err.println("error: " + error.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(error, err);
            err.println("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return BAD_INPUT;
        });
        root.setExecutionExceptionHandler((error, command, parsed) -> {
            if (error instanceof Refusal || error instanceof InvalidPathException) {
                err.println("error: " + error.getMessage());
            } else {
                err.println("error: Placewright itself failed; please report this:");
                error.printStackTrace(err);
            }
            return BAD_INPUT;
        });
        try {
            return root.execute(arguments);
        } catch (OutOfMemoryError error) {
            err.println("error: out of memory; give Java more with PLACEWRIGHT_JAVA_OPTIONS=-Xmx4g");
            return BAD_INPUT;
        } finally {
            out.flush();
            err.flush();
        }
    }

    public static List<String> commandNames() {
        return COMMANDS.stream().map(Cli::name).toList();
    }

    private static String name(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }
}
