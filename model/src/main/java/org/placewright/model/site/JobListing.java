package org.placewright.model.site;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsJobs;
import org.placewright.model.format.squeue.SlurmJobs;
import org.placewright.model.job.Job;

/** A file that has been recognised as a listing of jobs. Saved output does not say which scheduler wrote it. */
public interface JobListing {
    /** Its jobs are completed from the slots, by {@link CondorReading}. */
    record OfCondor(SourceFile file) implements JobListing {
        @Override
        public List<Job> read(ZoneId zone, long time) {
            return CondorJobs.read(List.of(file), List.of()).jobs();
        }
    }

    static Optional<JobListing> recognise(SourceFile file) {
        return recognise(file, Optional.empty());
    }

    /** The details say what each job holds on each node, where that takes a query of its own. */
    static Optional<JobListing> recognise(SourceFile file, Optional<SourceFile> details) {
        if (SlurmJobs.isListing(file)) {
            return Optional.of((zone, time) -> SlurmJobs.read(file, details, time));
        }
        if (PbsJobs.isListing(file)) {
            return Optional.of((zone, time) -> PbsJobs.read(file, zone));
        }
        return CondorJobs.isListing(file) ? Optional.of(new OfCondor(file)) : Optional.empty();
    }

    /** The zone and the time are those at which the listing was made. */
    List<Job> read(ZoneId zone, long time);
}
