package org.placewright.model.format.pbs;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The jobs of PBS and Torque, from {@code qstat -f} as text or JSON, or from Torque's {@code qstat -x}. An array is its jobs where
 * they are listed, and otherwise one job that stands for those that wait.
 */
public final class PbsJobs {
    /** The reason of a job that has been deleted or has exited, and still holds its nodes. */
    public static final String ENDING = "it is ending";

    private static final String HEADING = "Job Id: ";
    private static final Pattern TEXT = Pattern.compile("(?m)^ *" + HEADING + "\\S");
    private static final Pattern JSON = Pattern.compile("\"Jobs\"\\s*:\\s*\\{");
    private static final Pattern XML = Pattern.compile("<Job>\\s*<Job_Id>");
    private static final Pattern READ = Pattern.compile(
            "(?i)Job_(?:Name|Owner|state)|substate|queue|Account_Name|project|Priority|Hold_Types|depend|comment|Rerunable|node_exclusive"
                    + "|exec_(?:host|vnode|gpus)|[cqsm]time|(?:start|comp|Execution|estimated\\.start)_time|obittime|exit_status|reserve_ID|request_version"
                    + "|array_indices_remaining|max_run_subjobs|egroup|group_list|Resource_List\\.[\\w-]+");
    private static final String NO_PROJECT = "_pbs_project_default";
    /** What the server works out from the other resources, and the walltime, which the request has already. */
    private static final Pattern DERIVED =
            Pattern.compile("nodect|neednodes|procct|walltime|ncpus|mem|ngpus|nodes|select|place");

    private static final List<String> OF_PBS = List.of("select", "place");
    private static final List<String> OF_TORQUE =
            List.of("nodes", "procs", "ncpus", "mem", "pmem", "feature", "naccesspolicy");

    /** PBS lists an array before its jobs, and only there says how many may run and when the next is to start. */
    private static final class ListedArray {
        final ServerState.Entry record;
        boolean hasListedJobs;
        int places;
        OptionalLong nextStart;

        ListedArray(ServerState.Entry record, OptionalLong nextStart) {
            this.record = record;
            this.nextStart = nextStart;
            places = record.get("max_run_subjobs").isPresent()
                    ? JobAmounts.count(record, "max_run_subjobs")
                    : Integer.MAX_VALUE;
        }
    }

    private final PbsDates dates;
    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, ListedArray> arrays = new LinkedHashMap<>();
    private final Map<List<String>, JobOption> requests = new HashMap<>();

    private PbsJobs(ZoneId zone) {
        dates = new PbsDates(zone);
    }

    public static boolean isListing(SourceFile file) {
        return DocReader.looksLikeJson(file) ? file.shows(JSON) : file.shows(TEXT) || file.shows(XML);
    }

    /** The zone is that in which qstat ran. */
    public static List<Job> read(SourceFile file, ZoneId zone) {
        PbsJobs listing = new PbsJobs(zone);
        if (DocReader.looksLikeJson(file)) {
            // A reading has no place for warnings about a listing of jobs.
            PbsJson.jobs(file, new ImportBuilder("jobs", new ImportMessages(), List.of(), Optional.empty()))
                    .forEach(listing::add);
        } else if (file.shows(TEXT)) {
            AttributeRecords.each(file, HEADING, READ.asMatchPredicate(), listing::add);
        } else {
            TorqueXml.jobs(file, listing::add);
        }
        listing.arrays.values().stream()
                .filter(array -> !array.hasListedJobs)
                .forEach(array -> array.record.place().check(() -> listing.addRest(array)));
        return listing.jobs;
    }

    private void add(ServerState.Entry record) {
        record.place().check(() -> {
            if (record.text("job_state").isEmpty() || record.text("queue").isEmpty()) {
                throw cutShort(record);
            }
            Optional<String> number = PbsJobIds.arrayOf(record.name());
            OptionalLong estimate = dates.of(record, "estimated.start_time");
            if (PbsJobIds.isWholeArray(record.name())) {
                arrays.put(number.orElseThrow(), new ListedArray(record, estimate));
                return;
            }
            JobStatus status = status(record);
            ListedArray array = number.map(arrays::get).orElse(null);
            if (array != null) {
                array.hasListedJobs = true;
                if (!status.state().isFinished() && array.places-- <= 0) {
                    status = status.heldBack("its array has as many running jobs as it may");
                }
                if (status.state().isWaiting()) {
                    estimate = array.nextStart;
                    array.nextStart = OptionalLong.empty();
                }
            }
            jobs.add(job(record, status, estimate));
        });
    }

    private void addRest(ListedArray array) {
        ServerState.Entry record = array.record;
        boolean torqueRuns = record.text("job_state").equals("R");
        if (torqueRuns) {
            record.set("job_state", "Q");
        }
        JobStatus status = status(record);
        if (!status.state().isFinished()
                && !record.text("array_indices_remaining").equals("-")) {
            jobs.add(job(
                    record,
                    torqueRuns
                                    || (array.places < Integer.MAX_VALUE
                                            && record.text("job_state").equals("B"))
                            ? status.heldBack("only qstat -t says which jobs of this array wait")
                            : status,
                    array.nextStart));
        }
    }

