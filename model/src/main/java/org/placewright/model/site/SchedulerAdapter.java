package org.placewright.model.site;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;

/**
 * All that differs between real schedulers: the commands that read one, and those that change it. A command is a list of
 * words. To support another scheduler, implement this and list it in {@link Scheduler}.
 */
interface SchedulerAdapter {
    /** An optional query may fail, as it does for a user who is no manager. */
    record Query(String name, List<String> command, boolean optional, boolean mayBeEmpty) {
        Query(String name, List<String> command, boolean optional) {
            this(name, command, optional, false);
        }

        /** An optional query that prints nothing if there is nothing to list. */
        static Query listing(String name, String... command) {
            return new Query(name, List.of(command), true, true);
        }

        static Query required(String name, String... command) {
            return new Query(name, List.of(command), false);
        }

        static Query optional(String name, String... command) {
            return new Query(name, List.of(command), true);
        }
    }

    /** Changes the tags of nodes while the scheduler runs. */
    interface Tagging {
        boolean acceptsTag(String tag);

        /** The name under which the cluster holds each tag of a design. It refuses a tag that can have none. */
        default UnaryOperator<String> namesFor(Cluster design) {
            return tag -> tag;
        }

        /** The queues that would lose a node along with this tag. */
        default List<String> queuesNeeding(String tag) {
            return List.of();
        }

        /** The commands that must run before any node can get a tag that the cluster does not have yet. */
        default Stream<List<String>> defineTag(String tag) {
            return Stream.empty();
        }

        Stream<List<String>> retag(List<String> nodes, TagChange change);

        /** What the user must know before these nodes lose their last tag. */
        default Optional<String> lastTagRemark(List<String> nodes) {
            return Optional.empty();
        }

        /** What an administrator must still do for the tags to last. */
        default Optional<String> tagRemark() {
            return Optional.empty();
        }
    }

    /** Submits the script on its standard input to the nodes that we chose. */
    interface Submitting {
        /** With no nodes, the scheduler chooses. */
        List<String> submit(BatchScript script, List<String> nodes);

        /** Changes nothing. The choices are in the order in which we prefer them. */
        Trial tryOut(Shell shell, BatchScript script, List<List<String>> choices);

        /** From what the command printed. */
        Optional<String> submittedId(String output);

        /** Asks whether the job runs or waits, for a message. Refused if the scheduler does not list it. */
        String whereIs(Shell shell, String id);
    }

    /** The adapter that writes the changes of the cluster that was read, where the commands depend on what it has. */
    default SchedulerAdapter changing(Reading reading) {
        return this;
    }

    /** Whether this environment variable decides which server the commands ask. */
    boolean selectsServer(String variable);

    default boolean readsSlurmConf() {
        return false;
    }

    /** The queries for the nodes, queues and topology. The nodes come first. */
    List<Query> clusterQueries();

    Query jobQuery();

    /** The rules' queries are for a scheduler that has such rules. */
    default Reading read(Shell shell, RuleQueries rules) {
        return QueryAnswers.ofClusterAndJobs(shell, jobQuery(), List.of()).reading(Optional.empty(), List.of());
    }

    /** Empty if the cluster that gave this reading keeps no history that can be asked. */
    default Optional<JobHistory> history(Shell shell, Reading reading) {
        return Optional.empty();
    }

    /** Whether the job query prints a heading even if there is no job, so that an empty answer is a fault. */
    default boolean alwaysPrintsJobHeading() {
        return false;
    }

    /** Whether the node would take no jobs even without a drain. One that merely does not answer would, once it is back. */
    boolean staysOutOfUse(NodeStatus node);

    /** The reason is empty where the node's own is to stay, which only happens unless {@link #drainNeedsReason}. */
    Stream<List<String>> drain(List<String> nodes, Optional<String> reason);

    boolean drainNeedsReason();

    /** Why this text cannot be made the node's reason, if it cannot. */
    default Optional<String> objectionToReason(String node, String text) {
        return Optional.empty();
    }

    /** What whoever drains these nodes should know beforehand. */
    default List<String> drainRemarks(List<String> nodes) {
        return List.of();
    }

    /** Slurm refuses to resume any other node, and PBS would only lose the note on it. */
    default boolean canResume(NodeStatus node) {
        return node.isDrained() || node.isSetDown();
    }

    /** The states that {@link #canResume} accepts, for a message. */
    default String resumableStates() {
        return "drained";
    }

    /** The note replaces the node's reason. It is empty where the reason is to stay, or {@link #resumeClearsReason}. */
    Stream<List<String>> resume(List<String> nodes, Optional<String> note);

    /** What the user must know before these nodes are resumed. */
    default List<String> resumeRemarks(List<String> nodes) {
        return List.of();
    }

    default boolean resumeClearsReason() {
        return false;
    }

    /** The id by which a cancel names the job that the user calls so. */
    default String fullId(String id) {
        return id;
    }

    /** The listed ids are those of the jobs that the cluster has just shown. */
    List<String> cancel(String id, List<String> listedIds);

    /** The command for one listed job, if it has been tried on the real scheduler. */
    default Optional<List<String>> move(JobMove move, String listedId) {
        return Optional.empty();
    }

    /** Those of the listed jobs that a cancel of this id ends. An id may leave off a server's name, or a process's number. */
    default List<String> jobsNamed(String id, List<String> listedIds) {
        return listedIds.stream()
                .filter(listed -> listed.equals(id) || listed.startsWith(id + "."))
                .toList();
    }

    /** After a cancel: asks for the jobs of this id that have not ended and are not ending, named as by {@link #jobsNamed}. */
    default List<String> jobsLeft(Shell shell, String id) {
        return jobsNamed(id, Reading.take(shell).unfinishedIds());
    }

    /** After a change of nodes: asks for their states and tags. The reading may hold other nodes too. */
    default Reading readNodes(Shell shell, List<String> nodes) {
        return Reading.withoutJobs(shell, clusterQueries());
    }

    /** Whether a drain of this node has taken effect. */
    default boolean showsDrain(NodeStatus node) {
        return staysOutOfUse(node);
    }

    /** Whether a resume of this node has taken effect. */
    default boolean showsResume(NodeStatus node) {
        return !canResume(node);
    }

    /** How long a change may take to show in the scheduler's answers. */
    default Duration settlingTime() {
        return Duration.ofSeconds(2);
    }

    /** Whether this line of a command's standard error says that the server gave no answer, and so may yet make the change. */
    default boolean leavesResultOpen(String complaint) {
        return false;
    }

    /** Refused if the scheduler cannot change tags while it runs. */
    Tagging tagging();

    default Optional<Submitting> submitting() {
        return Optional.empty();
    }
}
