package org.placewright.app;

import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.placewright.app.cli.Cli;

/** Does not extend JavaFX's application class, so that commands run without a display and never start the toolkit. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)));
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true);
        System.exit(run(out, err, arguments));
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        // Otherwise picocli looks for Groovy, and so opens every jar.
        System.setProperty("picocli.disable.closures", "true");
        return Cli.run(out, err, location -> Desktop.open(location), arguments);
    }
}
