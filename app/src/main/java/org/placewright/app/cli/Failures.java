package org.placewright.app.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import org.placewright.model.cluster.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Turns a failure into a message and an exit code. */
final class Failures implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(ParameterException error, String[] arguments) {
        PrintWriter err = error.getCommandLine().getErr();
        err.println("error: " + error.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(error, err);
        err.println("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return Cli.BAD_INPUT;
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
        return Cli.BAD_INPUT;
    }
}
