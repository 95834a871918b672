package org.placewright.model.scheduler.slurm;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.rules.Parameters;
import org.placewright.model.rules.SlurmConfig;

/** The entries of Slurm's SchedulerParameters that the passes obey, with its defaults. Times are seconds, and 0 is no limit. */
public final class SchedulerParameters {
    private final Map<String, String> values;
    private final boolean hasBackfill;

    SchedulerParameters(SlurmConfig config) {
        values = config.get(SlurmConfig.SCHEDULER_PARAMETERS)
                .map(Parameters::values)
                .orElse(Collections.emptySortedMap());
        hasBackfill = !config.get(SlurmConfig.SCHEDULER_TYPE).equals(Optional.of("sched/builtin"))
                && !"-1".equals(values.get("bf_interval"));
    }

    public boolean hasBackfill() {
        return hasBackfill;
    }

    /** How many jobs the main loop looks at after an event. */
    public int queueDepth() {
        return number("default_queue_depth", 100);
    }

    public int partitionDepth() {
        return number("partition_job_depth", 0);
    }

    public long mainInterval() {
        return Math.max(1, number("sched_interval", 60));
    }

    /** Whether the main loop waits for its interval, and does not run after each event. */
    public boolean defers() {
        return values.containsKey("defer");
    }

    /** Whether a job that is at a limit of its account or QOS closes its partition. */
    public boolean stopsAtLimits() {
        return values.containsKey("assoc_limit_stop");
    }

    public long backfillInterval() {
        return Math.max(1, number("bf_interval", 30));
    }

    public long window() {
        return 60L * number("bf_window", 1440);
    }

    /** By how much each group of ending jobs reaches further than the last. With 0 the reach doubles. */
    public long windowStep() {
        return number("bf_window_linear", 0);
    }

    public long resolution() {
        return Math.max(1, number("bf_resolution", 60));
    }

    public int mostTested() {
        return number("bf_max_job_test", 500);
    }

    public int mostStarted() {
        return number("bf_max_job_start", 0);
    }

    public int mostTestedOfUser() {
        return number("bf_max_job_user", 0);
    }

    public int mostTestedOfPartition() {
        return number("bf_max_job_part", 0);
    }

    public int mostTestedOfUserInPartition() {
        return number("bf_max_job_user_part", 0);
    }

    public int mostTestedOfAssociation() {
        return number("bf_max_job_assoc", 0);
    }

    public int mostBookedOfArray() {
        return number("bf_max_job_array_resv", 20);
    }

    public int mostBookedOfPartition() {
        return number("bf_job_part_count_reserve", 0);
    }

    public long leastAgeToBook() {
        return number("bf_min_age_reserve", 0);
    }

    public long leastPriorityToBook() {
        return number("bf_min_prio_reserve", 0);
    }

    public int mostArrayTasks() {
        return number("max_array_tasks", 0);
    }

    public boolean packsSerialAtEnd() {
        return values.containsKey("pack_serial_at_end");
    }

    public boolean validatesPreferences() {
        return !values.containsKey("ignore_prefer_validation");
    }

    private int number(String name, int otherwise) {
        String text = values.getOrDefault(name, "");
        return text.isEmpty() || text.length() > 9 || !text.chars().allMatch(Character::isDigit)
                ? otherwise
                : Integer.parseInt(text);
    }
}
