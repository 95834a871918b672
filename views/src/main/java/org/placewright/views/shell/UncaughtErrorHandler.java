package org.placewright.views.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import org.placewright.model.format.io.InputError;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.Sheets;
import org.placewright.views.common.Threads;

/** Logs an uncaught exception, and shows it in a dialog over whatever the user was doing. */
public final class UncaughtErrorHandler implements Thread.UncaughtExceptionHandler {
    private static final long MAX_LOG_BYTES = 1 << 20;

    private final Sheets host;
    private final Path log;
    private final Threads threads;

    /**
     * An exception that recurs in every frame must not lock the user out, so each is reported at most once a minute.
     */
    private final Map<String, Instant> reported = new ConcurrentHashMap<>();

    UncaughtErrorHandler(Sheets host, Path log, Threads threads) {
        this.host = host;
        this.log = log;
        this.threads = threads;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        Instant now = Instant.now();
        Instant last = reported.put(trace.toString(), now);
        if (last == null || last.isBefore(now.minusSeconds(60))) {
            String entry = now + ", Placewright "
                    + Objects.requireNonNullElse(
                            UncaughtErrorHandler.class.getPackage().getImplementationVersion(), "(unpackaged)")
                    + ", Java " + Runtime.version() + ", thread " + thread.getName() + "\n" + trace + "\n";
            threads.background().execute(() -> {
                String logNote = append(entry);
                threads.ui().execute(() -> show(failure, logNote, entry));
            });
        }
    }

    /** Returns where the entry is, for the user. */
    private synchronized String append(String entry) {
        try {
            Files.createDirectories(log.getParent());
            if (Files.exists(log) && Files.size(log) > MAX_LOG_BYTES) {
                Files.move(log, log.resolveSibling(log.getFileName() + ".old"), StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(log, entry, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return "These details are also in " + log + ".";
        } catch (IOException e) {
            System.err.print(entry);
            return "The log could not be written (" + InputError.of(log, e).reason() + ").";
        }
    }

    private void show(Throwable failure, String logNote, String entry) {
        if (host.isOpen()) {
            return;
        }
        boolean lacksMemory = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .anyMatch(OutOfMemoryError.class::isInstance);
        TextArea details = Controls.styled(Controls.report("error-details", 9), "code");
        details.setWrapText(false);
        details.setText(entry);
        Form form = Form.forSheet()
                .with(Controls.paragraph(
                        "Your edits and jobs are saved as they are made, so none is lost, and you can go on. "
                                + (lacksMemory
                                        ? "To give it more, start it with PLACEWRIGHT_JAVA_OPTIONS=-Xmx4g."
                                        : "Please send the details with your report.")))
                .with(details)
                .with(Controls.withId(Controls.muted(logNote), "error-log"))
                .buttons(Controls.button("error-copy", "Copy the details", () -> Controls.copy(entry)));
        Sheet sheet = new Sheet(
                        host,
                        lacksMemory ? "Placewright ran out of memory" : "Placewright itself failed",
                        "Go on",
                        form)
                .width(820)
                .withoutCancel();
        sheet.show(sheet::close);
    }
}
