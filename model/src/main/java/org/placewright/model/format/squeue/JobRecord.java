package org.placewright.model.format.squeue;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Share;

/** The fields of one listed job, in Slurm's words. A field that the listing has, but this job does not set, is an empty text. */
final class JobRecord {
    private static final Set<String> UNSET = Set.of("(null)", "N/A", "n/a", "NOT_SET", "INVALID");

    final Place place;
    private final Map<JobField, String> values = new EnumMap<>(JobField.class);

    /** What it holds on each node, if the listing has the details. */
    List<Share> shares = List.of();

    JobRecord(Place place) {
        this.place = place;
    }

    void set(JobField field, String value) {
        values.put(field, field != JobField.NAME && UNSET.contains(value) ? "" : value);
    }

    boolean has(JobField field) {
        return values.containsKey(field);
    }

    String text(JobField field) {
        return values.getOrDefault(field, "");
    }

    /** The id that squeue shows, from the ids that scontrol and the JSON give. Each is empty if the job has none. */
    static String shownId(String id, String array, String tasks, String throttle, String heterogeneous, String offset) {
        if (!array.isEmpty() && !tasks.isEmpty()) {
            String range = tasks.contains("%") || throttle.isEmpty() ? tasks : tasks + "%" + throttle;
            return tasks.chars().allMatch(Character::isDigit) ? array + "_" + tasks : array + "_[" + range + "]";
        }
        return heterogeneous.isEmpty() ? id : heterogeneous + "+" + offset;
    }
}
