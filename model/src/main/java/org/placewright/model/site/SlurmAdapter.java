package org.placewright.model.site;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.squeue.SlurmJobs;
import org.placewright.model.site.SchedulerAdapter.Query;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Slurm, through scontrol, squeue, scancel and sbatch. Tags are its features. */
final class SlurmAdapter implements SchedulerAdapter, SchedulerAdapter.Tagging {
    /** Slurm's own reason. It takes such a node back by itself when it answers again. */
    private static final String NOT_RESPONDING = "Not responding";

    /** The states of a job that has ended, or whose nodes are only cleaning up after it. */
    private static final Pattern ENDED = Pattern.compile(
            "COMPLETING|STAGE_OUT|CANCELLED|COMPLETED|FAILED|TIMEOUT|DEADLINE|NODE_FAIL|BOOT_FAIL|OUT_OF_MEMORY|PREEMPTED|REVOKED");

    private static final Pattern NO_ANSWER =
            Pattern.compile("(?i)timed out|Zero Bytes were transmitted|receive failure|Connection reset");

    /** A failure that Slurm's own squeue did not report. A controller that is in trouble is not asked twice. */
    private static final Pattern WRAPPER_FAILED =
            Pattern.compile("(?s)squeue failed(?!.*(?:slurm_load|squeue: (?:error|fatal)))");

    @Override
    public Optional<JobHistory> history(Shell shell, Reading reading) {
        return reading.cluster().rules().config().hasAccounting()
                ? Optional.of(new SlurmHistory(shell))
                : Optional.empty();
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches("SLURM_(CONF|CONF_SERVER|CLUSTERS)");
    }

    @Override
    public boolean readsSlurmConf() {
        return true;
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(
                Query.required(
                        "scontrol show nodes",
                        "env",
                        "SLURM_TIME_FORMAT=%s",
                        "SCONTROL_FUTURE=1",
                        "scontrol",
                        "--all",
                        "--details",
                        "show",
                        "nodes"),
                Query.required("scontrol show partitions", "scontrol", "--all", "show", "partitions"),
                Query.optional("scontrol show topology", "scontrol", "show", "topology"));
    }

    @Override
    public Query jobQuery() {
        return new Query("squeue", SlurmJobs.command(delimiter()), false);
    }

    private static String delimiter() {
        return "|" + Shell.nonce().substring(8) + "|";
    }

    @Override
    public Reading read(Shell shell, RuleQueries rules) {
        try {
            return read(shell, rules, jobQuery(), false);
        } catch (Refusal failure) {
            if (!WRAPPER_FAILED.matcher(String.valueOf(failure.getMessage())).lookingAt()) {
                throw failure;
            }
            return read(shell, rules, new Query("squeue", SlurmJobs.shortCommand(delimiter()), false), true);
        }
    }

    private Reading read(Shell shell, RuleQueries rules, Query jobs, boolean isShortListing) {
        Query details = new Query("scontrol show jobs", SlurmJobs.detailsCommand(), true);
        List<Query> ofRules = rules.queries(shell);
        QueryAnswers answers = QueryAnswers.ofClusterAndJobs(
                shell, jobs, Stream.concat(Stream.of(details), ofRules.stream()).toList());
        RuleQueries.Answers ruleAnswers =
                rules.take(ofRules.stream().map(answers::to).toList());
        return answers.reading(Optional.of(answers.to(details)), ruleAnswers.files())
                .withUnseen(isShortListing ? ruleAnswers.withFailed("squeue --Format") : ruleAnswers);
    }

    @Override
    public boolean alwaysPrintsJobHeading() {
        return true;
    }

    @Override
    public boolean staysOutOfUse(NodeStatus node) {
        return node.isDrained() || (node.isSetDown() && !node.reason().equals(NOT_RESPONDING));
    }

    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        String text = reason.orElseThrow();
        // scontrol takes off one pair of double quotes, so a reason that starts or ends with one gets a spare pair.
        return Stream.of(
                update(nodes, "State=DRAIN", "Reason=" + (text.matches("\".*|.*\"") ? '"' + text + '"' : text)));
    }

    @Override
    public boolean drainNeedsReason() {
        return true;
    }

    @Override
    public String resumableStates() {
        return "drained or down";
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return Stream.of(update(nodes, "State=RESUME"));
    }

    @Override
    public boolean resumeClearsReason() {
        return true;
    }

    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        return Stream.concat(Stream.of("scancel"), SlurmJobIds.forScancel(id)).toList();
    }

    @Override
    public Optional<List<String>> move(JobMove move, String listedId) {
        return Optional.of(List.of(
                "scontrol", Words.of(move), SlurmJobIds.forScancel(listedId).collect(Collectors.joining(","))));
    }

    @Override
    public List<String> jobsNamed(String id, List<String> listedIds) {
        return SlurmJobIds.named(id, listedIds);
    }

    @Override
    public List<String> jobsLeft(Shell shell, String id) {
        Map<String, String> states = SlurmJobIds.statesOf(shell, id);
        states.values().removeIf(ENDED.asMatchPredicate());
        return SlurmJobIds.named(id, states.keySet());
    }

    @Override
    public Reading readNodes(Shell shell, List<String> nodes) {
        Query all = clusterQueries().get(0);
        List<String> command = Stream.concat(all.command().stream(), Stream.of(HostList.foldTrailing(nodes)))
                .toList();
        return Reading.withoutJobs(shell, List.of(new Query(all.name(), command, false)));
    }

    @Override
    public boolean showsDrain(NodeStatus node) {
        return node.isDrained();
    }

    @Override
    public boolean leavesResultOpen(String complaint) {
        return NO_ANSWER.matcher(complaint).find();
    }

    @Override
    public Tagging tagging() {
        return this;
    }

    @Override
    public Optional<String> tagRemark() {
        return Optional.of(
                "Slurm forgets these features at its next reconfigure, so put them into slurm.conf too, as 'apply' does");
    }

    @Override
    public boolean acceptsTag(String tag) {
        return tag.matches("\\w[\\w.:=+@/-]*");
    }

    @Override
    public Stream<List<String>> retag(List<String> nodes, TagChange change) {
        // Given the available features alone, Slurm would make them all active.
        List<String> available = update(
                nodes,
                "AvailableFeatures=" + String.join(",", change.after()),
                "ActiveFeatures=" + change.stillActive().collect(Collectors.joining(",")));
        String active = Stream.concat(change.stillActive(), change.added()).collect(Collectors.joining(","));
        return change.added().findAny().isEmpty()
                ? Stream.of(available)
                : Stream.of(available, update(nodes, "ActiveFeatures=" + active));
    }

    @Override
    public Optional<Submitting> submitting() {
        return Optional.of(new SlurmSubmitting());
    }

    private static List<String> update(List<String> nodes, String... settings) {
        return Stream.concat(
                        Stream.of("scontrol", "update", "NodeName=" + HostList.foldTrailing(nodes)),
                        Stream.of(settings))
                .toList();
    }
}
