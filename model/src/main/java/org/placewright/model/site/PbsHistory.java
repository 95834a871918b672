package org.placewright.model.site;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsJobs;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobStep;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The finished jobs that a PBS server keeps with {@code job_history_enable}. Listing them all would load it, so only named jobs are asked for. */
record PbsHistory(Shell shell) implements JobHistory {

    private static final int MOST_JOBS = 2_000;

    @Override
    public boolean takesPeriods() {
        return false;
    }

    @Override
    public List<JobReport> ended(long from, long until, List<String> gone) {
        List<String> command = Stream.concat(
                        Stream.of("env", "TZ=UTC", "qstat", "-x", "-f"),
                        gone.stream()
                                .filter(id -> id.matches("\\d+(\\[\\d+])?"))
                                .limit(MOST_JOBS))
                .toList();
        if (command.get(command.size() - 1).equals("-f")) {
            return List.of();
        }
        // qstat fails if it does not know one of the jobs, and still lists the others.
        Shell.Answer answer =
                shell.attempt(List.of(new Shell.Step(command, "", true))).get(0);
        SourceFile listing = new SourceFile(Path.of("qstat -x"), answer.out());
        if (!PbsJobs.isListing(listing) && answer.err().contains("Unknown Job Id")) {
            return List.of();
        }
        if (!PbsJobs.isListing(listing)) {
            throw new Refusal("qstat -x lists none of the jobs that have ended: "
                    + Words.some(answer.complaints().toList(), 1));
        }
        return PbsJobs.read(listing, ZoneOffset.UTC).stream()
                .filter(job -> job.state().isFinished())
                .map(job -> JobReport.of(job, JobStep.Source.LOGGED))
                .toList();
    }
}
