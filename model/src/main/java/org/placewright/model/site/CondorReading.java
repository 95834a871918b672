package org.placewright.model.site;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.htcondor.AdTable;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.htcondor.ConfigurationDump;
import org.placewright.model.format.htcondor.Schedds;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.site.SchedulerAdapter.Query;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Reads an HTCondor pool: its slots from the collector, and its jobs from every schedd. */
final class CondorReading {
    /**
     * A policy may use any attribute, so these slots' ads are read whole. A machine's further static slots, of which there may be hundreds,
     * are taken to be like the last of these.
     */
    private static final String DESCRIBING =
            "DynamicSlot =!= true && (SlotID =?= undefined || SlotID <= 8 || SlotTypeID > 1 || PartitionableSlot || size(AssignedGPUs) > 0)";
    /** Always true. The collector leaves out absent machines unless the constraint names this attribute. */
    private static final String ABSENT_TOO = "(Absent =?= true || Absent =!= true)";

    private static final int MOST_MACHINES_NAMED = 200;

    static final Query JOBS = jobs(List.of(), "-global");

    private static final Query SUBMIT_HOST = Query.optional(
            "condor_config_val",
            "condor_config_val",
            "-dump",
            "-expand",
            anyOf(CondorKnob.Host.SUBMIT) + "|^(SCHEDD_HOST|SCHEDD_NAME|FULL_HOSTNAME)$");
    private static final Query NEGOTIATOR = Query.optional(
            "condor_config_val -negotiator",
            "condor_config_val",
            "-negotiator",
            "-dump",
            "-expand",
            anyOf(CondorKnob.Host.NEGOTIATOR));
    private static final Pattern SETTING = Pattern.compile("(?m)^(\\w+) = (\\S+)$");

    private CondorReading() {}

    /** A daemon takes no pattern that begins with a sign. */
    private static String anyOf(CondorKnob.Host host) {
        return CondorKnob.of(host).stream().map(knob -> knob + "$").collect(Collectors.joining("|"));
    }

    /** Of these machines at least, or of all if none is named. */
    static List<Query> machines(List<String> names) {
        String only = names.isEmpty() || names.size() > MOST_MACHINES_NAMED
                ? ""
                : " && stringListMember(Machine, \"" + String.join(",", names) + "\")";
        return List.of(
                Query.required(
                        "condor_status",
                        "condor_status",
                        "-long",
                        "-constraint",
                        ABSENT_TOO + " && " + DESCRIBING + only),
                new Query(
                        "condor_status of every slot",
                        words(AdTable.SLOTS.arguments(List.of()), "condor_status", "-constraint", ABSENT_TOO + only),
                        false),
                Query.optional(
                        "condor_status -master",
                        "condor_status",
                        "-master",
                        "-long",
                        "-attributes",
                        "MyType,Machine,STARTD_StartTime",
                        "-constraint",
                        "STARTD_StartTime =!= undefined" + only));
    }

    /** It may fail, since it does if the last of several schedds is silent. */
    static Query jobs(Collection<String> policyNames, String... selection) {
        return new Query(
                "condor_q",
                words(
                        AdTable.JOBS.arguments(policyNames),
                        Stream.concat(Stream.of("condor_q", "-allusers"), Stream.of(selection))
                                .toArray(String[]::new)),
                true);
    }

    private static List<String> words(List<String> arguments, String... command) {
        return Stream.concat(Stream.of(command), arguments.stream()).toList();
    }

    static Reading take(Shell shell) {
        List<Query> queries = Stream.concat(Stream.of(SUBMIT_HOST, NEGOTIATOR), machines(List.of()).stream())
                .toList();
        List<Shell.Answer> answers = ask(shell, queries);
        Reading ofSlots = ofSlots(queries, answers);
        // Only the slots tell which attributes of a job matter.
        Set<String> policyNames = CondorSite.of(ofSlots.cluster()).policyNames();
        Shell.Answer queue = ask(shell, List.of(jobs(policyNames, "-global"))).get(0);
        Set<String> silent = Schedds.silentIn(queue.err() + "\n" + (queue.out().startsWith("\"") ? "" : queue.out()));
        if (!queue.succeeded() && silent.isEmpty()) {
            throw new Refusal(Words.some(queue.complaints().toList(), 2));
        }
        CondorJobs listed = listed(queue, policyNames);
        // Without GlobalJobId, which only a wrapper of condor_q could drop, the slots must tell whose jobs these are.
        boolean namesSchedds =
                listed.jobs().stream().allMatch(job -> job.externalId().contains("@"));
        return withJobs(
                ofSlots,
                listed,
                new Schedds(
                        namesSchedds ? localSchedd(answers.get(0).out()) : listed.likeliestHome(ofSlots.jobs()),
                        silent),
                true);
    }

