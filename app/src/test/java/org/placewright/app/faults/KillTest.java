package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/**
 * A process that is stopped has done to its files just what one that is killed has, so one process serves for several moments:
 * at each it is stopped and its folder copied, and at the last it is killed. With {@code -Dplacewright.momentsAKill=1} every
 * moment is a kill.
 */
class KillTest {
    private static final int MOST_MOMENTS = 200;
    private static final int LEAST_MOMENTS = Boolean.getBoolean("placewright.long") ? MOST_MOMENTS : 60;
    private static final int MOMENTS_A_KILL = Integer.getInteger("placewright.momentsAKill", 20);
    private static final int LONGEST_PAUSE_MICROS = 60_000;

    @TempDir
    Path scratch;

    private final Random random = new Random(Long.getLong("placewright.seed", 1));
    private final Set<WriteStep> interrupted = EnumSet.noneOf(WriteStep.class);
    private int midWrite;

    @Test
    void whateverTheMomentAllThatWasAcknowledgedIsThereAndNothingIsHalfWritten() throws Exception {
        Prerequisites.program("ps");
        Path start = WriteStep.prepare(Files.createDirectory(scratch.resolve("start")));
        int moments = 0;
        for (; moments < (hasMetEveryCase() ? LEAST_MOMENTS : MOST_MOMENTS); moments += MOMENTS_A_KILL) {
            Path folder = Folders.copy(start, scratch.resolve("work"));
            Process worker = WriteStep.start(folder, 0, Integer.MAX_VALUE);
            try {
                awaitSteps(worker, folder, random.nextInt(2 * WriteStep.values().length));
                for (int moment = 1; moment < MOMENTS_A_KILL; moment++) {
                    pause();
                    examineStopped(worker, folder);
                }
                pause();
                assertThat(worker.isAlive())
                        .as("the worker lives until it is killed")
                        .isTrue();
            } finally {
                Processes.stop(worker);
            }
            examine(folder);
        }
        assertThat(interrupted).containsExactlyInAnyOrder(WriteStep.values());
        assertThat(midWrite).isPositive();
        System.out.println(moments + " moments, " + midWrite + " of them in the middle of a write");
    }

    private boolean hasMetEveryCase() {
        return interrupted.size() == WriteStep.values().length && midWrite > 0;
    }

    private void pause() {
        java.util.concurrent.locks.LockSupport.parkNanos(1000L * random.nextInt(LONGEST_PAUSE_MICROS));
    }

    private static void awaitSteps(Process worker, Path folder, int steps) {
        long bytes = IntStream.rangeClosed(0, steps)
                .map(step -> (step + "\n").length())
                .sum();
        Processes.await(
                () -> "the worker",
                () -> !worker.isAlive()
                        || folder.resolve(WriteStep.ACKNOWLEDGED).toFile().length() >= bytes);
    }

    private void examineStopped(Process worker, Path folder) throws Exception {
        String id = Long.toString(worker.pid());
        Processes.output(Map.of(), "kill", "-STOP", id);
        Processes.await(
                () -> "every thread to stop",
                () -> Processes.output(Map.of(), "ps", "-L", "-o", "state=", "-p", id)
                        .matches("[T\\s]*"));
        examine(Folders.copy(folder, scratch.resolve("copy")));
        Processes.output(Map.of(), "kill", "-CONT", id);
    }

    /** The step that was cut short must also work when it is tried again. */
    private void examine(Path folder) throws Exception {
        InterruptedRun interruptedRun = InterruptedRun.of(folder);
        WriteStep writeStep = WriteStep.of(interruptedRun.acknowledged());
        interrupted.add(writeStep);
        midWrite += interruptedRun.wasWriting() ? 1 : 0;
        interruptedRun.assertConsistent();
        Outcome again = writeStep.run(folder, interruptedRun.acknowledged() + WriteStep.values().length);
        assertThat(again.exit()).as(again.err()).isZero();
        Folders.delete(folder);
    }
}
