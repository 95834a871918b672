package org.placewright.model.format.workload;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Trace;

/** Writes a workload in the Standard Workload Format. */
public final class SwfWriter {
    private SwfWriter() {}

    public static String write(Trace trace, String note) {
        Map<String, Integer> queues = new LinkedHashMap<>();
        Map<String, Integer> users = new HashMap<>();
        String jobs = trace.jobs().stream()
                .map(job -> Stream.of(
                                job.externalId(),
                                job.submitted(),
                                LoggedJobs.realWait(job).orElse(-1),
                                LoggedJobs.runSeconds(job),
                                LoggedJobs.cores(job),
                                -1,
                                -1,
                                LoggedJobs.cores(job),
                                LoggedJobs.limitSeconds(job),
                                -1,
                                1,
                                numberOf(job.request().user(), users),
                                -1,
                                -1,
                                numberOf(job.queue(), queues),
                                -1,
                                -1,
                                -1)
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ", "", "\n")))
                .collect(Collectors.joining());
        return "; Version: 2.2\n; Note: " + note + "\n"
                + queues.entrySet().stream()
                        .map(queue -> "; Queue: " + queue.getValue() + " "
                                + queue.getKey().replace(' ', '_') + "\n")
                        .collect(Collectors.joining())
                + jobs;
    }

    private static int numberOf(String name, Map<String, Integer> known) {
        return name.isEmpty() ? -1 : known.computeIfAbsent(name, any -> known.size() + 1);
    }
}
