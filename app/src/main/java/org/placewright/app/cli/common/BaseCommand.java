package org.placewright.app.cli.common;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has: help, and its two output streams. */
@Command(
        sortOptions = false,
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        commandListHeading = "%nCommands:%n",
        footerHeading = "%n")
public abstract class BaseCommand implements Callable<Integer> {
    public static final String CLUSTER_HELP = "A cluster file (.yaml, .json), a workspace (.db) or a sample's name.";

    public static final String WORKSPACE_HELP = "A .db file, or a cluster file that the console has opened.";

    public static final String FORCE_HELP =
            "Also replace a file that Placewright did not write, or that was changed since.";
    public static final String TRACE_HELP = "SWF, sacct's output, a PBS or Torque accounting log, or a sample's name.";

    @Spec
    public CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 99,
            description = "Show this help.")
    protected boolean help;

    protected void print(String line) {
        spec.commandLine().getOut().print(line + "\n");
    }

    protected void printJson(Doc value) {
        spec.commandLine().getOut().print(JsonWriter.pretty(value));
    }

    /** Columns as wide as their widest cell. */
    protected void printTable(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        rows.forEach(row -> print(IntStream.range(0, row.size())
                .mapToObj(column -> row.get(column)
                        + " ".repeat(widths[column] - row.get(column).length()))
                .collect(Collectors.joining("  "))
                .stripTrailing()));
    }

    protected void tell(String message) {
        spec.commandLine().getErr().println(message);
    }

    /** From Java 22 on there may be a console without a terminal, which costs no more than a stray line of progress. */
    @SuppressWarnings("SystemConsoleNull")
    protected static boolean hasTerminal() {
        return System.console() != null;
    }

    /** On a terminal, a line that counts up and then goes. */
    protected Progress progress(String doing) {
        AtomicInteger shown = new AtomicInteger(-1);
        return !hasTerminal()
                ? Progress.NONE
                : share -> {
                    int percent = (int) (100 * share);
                    if (shown.getAndSet(percent) != percent) {
                        String line = doing + ": " + percent + "% (Ctrl-C cancels)";
                        spec.commandLine().getErr().print("\r" + (share < 1 ? line : " ".repeat(line.length()) + "\r"));
                        spec.commandLine().getErr().flush();
                    }
                };
    }

    /** Every skipped line, where a message gives only the first few. */
    protected static Doc skippedLines(SkippedLines skips) {
        return Doc.list(skips.lines().entrySet().stream()
                .map(cause -> Doc.mapping()
                        .put("reason", cause.getKey().why())
                        .put("lines", Doc.list(cause.getValue().stream().mapToObj(Doc::of)))));
    }

    protected void warn(String message) {
        tell("warning: " + message);
    }

    protected void note(String message) {
        tell("note: " + message);
    }

    /** How this command writes the files that the user names. The inputs are its other operands. */
    protected Outputs outputs(boolean force, String... inputs) {
        return new Outputs(
                force,
                "add --force to replace it",
                Stream.of(inputs).map(Path::of).toList(),
                this::note);
    }

    protected static Workspace openWorkspace(String reference) {
        Location location = Location.of(reference);
        if (location instanceof Location.OfSample sample) {
            throw sample.readOnly();
        }
        return Workspace.open(location.workspace()
                .orElseThrow(() -> new Refusal(reference
                        + " is a cluster file, which holds no jobs or history; make a workspace with: placewright import "
                        + reference + " -o NAME.db")));
    }
}
