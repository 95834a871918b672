package org.placewright.model.site;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.pbs.PbsVariant;
import org.placewright.model.format.pbs.ServerTags;
import org.placewright.model.site.SchedulerAdapter.Query;
import org.placewright.model.text.HostList;

/** Torque. Tags are the properties of nodes. */
final class TorqueAdapter extends PbsFamilyAdapter {
    TorqueAdapter() {
        this(Cluster.empty("torque"));
    }

    private TorqueAdapter(Cluster real) {
        super(real);
    }

    @Override
    public SchedulerAdapter changing(Reading reading) {
        return new TorqueAdapter(reading.cluster());
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches("PBS_(DEFAULT|SERVER)");
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(
                Query.required(PbsVariant.TORQUE.answerOf("pbsnodes"), "pbsnodes", "-a"),
                Query.optional(PbsVariant.TORQUE.answerOf("qmgr"), "qmgr", "-c", "print server"));
    }

    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        return pbsnodes("-o", reason, nodes);
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return pbsnodes("-c", note, nodes);
    }

    /** Torque's qdel takes no range in an id. */
    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        List<String> command = super.cancel(id, listedIds);
        return id.matches(".*\\[.*[-,].*].*")
                ? Stream.concat(Stream.of("qdel"), jobsNamed(id, listedIds).stream())
                        .toList()
                : command;
    }

    /** A job that ignores SIGTERM looks as before until it is killed, by default two seconds later. */
    @Override
    public Duration settlingTime() {
        return Duration.ofSeconds(4);
    }

    private static Stream<List<String>> pbsnodes(String action, Optional<String> note, List<String> nodes) {
        List<String> words = new ArrayList<>(List.of("pbsnodes", action));
        note.ifPresent(text -> words.addAll(List.of("-N", text)));
        words.addAll(nodes);
        return Stream.of(words);
    }

    @Override
    public UnaryOperator<String> namesFor(Cluster design) {
        return new ServerTags(real).torqueNames(design);
    }

    /** A property that ties a node to a queue is no tag, but keeps its list from being empty. */
    @Override
    public Optional<String> lastTagRemark(List<String> nodes) {
        List<String> emptied = nodes.stream()
                .filter(node -> !new ServerTags(real).hasQueueProperty(node))
                .toList();
        return emptied.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Restart pbs_server afterwards. Until then Torque 6.1 refuses every change, even a drain, of a node that has lost its last property: "
                                + HostList.brief(emptied));
    }

    /** The properties also tie a node to its queues, so the list is never replaced whole. */
    @Override
    String tagSetting(String tag, boolean present) {
        return "properties " + (present ? "+= " : "-= ") + tag;
    }
}
