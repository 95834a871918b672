package org.placewright.app;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.placewright.app.cli.Cli;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;
import org.placewright.views.shell.ConsolePreferences;
import org.placewright.views.shell.ConsoleWindow;

/** Starts the console, or says what is missing for it. Only this class touches JavaFX, and only when asked. */
final class Desktop {

    /** Held, since loggers are collected otherwise. */
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    private Desktop() {}

    private static String withoutAWindow() {
        return "\nEvery command works without one: " + String.join(", ", Cli.commandNames())
                + ". See 'placewright --help'.";
    }

    /** Returns when the window is closed. */
    static void open(Optional<Location> location) {
        boolean needsX11 = System.getProperty("os.name").contains("Linux");
        if (needsX11 && Objects.requireNonNullElse(System.getenv("DISPLAY"), "").isBlank()) {
            throw new Refusal(
                    "the console needs a display, and DISPLAY is not set; log in with 'ssh -X', or use a VNC desktop."
                            + withoutAWindow());
        }
        // JavaFX works on the class path, but logs that it is unsupported there.
        TOOLKIT_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));

        CompletableFuture<ConsoleWindow> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> show(location, closed));
        } catch (RuntimeException | LinkageError failure) {
            throw new Refusal(whatIsMissing(failure) + withoutAWindow(), failure);
        }
        try {
            closed.get().shutDown();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof LinkageError missing) {
                throw new Refusal(whatIsMissing(missing) + withoutAWindow(), missing);
            }
            throw new IllegalStateException(failure);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private static void show(Optional<Location> location, CompletableFuture<ConsoleWindow> closed) {
        try {
            Stage stage = new Stage();
            ConsoleWindow window = new ConsoleWindow(stage, ConsolePreferences.ofUser(), location);
            Thread.setDefaultUncaughtExceptionHandler(window.newErrorHandler());
            stage.setOnHidden(event -> closed.complete(window));

            stage.show();
        } catch (RuntimeException | LinkageError failure) {
            closed.completeExceptionally(failure);
        }
    }

    static String whatIsMissing(Throwable failure) {
        String causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Throwable::toString)
                .collect(Collectors.joining(" "));
        if (causes.contains("DISPLAY")) {
            return "the console cannot open the display " + System.getenv("DISPLAY")
                    + "; check that its X server runs and lets you in.";
        }
        if (causes.toLowerCase(Locale.ROOT).matches("(?s).*(gtk|glass|libx).*")) {
            return "the console needs GTK 3, which could not be loaded (Debian: apt install libgtk-3-0 libxtst6 libxxf86vm1).";
        }
        return "the console needs GTK 3, pango and a font (Debian: apt install libgtk-3-0 fonts-dejavu-core), and failed with "
                + failure + ".";
    }
}
