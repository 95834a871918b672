package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.placewright.app.cli.Cli;

/** What one command printed, and how it ended. */
public record Outcome(int exit, String out, String err) {
    public static Outcome of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Cli.run(
                new PrintWriter(out),
                new PrintWriter(err),
                location -> {
                    throw new AssertionError("opened the console");
                },
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(exit, out.toString(), err.toString());
    }

    /** Runs a command that must succeed. */
    public static Outcome done(Object... arguments) {
        Outcome outcome = of(arguments);
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return outcome;
    }

    public static Path imported(Path folder, Object source) {
        Path cluster = folder.resolve("site.yaml");
        done("import", source, "-o", cluster);
        return cluster;
    }

    public static JsonNode parse(String json) {
        try {
            return new ObjectMapper().readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode json() {
        return parse(out);
    }
}
