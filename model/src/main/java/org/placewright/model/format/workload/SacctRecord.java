package org.placewright.model.format.workload;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** One job in sacct's output. Each amount is taken from whichever column the output has for it. */
record SacctRecord(Map<String, String> values) {
    /** For each amount, the columns of which one must be there. */
    static final List<String> NEEDED = List.of(
            "JobID or JobIDRaw",
            "Submit or Eligible",
            "Start or Elapsed or ElapsedRaw",
            "End or Elapsed or ElapsedRaw",
            "NCPUS or AllocCPUS or AllocTRES or ReqCPUS or ReqTRES or CPUTimeRAW or CPUTime");

    private static final Pattern COUNT = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)([KM]?)");
    private static final Pattern SECONDS = Pattern.compile("\\d{1,15}");
    private static final Pattern DURATION = Pattern.compile("[\\d:-]+");
    private static final Pattern CPUS = Pattern.compile("(?:^|,)cpu=([\\d.]+[KM]?)(?:,|$)");
    private static final Pattern NODES = Pattern.compile("(?:^|,)node=([\\d.]+[KM]?)(?:,|$)");

    String id() {
        return first("jobid", "jobidraw");
    }

    /** Tells it from every other run of a job. */
    String key() {
        return String.join(" ", first("cluster"), id(), first("submit"), first("start"));
    }

    /** The run time is Elapsed where there is that, since the clocks may change between Start and End. */
    JobTimes times(SacctTimes dates) {
        long started = dates.seconds(first("start"));
        long eligible = dates.seconds(first("eligible"));
        long elapsed = seconds("elapsedraw", "elapsed");
        if (started == 0 && elapsed > 0) {
            long arrived = Math.max(dates.seconds(first("submit")), eligible);
            return new JobTimes(arrived, arrived, arrived + elapsed, duration(first("timelimit", "timelimitraw")));
        }
        long submitted = Math.max(dates.seconds(first("submit")), Math.min(started, eligible));
        boolean hasEnded = values.containsKey("end")
                ? dates.seconds(first("end")) > 0
                : !first("state").startsWith("RUNNING") && !first("state").startsWith("SUSPENDED");
        long ended = !hasEnded
                ? 0
                : elapsed > 0 || !values.containsKey("end") ? started + elapsed : dates.seconds(first("end"));
        return new JobTimes(submitted, started, ended, duration(first("timelimit", "timelimitraw")));
    }

    int cores(JobTimes times) {
        int held = exactest(first("ncpus", "alloccpus"), found(CPUS, "alloctres"));
        long run = times.ended() - times.started();
        if (held == 0 && run > 0) {
            held = (int) Math.min(Integer.MAX_VALUE, Math.round((double) seconds("cputimeraw", "cputime") / run));
        }
        return held > 0 ? held : exactest(first("reqcpus"), found(CPUS, "reqtres"));
    }

    /** It is 0 if the record does not say. */
    int nodes() {
        int held = exactest(first("nnodes", "allocnodes"), found(NODES, "alloctres"));
        if (held > 0) {
            return held;
        }
        String list = first("nodelist");
        // A padded column ends in a plus where it is too narrow.
        return list.isEmpty() || list.startsWith("None") || list.endsWith("+")
                ? exactest(first("reqnodes"), found(NODES, "reqtres"))
                : HostList.parse(list).size();
    }

    boolean hasStart() {
        return first("start").matches(".*\\d.*");
    }

    /** Whether the job may have another run in a later record. */
    boolean wasBrokenOff() {
        return first("state").matches("(PREEMPTED|REQUEUED|NODE_FAIL).*");
    }

    /** Empty if the record does not have them all. */
    List<String> nodeNames() {
        String list = first("nodelist");
        return list.startsWith("None") || list.endsWith("+") ? List.of() : HostList.expand(list);
    }

    SacctNeeds needs() {
        return new SacctNeeds(Stream.of(SacctNeeds.COLUMNS.split(" ", -1))
                .map(column -> column.equals("submitline")
                        ? SacctNeeds.SWITCHES
                                .matcher(first(column))
                                .results()
                                .map(MatchResult::group)
                                .findFirst()
                                .orElse("")
                        : values.getOrDefault(column, ""))
                .toList());
    }

    /** The cores that it asked for, or 0. */
    int askedCores() {
        return exactest(first("reqcpus"), found(CPUS, "reqtres"));
    }

    Request unsized() {
        return LoggedJobs.by(first("user", "uid"), first("partition"));
    }

    String first(String... names) {
        for (String name : names) {
            String value = values.getOrDefault(name, "");
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }

    private String found(Pattern amount, String column) {
        Matcher found = amount.matcher(first(column));
        return found.find() ? found.group(1) : "";
    }

    private long seconds(String rawColumn, String column) {
        return SECONDS.matcher(first(rawColumn)).matches() ? Long.parseLong(first(rawColumn)) : duration(first(column));
    }

    private static long duration(String text) {
        return DURATION.matcher(text).matches() ? SlurmTime.seconds(text).orElse(0) : 0;
    }

    /** Without {@code --noconvert}, a column may show 1,100 as 1.07K. */
    private static int exactest(String one, String other) {
        int count = count(one);
        return count == 0
                        || (SECONDS.matcher(other).matches()
                                && !SECONDS.matcher(one).matches())
                ? count(other)
                : count;
    }

    private static int count(String text) {
        if (text.isEmpty()) {
            return 0;
        }
        Matcher count = COUNT.matcher(text);
        if (!count.matches()) {
            throw new Refusal(Words.quote(text) + " is not a count");
        }
        int unit = count.group(2).isEmpty() ? 1 : count.group(2).equals("K") ? 1 << 10 : 1 << 20;
        return (int) Math.min(Integer.MAX_VALUE, Math.round(Double.parseDouble(count.group(1)) * unit));
    }
}
