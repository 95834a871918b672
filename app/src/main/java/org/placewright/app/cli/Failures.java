package org.placewright.app.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Turns a failure into a message and an exit code. */
final class Failures implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(ParameterException error, String[] arguments) {
        PrintWriter err = error.getCommandLine().getErr();
        // A mistyped command is taken for the console's CLUSTER, so picocli would blame the word after it.
        String hint = error.getCommandLine().getParent() == null
                        && arguments.length > 0
                        && !Cli.commandNames().contains(arguments[0])
                ? Names.hint(arguments[0], Cli.commandNames())
                : "";
        if (hint.isEmpty() || arguments[0].startsWith("-")) {
            err.println("error: " + error.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(error, err);
        } else {
            err.println("error: there is no command " + Words.quote(arguments[0]) + hint);
        }
        err.println("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.BAD_INPUT;
    }

    @Override
    public int handleExecutionException(Exception error, CommandLine command, ParseResult parsed) {
        PrintWriter err = command.getErr();
        if (error instanceof Refusal || error instanceof InvalidPathException) {
            err.println("error: " + error.getMessage());
        } else {
            err.println("error: Placewright itself failed; please report this:");
            error.printStackTrace(err);
        }
        return ExitCode.BAD_INPUT;
    }
}
