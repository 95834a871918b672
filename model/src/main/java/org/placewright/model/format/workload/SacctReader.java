package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The output of {@code sacct -P}, with any columns and delimiter. Slurm escapes nothing, so a text may hold the delimiter or
 * a line break. A record with too few fields takes in the next line, and one with too many is aligned by the columns whose
 * form is known.
 */
final class SacctReader extends LogReader {
    private static final Pattern HEADING =
            Pattern.compile("(?i)\\s*[a-z]+([^a-z\\s]+|\\t)(?:[a-z]+\\1)*+(?:[a-z]+)?\\s*");
    private static final Set<String> TEXTS = Set.of(
            "admincomment",
            "comment",
            "constraints",
            "container",
            "extra",
            "jobname",
            "submitline",
            "systemcomment",
            "wckey",
            "workdir",
            "stdout",
            "stderr",
            "stdin");
    private static final Pattern COUNT = Pattern.compile("\\d{0,9}(\\.\\d+)?[KM]?");
    private static final Pattern TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d|\\d{9,11}|Unknown|None|");
    private static final Map<String, Pattern> FORMS = Map.ofEntries(
            Map.entry("jobid", Pattern.compile("\\d\\S*")),
            Map.entry("jobidraw", Pattern.compile("\\d\\S*")),
            Map.entry("submit", TIME),
            Map.entry("eligible", TIME),
            Map.entry("start", TIME),
            Map.entry("end", TIME),
            Map.entry("ncpus", Pattern.compile("\\d+(\\.\\d+)?[KM]?")),
            Map.entry("alloccpus", COUNT),
            Map.entry("nnodes", Pattern.compile("\\d\\S*")),
            Map.entry("cputime", Pattern.compile("[\\d:-]+|INVALID")),
            Map.entry("elapsed", Pattern.compile("[\\d:-]+|INVALID")),
            Map.entry("state", Pattern.compile("[A-Z_]+( by \\d+)?\\+?")),
            Map.entry("timelimitraw", Pattern.compile("\\w*")),
            Map.entry("timelimit", Pattern.compile("[\\d:-]*|[A-Za-z_]+")),
            Map.entry("suspended", Pattern.compile("[\\d:-]+")),
            Map.entry("uid", Pattern.compile("\\d*")));
    private static final int MOST_LINES = 1000;
    private static final int MOST_SURPLUS = 500;

    private final Set<String> seen = new HashSet<>();
    private final List<String> pending = new ArrayList<>();
    private List<String> columns = List.of();
    private String heading = "";
    private String delimiter = "|";
    private Place start = new Place("", 0);

    SacctReader(Path path) {
        super(path);
    }

    static boolean starts(String line) {
        return line.length() < 5000
                && HEADING.matcher(bare(line)).matches()
                && line.toLowerCase(Locale.ROOT).contains("jobid");
    }

    /** A spreadsheet may have added quotes and spaces. */
    private static String bare(String heading) {
        return heading.replaceAll("[\" ]", "");
    }

    @Override
    void read(String line, Place place) {
        if (heading.isEmpty()) {
            readHeading(line, place);
        } else if (!line.strip().equals(heading) && !(line.isBlank() && pending.isEmpty())) {
            if (pending.size() >= MOST_LINES || fields(line).size() >= columns.size()) {
                finish();
            }
            start = pending.isEmpty() ? place : start;
            pending.add(line);
            List<String> fields = fields(String.join("\n", pending));
            if (fields.size() >= columns.size()) {
                pending.clear();
                Map<String, String> values = new HashMap<>();
                if (fields.size() - columns.size() <= MOST_SURPLUS && align(fields, 0, 0, values, new HashSet<>())) {
                    job(values);
                } else {
                    skips.job(start.line(), "its fields do not fit the heading");
                }
            }
        }
    }

    @Override
    void finish() {
        if (!pending.isEmpty()) {
            skips.job(start.line(), "the record is cut short");
            pending.clear();
        }
    }

