package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.io.SourceFile;

/**
 * The schedds of a reading. Each numbers its own jobs, so an id names its schedd, as {@code 7.0@submit2}. Only those of one
 * schedd, which plain {@code condor_q} would ask, stay as HTCondor prints them.
 *
 * @param home the schedd whose ids are plain, or empty
 * @param silent the hosts whose schedd did not answer
 */
public record Schedds(String home, Set<String> silent) {
    public static final Schedds NONE = new Schedds("", Set.of());

    static final String FAILURE = "-- Failed to fetch ads from:";

    private static final Pattern FAILED =
            Pattern.compile("\\n?" + FAILURE + " \\S+ : (\\S+).*\\n?(?:[A-Z_]+:-?\\d+:.*\\n?)*+");

    /** The hosts that condor_q says it could not ask. Its exit tells only of the last. */
    public static Set<String> silentIn(String complaints) {
        return complaints.contains(FAILURE)
                ? FAILED.matcher(complaints)
                        .results()
                        .map(found -> found.group(1))
                        .collect(Collectors.toCollection(TreeSet::new))
                : Set.of();
    }

    /** Where both of condor_q's outputs went to one file, a complaint may stand in the middle of a line. */
    static SourceFile withoutComplaints(SourceFile file) {
        return file.text().contains(FAILURE)
                ? new SourceFile(file.path(), FAILED.matcher(file.text()).replaceAll(""))
                : file;
    }

    /** With the schedd that the ad's GlobalJobId begins with, if it has one. */
    static String qualified(String number, ClassAd ad) {
        String global = ad.text(AdKey.GLOBAL_JOB_ID);
        int end = global.indexOf('#');
        return end > 0 ? number + "@" + global.substring(0, end) : number;
    }

    /** An id without its schedd. */
    public static String number(String id) {
        return id.indexOf('@') < 0 ? id : id.substring(0, id.indexOf('@'));
    }

    /** The schedd of a job, or an empty text if that is not known. */
    public String of(String id) {
        return id.indexOf('@') < 0 ? home : id.substring(id.indexOf('@') + 1);
    }

    /** The id by which a user knows a job. */
    public String shown(String id) {
        return of(id).equalsIgnoreCase(home) ? number(id) : id;
    }

    /** Whether the job's schedd gave no list, so that nothing follows from the job's being absent. */
    public boolean isSilentOn(String id) {
        return !silent.isEmpty() && silent.contains(of(id).substring(of(id).lastIndexOf('@') + 1));
    }

    public List<String> warnings() {
        return silent.stream()
                .map(host -> "the schedd on " + host
                        + " did not answer, so only those of its jobs that are in slots are known")
                .toList();
    }
}
