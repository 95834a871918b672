package org.placewright.app.cli;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;

/** Standard output that turns a failure to write into an error, where a PrintWriter alone would keep silent. */
public final class CheckedOutput extends Writer {
    private final Writer out;
    private @Nullable IOException failure;

    private CheckedOutput(Writer out) {
        this.out = out;
    }

    /** Returns the command's exit code, unless its result could not be written. */
    public static int run(Writer out, PrintWriter err, ToIntFunction<PrintWriter> command) {
        CheckedOutput checked = new CheckedOutput(out);
        PrintWriter results = new PrintWriter(new BufferedWriter(checked));
        int exit = command.applyAsInt(results);
        results.flush();
        if (checked.failure == null) {
            return exit;
        }
        String cause = String.valueOf(checked.failure.getMessage());
        // A reader such as head has stopped on purpose.
        if (!cause.equals("Broken pipe")) {
            err.println("error: the result could not be written to standard output: " + cause
                    + "; any change that the command made stands");
            err.flush();
        }
        return ExitCode.BAD_INPUT;
    }

    @Override
    public void write(char[] text, int offset, int length) {
        try {
            if (failure == null) {
                out.write(text, offset, length);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** A failure is passed on here, so that a command with much to print can ask {@code checkError} and stop. */
    @Override
    public void flush() throws IOException {
        try {
            if (failure == null) {
                out.flush();
            }
        } catch (IOException e) {
            failure = e;
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
