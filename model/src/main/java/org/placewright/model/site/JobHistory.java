package org.placewright.model.site;

import java.util.List;
import java.util.Optional;
import org.placewright.model.past.JobReport;

/** Asks a scheduler how jobs ended. Every query only reads, and is limited to a period or to named jobs. */
public interface JobHistory {

    /**
     * Refused if the scheduler does not answer.
     *
     * @param gone the jobs that have just left the scheduler's list
     */
    List<JobReport> ended(long from, long until, List<String> gone);

    /** If not, it can only be asked for the jobs that are gone. */
    default boolean takesPeriods() {
        return true;
    }

    /** Empty if the cluster that gave this reading keeps no history that can be asked. */
    static Optional<JobHistory> of(Shell shell, Reading reading) {
        return shell.adapter().history(shell, reading);
    }
}
