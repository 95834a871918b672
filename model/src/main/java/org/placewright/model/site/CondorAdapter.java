package org.placewright.model.site;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.SiteNode.State;
import org.placewright.model.format.htcondor.Retirement;
import org.placewright.model.format.htcondor.Schedds;
import org.placewright.model.node.Health;
import org.placewright.model.site.SchedulerAdapter.Query;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * HTCondor. Its commands for a change depend on what a reading has shown of each machine and schedd.
 *
 * @param seen the reading, once a change is being written
 */
record CondorAdapter(Optional<Reading> seen) implements SchedulerAdapter {
    CondorAdapter() {
        this(Optional.empty());
    }

    @Override
    public SchedulerAdapter changing(Reading reading) {
        return new CondorAdapter(Optional.of(reading));
    }

    @Override
    public Optional<JobHistory> history(Shell shell, Reading reading) {
        return Optional.of(new ScheddHistories(shell, reading));
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches(
                "CONDOR_CONFIG|(?i:_CONDOR_(CONDOR_HOST|COLLECTOR_HOST|SCHEDD_(HOST|NAME|ADDRESS_FILE)))");
    }

    @Override
    public List<Query> clusterQueries() {
        return CondorReading.machines(List.of());
    }

    @Override
    public Query jobQuery() {
        return CondorReading.JOBS;
    }

    @Override
    public Reading read(Shell shell, RuleQueries rules) {
        return CondorReading.take(shell);
    }

    @Override
    public Reading readNodes(Shell shell, List<String> nodes) {
        return CondorReading.takeMachines(shell, nodes);
    }

    /** A daemon tells the collector of a change within a few seconds, and one that is started needs a few more. */
    @Override
    public Duration settlingTime() {
        return Duration.ofSeconds(15);
    }

    /** A machine that does not answer cannot be told to drain, so it is left as it is too. */
    @Override
    public boolean staysOutOfUse(NodeStatus node) {
        return !node.health().takesJobs() && !node.states().contains(State.RESUMES_BY_ITSELF);
    }

    @Override
    public boolean showsDrain(NodeStatus node) {
        return staysOutOfUse(node) && (node.health() == Health.DRAINED || node.isSetDown());
    }

    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        return drains().drain(nodes, reason.orElseThrow());
    }

    @Override
    public List<String> drainRemarks(List<String> nodes) {
        return drains().drainRemarks(nodes);
    }

    @Override
    public boolean drainNeedsReason() {
        return true;
    }

    @Override
    public Optional<String> objectionToReason(String node, String text) {
        return Optional.of("a reason that begins with " + Words.quote(Retirement.DEFRAG)
                        + " marks a drain of condor_defrag, which evicts jobs; give another")
                .filter(objection -> text.startsWith(Retirement.DEFRAG));
    }

    @Override
    public boolean canResume(NodeStatus node) {
        return node.isDrained()
                || node.isSetDown()
                || (node.states().contains(State.STOPPING) && !node.states().contains(State.RESUMES_BY_ITSELF));
    }

    @Override
    public boolean showsResume(NodeStatus node) {
        return node.health() != Health.DOWN && !canResume(node);
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return drains().resume(nodes);
    }

    @Override
    public List<String> resumeRemarks(List<String> nodes) {
        return drains().resumeRemarks(nodes);
    }

    @Override
    public boolean resumeClearsReason() {
        return true;
    }

    /** A plain id is the local schedd's, or else that of the one schedd which has such a job. A schedd's domain may be left off. */
    @Override
    public String fullId(String id) {
        String number = Schedds.number(id);
        if (!number.matches("\\d+(\\.\\d+)?")) {
            throw new Refusal(Words.quote(id) + " is not the id of a job");
        }
        String named = Schedds.NONE.of(id);
        Schedds schedds = schedds();
        List<String> having = seen.orElseThrow().unfinishedIds().stream()
                .filter(listed -> isOf(number, listed))
                .map(schedds::of)
                .distinct()
                .filter(schedd -> named.isEmpty() || (schedd + ".").startsWith(named + "."))
                .toList();
        if (named.isEmpty() && schedds.isSilentOn(id)) {
            throw new Refusal(
                    "the schedd " + schedds.home() + " does not answer; name another's job as " + id + "@SCHEDD");
        }
        String first = named.isEmpty() ? schedds.home() : named;
        if (having.size() > 1 && !having.contains(first)) {
            throw new Refusal("several schedds have a job " + id + "; name one of "
                    + Words.some(
                            having.stream().map(schedd -> number + "@" + schedd).toList(), 5));
        }
        return having.isEmpty() ? id : qualified(number, having.contains(first) ? first : having.get(0));
    }

    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        return Stream.concat(Stream.of("condor_rm"), selection(id)).toList();
    }

    @Override
    public List<String> jobsNamed(String id, List<String> listedIds) {
        Schedds schedds = schedds();
        String schedd = Schedds.NONE.of(id);
        return listedIds.stream()
                .filter(listed ->
                        isOf(Schedds.number(id), listed) && schedds.of(listed).equals(schedd))
                .map(listed -> qualified(Schedds.number(listed), schedd))
                .toList();
    }

    /** Only the schedd is asked, since the collector shows a job in its slot for a while longer. */
    @Override
    public List<String> jobsLeft(Shell shell, String id) {
        Shell.Answer answer = CondorReading.ask(
                        shell,
                        List.of(CondorReading.jobs(List.of(), selection(id).toArray(String[]::new))))
                .get(0);
        if (!answer.succeeded()) {
            throw new Refusal(Words.some(answer.complaints().toList(), 2));
        }
        return CondorReading.listed(answer, List.of()).jobs().stream()
                .filter(job -> !job.state().isFinished() && isOf(Schedds.number(id), job.externalId()))
                .map(job -> qualified(Schedds.number(job.externalId()), Schedds.NONE.of(id)))
                .toList();
    }

    @Override
    public Tagging tagging() {
        throw new Refusal("HTCondor takes tags only from its configuration; export that, and run condor_reconfig");
    }

    private CondorDrains drains() {
        return new CondorDrains(seen.orElseThrow());
    }

    private Schedds schedds() {
        return seen.orElseThrow().output().schedds();
    }

    /** A number without a process names all of a cluster. */
    private static boolean isOf(String number, String listed) {
        return (Schedds.number(listed) + ".").startsWith(number + ".");
    }

    private static String qualified(String number, String schedd) {
        return schedd.isEmpty() ? number : number + "@" + schedd;
    }

    /** The arguments of condor_q and condor_rm that name a job by its full id. */
    private static Stream<String> selection(String id) {
        return id.contains("@") ? Stream.of("-name", Schedds.NONE.of(id), Schedds.number(id)) : Stream.of(id);
    }
}
