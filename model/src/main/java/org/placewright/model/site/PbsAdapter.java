package org.placewright.model.site;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.pbs.PbsVariant;
import org.placewright.model.format.pbs.QmgrValues;
import org.placewright.model.format.pbs.ServerTags;
import org.placewright.model.node.Node;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.site.SchedulerAdapter.Query;
import org.placewright.model.text.HostList;

/**
 * OpenPBS and PBS Professional. Tags are boolean resources of hosts. A node is a vnode, and is changed with qmgr, since pbsnodes
 * takes hosts and changes all their vnodes.
 */
final class PbsAdapter extends PbsFamilyAdapter {
    /** pbsnodes cuts a comment to so many bytes. */
    private static final int LONGEST_HOST_COMMENT = 79;

    private final Map<String, String> hosts = new HashMap<>();
    private final Map<String, List<String>> vnodes = new HashMap<>();

    PbsAdapter() {
        this(Cluster.empty("pbs"));
    }

    private PbsAdapter(Cluster real) {
        super(real);
        for (Node node : real.nodes().list()) {
            Map<String, String> kept = node.spec().passthrough().of(PassthroughSettings.Dialect.PBS);
            // The server knows a MoM by its host and its port.
            String host = kept.getOrDefault("Mom", node.name()).replace(PassthroughSettings.NODE_NAME, node.name())
                    + (kept.containsKey("Port") ? ":" + kept.get("Port") : "");
            hosts.put(node.name(), host);
            vnodes.computeIfAbsent(host, any -> new ArrayList<>()).add(node.name());
        }
    }

    @Override
    public SchedulerAdapter changing(Reading reading) {
        return new PbsAdapter(reading.cluster());
    }

    @Override
    public Optional<JobHistory> history(Shell shell, Reading reading) {
        return Optional.of(new PbsHistory(shell));
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches("PBS_(CONF_FILE|DEFAULT|SERVER|SERVER_HOST_NAME|PRIMARY|SECONDARY|BATCH_SERVICE_PORT)");
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(
                Query.required(PbsVariant.PBS.answerOf("pbsnodes"), "env", "TZ=UTC", "pbsnodes", "-av"),
                Query.optional(PbsVariant.PBS.answerOf("qmgr"), "qmgr", "-c", "print server"),
                Query.optional(PbsVariant.PBS.answerOf("qmgr print sched"), "qmgr", "-c", "print sched"),
                Query.listing(PbsVariant.PBS.answerOf("pbs_rstat"), "env", "TZ=UTC", "pbs_rstat", "-f"));
    }

    /** Setting the state outright would also clear the mark of a node that is down. */
    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        return change(nodes, "state += offline", "-o", reason);
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return change(nodes, "state -= offline", "-r", note);
    }

    /** Only pbsnodes can write some comments. */
    private Stream<List<String>> change(List<String> nodes, String state, String option, Optional<String> comment) {
        if (comment.isEmpty() || QmgrValues.isWritable(comment.get())) {
            return setNodes(
                    nodes,
                    state
                            + comment.map(text -> ", comment = " + QmgrValues.quoted(text))
                                    .orElse(""));
        }
        return Stream.of(Stream.concat(
                        Stream.of("pbsnodes", option, "-C", comment.get()),
                        nodes.stream().map(this::host))
                .toList());
    }

    /** PBS stores a letter beyond ASCII, but its own commands print it garbled. */
    @Override
    public Optional<String> objectionToReason(String node, String text) {
        return QmgrValues.isWritable(text)
                        || (vnodesBeside(node).size() == 1
                                && host(node).matches("\\w[\\w.-]*(:\\d+)?")
                                && StandardCharsets.US_ASCII.newEncoder().canEncode(text)
                                && text.length() <= LONGEST_HOST_COMMENT)
                ? Optional.empty()
                : Optional.of("PBS cannot give " + node
                        + " this reason; leave out '&', letters beyond ASCII, and one of the two kinds of quote");
    }

    @Override
    public List<String> drainRemarks(List<String> nodes) {
        Set<String> drained = Set.copyOf(nodes);
        List<String> others = nodes.stream()
                .map(this::host)
                .distinct()
                .flatMap(host -> vnodes.getOrDefault(host, List.of()).stream())
                .filter(vnode -> !drained.contains(vnode) && takesJobs(vnode))
                .toList();
        return others.isEmpty()
                ? List.of()
                : List.of("Other vnodes of the same hosts go on taking jobs: " + HostList.brief(others));
    }

    private boolean takesJobs(String vnode) {
        Node node = real.nodes().get(real.nodes().indexOf(vnode));
        return node.health().takesJobs() && node.hardware().cores() > 0;
    }

    private String host(String node) {
        return hosts.getOrDefault(node, node);
    }

    /** All those of its host, and so itself. */
    private List<String> vnodesBeside(String node) {
        return vnodes.getOrDefault(host(node), List.of());
    }

    @Override
    public UnaryOperator<String> namesFor(Cluster design) {
        return new ServerTags(real).pbsNames(design);
    }

    @Override
    public Optional<List<String>> move(JobMove move, String listedId) {
        return Optional.of(
                switch (move) {
                    case HOLD -> List.of("qhold", listedId);
                    case RELEASE -> List.of("qrls", listedId);
                    case REQUEUE -> List.of("qrerun", listedId);
                });
    }

    @Override
    public Stream<List<String>> defineTag(String tag) {
        return new ServerTags(real).isPbsResource(tag)
                ? Stream.empty()
                : Stream.of(List.of("qmgr", "-c", "create resource " + tag + " type=boolean,flag=h"));
    }

    @Override
    String tagSetting(String tag, boolean present) {
        return "resources_available." + tag + " = " + (present ? "True" : "False");
    }
}
