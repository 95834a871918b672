package org.placewright.model.format.workload;

import java.util.stream.Stream;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Replay;
import org.placewright.model.scheduler.Trace;

/** The jobs of a replay as CSV, in the order in which they ended. */
public final class JobsCsv implements Replay.Observer {
    private final StringBuilder text =
            new StringBuilder("job,submit,start,end,wait,cores,nodeCount,hops,state,nodes\n");

    @Override
    public void ended(Trace.Entry entry, Job job) {
        Run run = job.run().orElseThrow();
        Stream.of(
                        entry.number(),
                        job.submitted(),
                        run.started(),
                        job.ended().orElseThrow(),
                        run.started() - job.submitted(),
                        entry.cores(),
                        run.shares().size(),
                        Words.decimal(run.hops(), 4),
                        Words.of(job.state()))
                .forEach(value -> text.append(value).append(','));
        text.append(cell(HostList.fold(run.nodes()))).append('\n');
    }

    public String text() {
        return text.toString();
    }

    /** An apostrophe keeps a spreadsheet from taking a name for a formula. */
    private static String cell(String value) {
        String inert = "=+-@".indexOf(value.charAt(0)) >= 0 ? "'" + value : value;
        return inert.matches("[\\w.\\[\\]-]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
    }
}
