package org.placewright.app.condor;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.app.support.CondorPool;

/** What a real pool does with submit files. A job's id is its cluster and its process, as 12.0. */
record RealJobs(CondorPool pool) {
    /** After so many cycles of the negotiator in which no job has ended, those that are left are taken not to start. */
    private static final int QUIET_CYCLES = 4;
    /** The same, while one is left that was expected to start. */
    private static final int PATIENT_CYCLES = 25;

    /** Submits a file on hold. Returns its jobs, and none if condor_submit refuses it. */
    List<String> hold(String user, String text) {
        String[] ids = pool.runAs(
                        user,
                        "cat >job.sub <<'END'\n" + text
                                + "END\ncondor_submit -terse hold=true job.sub 2>/dev/null | grep -o '[0-9]*[.][0-9]*$' || true\n")
                .strip()
                .split("\\s+", -1);
        String[] last = ids[ids.length - 1].split("\\.", -1);
        return last.length < 2
                ? List.of()
                : IntStream.rangeClosed(0, Integer.parseInt(last[1]))
                        .mapToObj(process -> last[0] + "." + process)
                        .toList();
    }

    /** The names of the slots that HTCondor's own evaluation matches with a job, on both sides. */
    Set<String> matchingSlots(String id) {
        return pool.run("condor_q", "-allusers", "-analyze:summary", "-reverse", "-wide", id)
                .lines()
                .filter(line -> line.matches("slot\\S+ .* 100\\.00"))
                .map(line -> line.split(" ", 2)[0])
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Lets these jobs run until no more of them does. Returns the slot of each job of the pool that has run to its end. */
    Map<String, String> run(Collection<String> released, Collection<String> expected) {
        if (!released.isEmpty()) {
            pool.run(Stream.concat(Stream.of("condor_release"), released.stream())
                    .toArray(String[]::new));
        }
        Map<String, String> finished = finished();
        for (long last = cycles(), quiet = 0;
                quiet < (finished.keySet().containsAll(expected) ? QUIET_CYCLES : PATIENT_CYCLES); ) {
            LockSupport.parkNanos(700_000_000);
            Map<String, String> now = finished();
            long cycles = cycles();
            last = now.size() > finished.size() ? cycles : last;
            quiet = cycles - last;
            finished = now;
        }
        return finished;
    }

    private Map<String, String> finished() {
        return pool.run(
                        "condor_history",
                        "-constraint",
                        "JobStatus == 4",
                        "-af",
                        "strcat(ClusterId, \".\", ProcId)",
                        "LastRemoteHost")
                .lines()
                .filter(line -> line.matches("\\d+\\.\\d+ \\S+"))
                .collect(Collectors.toMap(line -> line.split(" ", 2)[0], line -> line.split(" ", 2)[1]));
    }

    private long cycles() {
        return Long.parseLong(pool.runWith(
                        "grep -c 'Finished Negotiation Cycle' /var/head.example.org/log/NegotiatorLog || true", "sh")
                .strip());
    }
}