    static Reading takeMachines(Shell shell, List<String> names) {
        List<Query> machines = machines(names);
        return ofSlots(machines, ask(shell, machines));
    }

    /** Adds saved listings of condor_q, if there are any, to what saved slots have given. Another scheduler's reading stays as it is. */
    static Reading withSaved(Reading ofSlots, List<SourceFile> listings) {
        if (listings.isEmpty()
                && ofSlots.imported().parts().stream().noneMatch(part -> part.family() == FormatFamily.HTCONDOR)) {
            return ofSlots;
        }
        CondorJobs listed = CondorJobs.read(
                listings,
                listings.isEmpty() ? Set.of() : CondorSite.of(ofSlots.cluster()).policyNames());
        Set<String> silent = new TreeSet<>();
        listings.forEach(file -> silent.addAll(Schedds.silentIn(file.text())));
        return withJobs(
                ofSlots, listed, new Schedds(listed.likeliestHome(ofSlots.jobs()), silent), !listings.isEmpty());
    }

    static List<Shell.Answer> ask(Shell shell, List<Query> queries) {
        return shell.attempt(queries.stream()
                .map(query -> new Shell.Step(query.command(), "", query.optional()))
                .toList());
    }

    static CondorJobs listed(Shell.Answer queue, Collection<String> policyNames) {
        SourceFile file = whole(JOBS, queue);
        if (!file.text().isBlank() && !CondorJobs.isListing(file)) {
            throw Reading.badAnswer(file);
        }
        return CondorJobs.read(List.of(file), policyNames);
    }

    private static Reading ofSlots(List<Query> queries, List<Shell.Answer> answers) {
        List<SourceFile> files = IntStream.range(0, queries.size())
                .filter(at ->
                        answers.get(at).succeeded() && !answers.get(at).out().isBlank())
                .mapToObj(at -> whole(queries.get(at), answers.get(at)))
                .filter(file -> !file.path().toString().startsWith(SUBMIT_HOST.name()) || ConfigurationDump.isOne(file))
                .toList();
        if (files.stream().allMatch(ConfigurationDump::isOne)) {
            throw new Refusal("condor_status lists no machine");
        }
        return Reading.of(
                new Reading.Output(files, List.of(), false),
                List.of(),
                ZoneOffset.UTC,
                Instant.now().getEpochSecond());
    }

    private static SourceFile whole(Query query, Shell.Answer answer) {
        SourceFile file = new SourceFile(Path.of(query.name()), answer.out());
        if (file.endsAbruptly()) {
            throw Reading.badAnswer(file);
        }
        return file;
    }

    /** The schedd that plain condor_q asks, by HTCondor's rule for a daemon's name. */
    private static String localSchedd(String settings) {
        Map<String, String> values = SETTING.matcher(settings)
                .results()
                .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2), (first, second) -> first));
        String host = values.getOrDefault("FULL_HOSTNAME", "");
        String name = values.getOrDefault("SCHEDD_NAME", host);
        return values.getOrDefault("SCHEDD_HOST", name.contains("@") || name.equals(host) ? name : name + "@" + host);
    }

    private static Reading withJobs(Reading ofSlots, CondorJobs listed, Schedds schedds, boolean listsJobs) {
        List<Job> jobs = listed.with(ofSlots.jobs(), schedds);
        Set<String> evicting = listed.jobs().stream()
                .filter(job -> listed.evictable().contains(job.externalId()))
                .flatMap(job -> job.nodes().stream())
                .collect(Collectors.toSet());
        return new Reading(
                ofSlots.imported().withWarnings(schedds.warnings()),
                jobs,
                ofSlots.nodes().stream()
                        .map(node ->
                                evicting.contains(node.name()) ? node.with(SiteNode.State.RUNS_EVICTABLE_JOB) : node)
                        .toList(),
                Instant.ofEpochSecond(Math.max(ofSlots.time().getEpochSecond(), SavedTime.lastEvent(jobs))),
                new Reading.Output(
                        ofSlots.output().files(),
                        ofSlots.output().unanswered(),
                        listsJobs,
                        ofSlots.output().leftOut(),
                        schedds));
    }
}
