package org.placewright.model.format.workload;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LogDetail;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;

/** The Standard Workload Format. A job's queue is its queue's number or else its partition's, by the name that the header gives. */
final class SwfReader extends LogReader {
    private static final Pattern NAMED = Pattern.compile("\\s*;\\s*(Queue|Partition):\\s*(\\d+)\\s+(\\S+).*");
    private static final int ID = 0;
    private static final int SUBMIT_TIME = 1;
    private static final int WAIT = 2;
    private static final int RUN_TIME = 3;
    private static final int CORES = 4;
    private static final int REQUESTED_CORES = 7;
    private static final int REQUESTED_TIME = 8;

    /** For each processor. */
    private static final int REQUESTED_MEMORY = 9;

    private static final int USER = 11;
    private static final int QUEUE = 14;
    private static final List<String> FIELDS = List.of(
            "job number",
            "submit time",
            "wait time",
            "run time",
            "allocated processors",
            "CPU time",
            "memory",
            "requested processors",
            "requested time");
    private static final double LARGEST = 1e12;

    private final Map<String, String> queueNames = new HashMap<>();

    SwfReader(SkippedLines skips) {
        super(skips);
    }

    @Override
    void read(String line, Place place) {
        StringTokenizer words = new StringTokenizer(line);
        String first = words.hasMoreTokens() ? words.nextToken() : ";";
        if (first.startsWith(";") || first.startsWith("#")) {
            Matcher named = NAMED.matcher(line);
            if (named.matches()) {
                queueNames.put(named.group(1).toLowerCase(Locale.ROOT) + " " + named.group(2), named.group(3));
            }
            return;
        }
        long[] field = new long[FIELDS.size()];
        for (int i = 0; i < field.length; i++) {
            if (i > 0 && !words.hasMoreTokens()) {
                throw place.error("a job's line has 18 fields, but this one ends before its " + FIELDS.get(i));
            }
            field[i] = number(i == 0 ? first : words.nextToken(), FIELDS.get(i), place);
        }
        long cores = field[REQUESTED_CORES] > 0 ? field[REQUESTED_CORES] : field[CORES];
        if (cores <= 0 || cores > Integer.MAX_VALUE || field[RUN_TIME] <= 0 || field[SUBMIT_TIME] < 0) {
            skips.job(place.line(), "it has no size, run time or submit time");
            return;
        }
        String[] rest = new String[QUEUE + 2];
        for (int i = field.length; i < rest.length; i++) {
            rest[i] = words.hasMoreTokens() ? words.nextToken() : "-1";
        }
        String queue = !rest[QUEUE].startsWith("-")
                ? "queue " + rest[QUEUE]
                : !rest[QUEUE + 1].startsWith("-") ? "partition " + rest[QUEUE + 1] : "";
        Request request = LoggedJobs.by(
                        rest[USER].startsWith("-") ? "" : "user" + rest[USER], queueNames.getOrDefault(queue, queue))
                .withChunks(LoggedJobs.size((int) cores, 0))
                .timed(field[REQUESTED_TIME] > 0 ? field[REQUESTED_TIME] : field[RUN_TIME], field[RUN_TIME]);
        long kibibytes = number(rest[REQUESTED_MEMORY], "requested memory", place);
        if (kibibytes > 0) {
            details.add(LogDetail.MEMORY);
            request = new LoggedNeeds(0, Resources.product((kibibytes + 1023) / 1024, (int) cores), List.of())
                    .addTo(request, (int) cores, 0);
        }
        Job job = LoggedJobs.of(place.line(), Long.toString(field[ID]), request, field[SUBMIT_TIME]);
        if (field[WAIT] >= 0) {
            details.add(LogDetail.START);
        }
        jobs.add(field[WAIT] < 0 ? job : LoggedJobs.startedAt(job, field[SUBMIT_TIME] + field[WAIT]));
    }

    /** Fractions of a second round up, so that a very short job is still a job. */
    private static long number(String word, String field, Place place) {
        try {
            double value = word.indexOf('.') < 0 && word.indexOf('e') < 0
                    ? (double) Long.parseLong(word)
                    : new BigDecimal(word).doubleValue();
            if (Math.abs(value) > LARGEST) {
                throw place.error("the " + field + " " + Words.quote(word) + " is too large");
            }
            return (long) Math.ceil(value);
        } catch (NumberFormatException e) {
            throw new InputError(
                    place,
                    "the " + field + " " + Words.quote(word)
                            + " is not a number; a trace has 18 numbers a line, and comments start with ';'",
                    e);
        }
    }
}
