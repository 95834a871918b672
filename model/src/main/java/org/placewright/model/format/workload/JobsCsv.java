package org.placewright.model.format.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.csv.Cells;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Replay;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The jobs of a replay as CSV, in the order in which they ended. */
public final class JobsCsv implements Replay.Observer {
    private final List<List<String>> rows = new ArrayList<>(
            List.of(List.of("job", "submit", "start", "end", "wait", "cores", "nodeCount", "hops", "state", "nodes")));

    @Override
    public void ended(Job logged, Job job) {
        Run run = job.run().orElseThrow();
        rows.add(Stream.of(
                        logged.externalId(),
                        job.submitted(),
                        job.submitted() + job.firstWait(),
                        job.ended().orElseThrow(),
                        job.firstWait(),
                        LoggedJobs.cores(logged),
                        run.shares().size(),
                        Words.decimal(run.hops(), 4),
                        Words.of(job.state()),
                        HostList.fold(run.nodes()))
                .map(String::valueOf)
                .toList());
    }

    public String text() {
        return Cells.write(rows.stream());
    }
}