    private void readHeading(String line, Place place) {
        heading = line.strip();
        delimiter =
                HEADING.matcher(bare(line)).results().findFirst().orElseThrow().group(1);
        columns = fields(bare(heading).toLowerCase(Locale.ROOT));
        Stream.of("Submit", "Start", "End or Elapsed or ElapsedRaw", "NCPUS or AllocCPUS or ReqCPUS")
                .filter(any -> Stream.of(any.toLowerCase(Locale.ROOT).split(" or ", -1))
                        .noneMatch(columns::contains))
                .findFirst()
                .ifPresent(lacking -> {
                    throw place.error(
                            "a replay needs the column " + lacking
                                    + "; use: sacct -aXP -S DATE -o JobID,User,Partition,Submit,Eligible,Start,End,NCPUS,NNodes,Timelimit");
                });
    }

    private List<String> fields(String record) {
        return List.of(
                (heading.contains("\"") ? record.replace("\"", "") : record).split(Pattern.quote(delimiter), -1));
    }

    private boolean align(
            List<String> fields, int field, int column, Map<String, String> values, Set<List<Integer>> failed) {
        if (column == columns.size()) {
            return field == fields.size();
        }
        String name = columns.get(column);
        int spare = fields.size() - field - (columns.size() - column);
        Pattern form = FORMS.get(name);
        if (failed.contains(List.of(field, column))
                || (form != null
                        && !form.matcher(fields.get(field).strip()).matches()
                        && fields.size() > columns.size())) {
            return false;
        }
        for (int taken = 0; taken <= (TEXTS.contains(name) ? spare : 0); taken++) {
            if (align(fields, field + taken + 1, column + 1, values, failed)) {
                values.put(name, fields.get(field).strip());
                return true;
            }
        }
        failed.add(List.of(field, column));
        return false;
    }

    private void job(Map<String, String> values) {
        String id = first(values, "jobid", "jobidraw");
        if (id.contains(".")) {
            skips.other(start.line(), "a step of a job");
        } else if (!seen.add(id + " " + first(values, "submit") + " " + first(values, "start"))) {
            skips.other(start.line(), "it repeats an earlier record");
        } else {
            try {
                long started = SlurmValues.instant(first(values, "start")).orElse(0);
                long ended = columns.contains("end")
                        ? SlurmValues.instant(first(values, "end")).orElse(0)
                        : first(values, "state").equals("RUNNING")
                                ? 0
                                : started
                                        + (columns.contains("elapsedraw")
                                                ? count(first(values, "elapsedraw"))
                                                : SlurmTime.seconds(first(values, "elapsed"))
                                                        .orElse(0));
                long submitted = Math.max(
                        SlurmValues.instant(first(values, "submit")).orElse(0),
                        Math.min(
                                started,
                                SlurmValues.instant(first(values, "eligible")).orElse(0)));
                String limit = first(values, "timelimit", "timelimitraw");
                add(
                        id,
                        start,
                        new JobTimes(
                                submitted,
                                started,
                                ended,
                                limit.matches("[\\d:-]+")
                                        ? SlurmTime.seconds(limit).orElse(0)
                                        : 0),
                        count(first(values, "ncpus", "alloccpus", "reqcpus")),
                        count(first(values, "nnodes", "allocnodes")),
                        LoggedJobs.by(first(values, "user"), first(values, "partition")));
            } catch (Refusal unreadable) {
                skips.job(start.line(), unreadable.reason());
            }
        }
    }

    private static String first(Map<String, String> values, String... names) {
        return Stream.of(names)
                .map(name -> values.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Without {@code --noconvert}, 2048 is shown as 2K. */
    private static int count(String text) {
        if (!text.matches("\\d{1,9}|\\d{1,3}(\\.\\d+)?[KM]|")) {
            throw new Refusal(Words.quote(text) + " is not a count");
        }
        return text.isEmpty()
                ? 0
                : (int) Math.round(Double.parseDouble(text.replaceAll("[KM]", ""))
                        * (text.endsWith("K") ? 1 << 10 : text.endsWith("M") ? 1 << 20 : 1));
    }
}
