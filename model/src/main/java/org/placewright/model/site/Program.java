package org.placewright.model.site;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;

/**
 * Runs a program to its end, or ends it and all that it started when time is up or Placewright is stopped. No shell reads its
 * arguments. What it prints may hold other users' secrets, and so never goes to a file.
 */
final class Program {
    /** Where the launcher gives Java another value of a variable, it keeps the user's under the name with this prefix. */
    private static final String USERS = "PLACEWRIGHT_USERS_";

    private static final long SHORTEST_PAUSE_NANOS = 50_000;
    private static final long LONGEST_PAUSE_NANOS = 10_000_000;
    private static final Duration TIME_TO_END = Duration.ofMillis(500);

    record Result(int exit, String out, String err) {}

    private Program() {}

    /** The environment is exactly the one given. */
    static Result run(List<String> command, Map<String, String> environment, Path folder, Duration timeout) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return run(builder, "", timeout, command.get(0));
    }

    /** In the user's own environment, with a change. The name is for messages. */
    static Result run(
            List<String> command, Consumer<Map<String, String>> change, String input, Duration timeout, String name) {
        ProcessBuilder builder = new ProcessBuilder(command);
        // sbatch hands its environment to the job.
        System.getenv().forEach((kept, value) -> {
            if (kept.startsWith(USERS)) {
                builder.environment().remove(kept);
                builder.environment()
                        .compute(kept.substring(USERS.length()), (variable, ours) -> value.isEmpty() ? null : value);
            }
        });
        change.accept(builder.environment());
        return run(builder, input, timeout, name);
    }

    /** The pipes are polled, since one that a daemon has inherited, such as a jump host's ssh master, never ends. */
    private static Result run(ProcessBuilder builder, String input, Duration timeout, String name) {
        long start = System.nanoTime();
        try (Cleanup<Process> running = Cleanup.of(builder::start, Program::end);
                InputStream outPipe = running.subject().getInputStream();
                InputStream errPipe = running.subject().getErrorStream()) {
            Process process = running.subject();
            feed(process, input);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            long pause = SHORTEST_PAUSE_NANOS;
            while (process.isAlive()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new Refusal(name + " was interrupted");
                }
                if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
                    throw new Refusal(name + " did not answer within " + Durations.format(timeout.toSeconds()));
                }
                if (take(outPipe, out) + take(errPipe, err) > 0) {
                    pause = SHORTEST_PAUSE_NANOS;
                } else {
                    LockSupport.parkNanos(pause);
                    pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                }
            }
            Cleanup.requireRunning();
            take(outPipe, out);
            take(errPipe, err);
            return new Result(
                    process.exitValue(), out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new Refusal("cannot run " + builder.command().get(0) + ": " + e.getMessage(), e);
        }
    }

    private static void feed(Process process, String input) {
        Thread feeder = new Thread(
                () -> {
                    try (OutputStream pipe = process.getOutputStream()) {
                        pipe.write(input.getBytes(StandardCharsets.UTF_8));
                    } catch (IOException ended) {
                        // Its output and exit status say why it did not read on.
                    }
                },
                "program input");
        feeder.setDaemon(true);
        feeder.start();
    }

    /** Takes what is in the pipe now, and returns how much that was. */
    private static int take(InputStream pipe, ByteArrayOutputStream taken) throws IOException {
        byte[] bytes = pipe.readNBytes(pipe.available());
        taken.writeBytes(bytes);
        return bytes.length;
    }

    /** Asks first, so that ssh can give the terminal its echo back. The parent goes first, or it would start its next command. */
    private static void end(Process process) {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroy);
        boolean interrupted = Thread.interrupted();
        try {
            process.waitFor(TIME_TO_END.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        all.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(left -> Stream.concat(Stream.of(left), left.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
