package org.placewright.model.site;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Refusal;

/** Runs a program to its end, or ends it and all that it started when time is up. No shell reads its arguments. */
final class Program {
    record Result(int exit, String out, String err) {}

    private Program() {}

    /** The environment is exactly the one given. */
    static Result run(List<String> command, Map<String, String> environment, Path folder, Duration patience) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return run(builder, "", patience, command.get(0));
    }

    /** In the user's own environment. The name is for messages. */
    static Result run(List<String> command, String input, Duration patience, String name) {
        return run(new ProcessBuilder(command), input, patience, name);
    }

    /** Files, unlike pipes, cannot fill up, nor be held open by an ssh master that stays behind. */
    private static Result run(ProcessBuilder builder, String input, Duration patience, String name) {
        List<Path> files = new ArrayList<>();
        try {
            for (String stream : List.of("in", "out", "err")) {
                files.add(Files.createTempFile("placewright", stream));
            }
            Files.writeString(files.get(0), input);
            Process process = builder.redirectInput(files.get(0).toFile())
                    .redirectOutput(files.get(1).toFile())
                    .redirectError(files.get(2).toFile())
                    .start();
            try {
                if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw new Refusal(name + " did not answer within " + Durations.format(patience.toSeconds()));
                }
            } finally {
                List<ProcessHandle> started = process.descendants().toList();
                process.destroyForcibly();
                started.forEach(ProcessHandle::destroyForcibly);
            }
            return new Result(
                    process.exitValue(),
                    new String(Files.readAllBytes(files.get(1)), StandardCharsets.UTF_8),
                    new String(Files.readAllBytes(files.get(2)), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new Refusal("cannot run " + builder.command().get(0) + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(name + " was interrupted", e);
        } finally {
            files.forEach(file -> file.toFile().delete());
        }
    }
}
