package org.placewright.model.site;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsJobIds;
import org.placewright.model.format.pbs.PbsJobs;
import org.placewright.model.format.pbs.ServerTags;
import org.placewright.model.job.Job;
import org.placewright.model.text.Refusal;

/** What PBS and Torque have in common: pbsnodes, qmgr, qstat and qdel. */
abstract class PbsFamilyAdapter implements SchedulerAdapter, SchedulerAdapter.Tagging {

    /** A statement is one argument of qmgr, and Linux allows an argument 128 KiB. */
    private static final int NODES_IN_A_STATEMENT = 1_000;

    private static final Pattern NO_ANSWER =
            Pattern.compile("(?i)timed? ?out|End of File|Premature end of message|Connection reset");

    private static final Pattern GONE = Pattern.compile("(?i)Unknown Job Id|Job has finished");
    private static final String NOT_ALLOWED = "Unauthorized Request";

    final Cluster real;

    PbsFamilyAdapter(Cluster real) {
        this.real = real;
    }

    @Override
    public Query jobQuery() {
        return Query.required("qstat", "env", "TZ=UTC", "qstat", "-f", "-t");
    }

    @Override
    public boolean drainNeedsReason() {
        return false;
    }

    /** A node that PBS has put in maintenance is out of use without being offline, and only until its jobs are resumed. */
    @Override
    public boolean staysOutOfUse(NodeStatus node) {
        return node.isDrained();
    }

    @Override
    public boolean leavesResultOpen(String complaint) {
        return NO_ANSWER.matcher(complaint).find();
    }

    /** qdel goes to the server that an id names, so an id of another server is refused. */
    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        String server = serverIn(id);
        List<String> listed = listedIds.stream()
                .map(PbsFamilyAdapter::serverIn)
                .filter(name -> !name.isEmpty())
                .toList();
        if (!server.isEmpty() && !listed.isEmpty() && !listed.contains(server)) {
            throw new Refusal("job " + id + " belongs to another server than this cluster's " + listed.get(0));
        }
        return List.of("qdel", id);
    }

    /** An array is named as {@code 7[]}, and some of its jobs as {@code 7[3]} or {@code 7[2-8:2]}. */
    @Override
    public List<String> jobsNamed(String id, List<String> listedIds) {
        return listedIds.stream().filter(PbsJobIds.namedBy(id)).toList();
    }

    @Override
    public List<String> jobsLeft(Shell shell, String id) {
        List<String> qstat = List.of("env", "TZ=UTC", "qstat", "-f", "-t", id.replaceFirst("\\[.*]", "[]"));
        Shell.Answer answer =
                shell.attempt(List.of(new Shell.Step(qstat, "", true))).get(0);
        if (GONE.matcher(answer.err()).find()) {
            return List.of();
        }
        if (!answer.succeeded() && !answer.err().contains(NOT_ALLOWED)) {
            throw new Refusal(answer.complaints().collect(Collectors.joining("; ")));
        }
        SourceFile listing = new SourceFile(Path.of("qstat"), answer.out());
        if (!PbsJobs.isListing(listing)) {
            // The server hides another user's job, but its nodes still name it.
            return jobsNamed(
                    id,
                    Reading.withoutJobs(shell, clusterQueries().subList(0, 1)).unfinishedIds());
        }
        return jobsNamed(
                id,
                PbsJobs.read(listing, ZoneOffset.UTC).stream()
                        .filter(job ->
                                !job.state().isFinished() && !job.reason().equals(PbsJobs.ENDING))
                        .map(Job::externalId)
                        .toList());
    }

    /** The short name of the server in 7.srv.example.org or 7.srv@other, or none. */
    private static String serverIn(String id) {
        return id.replaceFirst("^(.*@|[^.]*\\.?)", "").replaceFirst("\\..*", "");
    }

    @Override
    public Tagging tagging() {
        return this;
    }

    @Override
    public boolean acceptsTag(String tag) {
        return tag.matches("\\w[\\w.-]*");
    }

    /** New tags come first, since Torque takes no change of a node whose last property has gone. */
    @Override
    public Stream<List<String>> retag(List<String> nodes, TagChange change) {
        return Stream.concat(
                        change.added().map(tag -> tagSetting(tag, true)),
                        change.removed().map(tag -> tagSetting(tag, false)))
                .flatMap(setting -> setNodes(nodes, setting));
    }

    @Override
    public List<String> queuesNeeding(String tag) {
        return new ServerTags(real).queuesNeeding(tag);
    }

    static Stream<List<String>> setNodes(List<String> nodes, String setting) {
        return IntStream.iterate(0, from -> from < nodes.size(), from -> from + NODES_IN_A_STATEMENT)
                .mapToObj(from -> nodes.subList(from, Math.min(nodes.size(), from + NODES_IN_A_STATEMENT)))
                .map(some -> List.of("qmgr", "-c", "set node " + String.join(",", some) + " " + setting));
    }

    /** What follows {@code set node NAMES} to give nodes a tag, or to take it from them. */
    abstract String tagSetting(String tag, boolean present);
}
