package org.placewright.app.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.edit.BlocksCommand;
import org.placewright.app.cli.edit.ClusterCommand;
import org.placewright.app.cli.edit.DeriveCommand;
import org.placewright.app.cli.edit.HistoryCommands;
import org.placewright.app.cli.edit.LinkCommand;
import org.placewright.app.cli.edit.NodeCommand;
import org.placewright.app.cli.edit.NodeTypeCommand;
import org.placewright.app.cli.edit.PolicyCommand;
import org.placewright.app.cli.edit.QueueCommand;
import org.placewright.app.cli.edit.RackCommand;
import org.placewright.app.cli.edit.SetsCommand;
import org.placewright.app.cli.edit.SwitchCommand;
import org.placewright.app.cli.edit.TagCommand;
import org.placewright.app.cli.exchange.ExportCommand;
import org.placewright.app.cli.exchange.GenerateCommand;
import org.placewright.app.cli.exchange.ImportCommand;
import org.placewright.app.cli.inspect.CheckCommand;
import org.placewright.app.cli.inspect.DescribeCommand;
import org.placewright.app.cli.inspect.DiffCommand;
import org.placewright.app.cli.inspect.NodesCommand;
import org.placewright.app.cli.inspect.OrderCommand;
import org.placewright.app.cli.inspect.RouteCommand;
import org.placewright.app.cli.inspect.TrafficCommand;
import org.placewright.app.cli.jobs.ExplainCommand;
import org.placewright.app.cli.jobs.FeedCommand;
import org.placewright.app.cli.jobs.HealthCommands;
import org.placewright.app.cli.jobs.JobCommands;
import org.placewright.app.cli.jobs.JobsCommand;
import org.placewright.app.cli.jobs.ModulesCommand;
import org.placewright.app.cli.jobs.ReserveCommand;
import org.placewright.app.cli.jobs.StatusCommand;
import org.placewright.app.cli.jobs.SubmitCommand;
import org.placewright.app.cli.live.CaptureCommand;
import org.placewright.app.cli.live.ChangesCommand;
import org.placewright.app.cli.live.LiveCommand;
import org.placewright.app.cli.live.RecordCommand;
import org.placewright.app.cli.plan.ApplyCommand;
import org.placewright.app.cli.plan.PlanCommand;
import org.placewright.app.cli.plan.RollbackCommand;
import org.placewright.app.cli.replay.AuditCommand;
import org.placewright.app.cli.replay.CompareCommand;
import org.placewright.app.cli.replay.PlaceCommand;
import org.placewright.app.cli.replay.SimulateCommand;
import org.placewright.app.cli.replay.TuneCommand;
import org.placewright.app.cli.replay.WorkloadCommand;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Parses the arguments, and runs a command. */
public final class Cli {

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
            PolicyCommand.class,
            NodeCommand.class,
            NodeTypeCommand.class,
            SwitchCommand.class,
            LinkCommand.class,
            DeriveCommand.class,
            SetsCommand.class,
            BlocksCommand.class,
            RackCommand.class,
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
            AuditCommand.class,
            TuneCommand.class,
            WorkloadCommand.class,
            ExplainCommand.class,
            SubmitCommand.class,
            JobsCommand.class,
            StatusCommand.class,
            FeedCommand.class,
            CaptureCommand.class,
            LiveCommand.class,
            RecordCommand.class,
            ChangesCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            RollbackCommand.class,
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

    private Cli() {}

    public static int run(PrintWriter out, PrintWriter err, Consumer<Optional<Location>> console, String... arguments) {
        try {
            for (String argument : arguments) {
                // Java has put this in place of the bytes that the locale could not read.
                if (argument.indexOf('\uFFFD') >= 0) {
                    err.println("error: cannot read the argument " + Words.quote(argument)
                            + "; give it in UTF-8, with LC_ALL set to a UTF-8 locale that 'locale -a' lists");
                    return ExitCode.BAD_INPUT;
                }
            }
            return parser(console, arguments).setOut(out).setErr(err).execute(arguments);
        } catch (OutOfMemoryError error) {
            err.println("error: out of memory; give Java more with PLACEWRIGHT_JAVA_OPTIONS=-Xmx4g");
            return ExitCode.BAD_INPUT;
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
        Failures failures = new Failures();
        return root.setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(110)
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    /** picocli reads every option of each command that it is given, so it gets the others only where it may list or suggest them. */
    private static List<Class<?>> needed(String[] arguments) {
        return COMMANDS.stream()
                .filter(command -> arguments.length > 0 && name(command).equals(arguments[0]))
                .filter(command -> command != HelpCommand.class && command != CompletionCommand.class)
                .findFirst()
                .map(List::<Class<?>>of)
                .orElse(COMMANDS);
    }

    public static List<String> commandNames() {
        return COMMANDS.stream().map(Cli::name).toList();
    }

    private static String name(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }
}
