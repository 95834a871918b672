package org.placewright.app;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.placewright.app.cli.CheckedOutput;
import org.placewright.app.cli.Cli;

/** Does not extend JavaFX's application class, so that commands run without a display and never start the toolkit. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // System.out would swallow a failure to write.
        Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true);
        System.exit(run(out, err, arguments));
    }

    static int run(Writer out, PrintWriter err, String... arguments) {
        return CheckedOutput.run(out, err, results -> Cli.run(results, err, Desktop::open, arguments));
    }
}
