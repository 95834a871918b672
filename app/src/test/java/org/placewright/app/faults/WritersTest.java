package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;

class WritersTest {
    private static final int WRITERS = 8;
    private static final int STEPS = WRITERS * 2 * WriteStep.values().length;

    @Test
    void eightProcessesAtOnceLoseNothing(@TempDir Path folder) throws Exception {
        WriteStep.prepare(folder);
        List<Process> writers = new ArrayList<>();
        try {
            for (int from = 0; from < STEPS; from += STEPS / WRITERS) {
                writers.add(WriteStep.start(folder, from, from + STEPS / WRITERS));
            }
            for (Process writer : writers) {
                String output = new String(writer.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                assertThat(writer.waitFor()).as(output).isZero();
            }
        } finally {
            writers.forEach(Processes::stop);
        }
        InterruptedRun left = InterruptedRun.of(folder);
        assertThat(InterruptedRun.tags(left.load(WriteStep.WORKSPACE), "n101"))
                .isEqualTo(InterruptedRun.marks(STEPS, WriteStep.EDIT_THE_WORKSPACE));
        assertThat(InterruptedRun.tags(left.load(WriteStep.MIRROR), "n101"))
                .isEqualTo(InterruptedRun.marks(STEPS, WriteStep.EDIT_THE_FILE, WriteStep.EDIT_THROUGH_THE_MIRROR));
        JsonNode jobs = Outcome.done("jobs", folder.resolve(WriteStep.WORKSPACE), "--json")
                .json();
        assertThat(jobs.findValuesAsText("name"))
                .containsExactlyInAnyOrderElementsOf(InterruptedRun.marks(STEPS, WriteStep.SUBMIT));
        assertThat(left.wasWriting()).isFalse();
    }
}