    private JobStatus status(ServerState.Entry record) {
        long submitted = dates.of(record, "ctime", "qtime").orElse(0);
        long begin = dates.of(record, "Execution_Time").orElse(0);
        return JobStatus.of(record, begin > submitted ? OptionalLong.of(begin - submitted) : OptionalLong.empty());
    }

    private Job job(ServerState.Entry record, JobStatus status, OptionalLong estimate) {
        JobState state = status.state();
        JobAmounts amounts = JobAmounts.of(record, state.isWaiting());
        if (state == JobState.RUNNING && amounts.shares().isEmpty()) {
            throw cutShort(record);
        }
        SiteFacts site = SiteFacts.of(record.name())
                .withTotals(amounts.totals())
                .withPriority(record.get("Priority").stream()
                        .mapToLong(priority ->
                                priority.<Integer>as(text -> Words.integer(text, Integer.MIN_VALUE, Integer.MAX_VALUE)))
                        .findFirst());
        if (state.isWaiting()) {
            site = site.withReason(JobStatus.comment(record))
                    .withEstimatedStart(estimate)
                    .withDependency(Words.list(record.text("depend")).stream()
                            .filter(item -> !item.startsWith("before"))
                            .collect(Collectors.joining(",")));
        }
        return ListedJobs.of(
                site,
                request(record, status, amounts.totals()),
                state,
                status.reason(),
                new JobTimes(
                        dates.of(record, "ctime", "qtime").orElse(0),
                        amounts.shares().isEmpty()
                                ? 0
                                : dates.of(record, "stime", "start_time").orElse(0),
                        state.isFinished()
                                ? dates.of(record, "comp_time", "obittime", "mtime")
                                        .orElse(0)
                                : 0,
                        record.get(JobAmounts.LIST + "walltime")
                                .map(limit -> limit.<Long>as(PbsValues::seconds))
                                .orElse(0L)),
                amounts.shares());
    }

    /** Its size from its totals stands only if its options cannot be read. */
    private Request request(ServerState.Entry record, JobStatus status, KnownAmounts totals) {
        List<JobOption> options = new ArrayList<>(status.waits());
        options.add(requests.computeIfAbsent(
                qsubOptions(record), words -> new JobOption.Unparsed(Submission.Syntax.PBS, words)));
        String account = record.text("Account_Name").isEmpty() ? record.text("project") : record.text("Account_Name");
        if (!account.isEmpty() && !account.equals(NO_PROJECT)) {
            options.add(new JobOption.Account(account));
        }
        record.get("reserve_ID")
                .ifPresent(id -> options.add(new JobOption.InReservation(PbsReservations.nameOf(id.value()))));
        return ListedJobs.sized(
                        JobAmounts.count(record, JobAmounts.LIST + "nodect"),
                        totals.resources().cores())
                .named(record.text("Job_Name"), record.text("Job_Owner").split("@", -1)[0])
                .inQueues(List.of(record.text("queue")))
                .with(
                        Request.Flag.WHOLE_NODES,
                        record.isTrue("node_exclusive")
                                || QueueSettings.isExclusive(record.text(JobAmounts.LIST + "place")))
                .withOptions(options);
    }

    private static List<String> qsubOptions(ServerState.Entry record) {
        List<String> words = new ArrayList<>();
        for (String resource : JobAmounts.isPbs(record) ? OF_PBS : OF_TORQUE) {
            record.get(JobAmounts.LIST + resource)
                    .ifPresent(value -> words.addAll(List.of("-l", resource + "=" + value.value())));
        }
        if (!words.isEmpty()) {
            for (ServerState.Setting setting : record.settings()) {
                setting.under("Resource_List")
                        .filter(name -> !DERIVED.matcher(name).matches()
                                && !OF_TORQUE.contains(name)
                                && setting.value().matches("[\\w.:-]+"))
                        .ifPresent(name -> words.addAll(List.of("-l", name + "=" + setting.value())));
            }
            record.get("Priority").ifPresent(priority -> words.addAll(List.of("-p", priority.value())));
            record.get("project").ifPresent(project -> words.addAll(List.of("-P", project.value())));
            record.get("egroup")
                    .or(() -> record.get("group_list"))
                    .ifPresent(group -> words.addAll(List.of("-W", "group_list=" + group.value())));
            words.addAll(record.isTrue("node_exclusive") ? List.of("-n") : List.of());
            words.addAll(record.text("Rerunable").equalsIgnoreCase("false") ? List.of("-r", "n") : List.of());
        }
        return words;
    }

    private static Refusal cutShort(ServerState.Entry record) {
        return new Refusal(
                "job " + record.name() + " lacks its state, queue or nodes; the output seems to be cut short");
    }
}
