package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.wiring.Link;

/** Which values of a document an edit affects, judged from the clusters alone. */
final class AffectedValues {
    private static final Set<String> NAMED = Set.of("tags", "tagGroups", "queues", "sets", "positions");
    private static final Set<String> LISTS = Set.of("nodes", "switches", "links", "outages");

    private final Doc.Fields written;
    private final Cluster before;
    private final Cluster after;
    private final Doc.Fields was;
    private final Doc.Fields now;
    private final boolean isRename;

    AffectedValues(Doc.Fields written, Cluster before, Cluster after, boolean isRename) {
        this.written = written;
        this.before = before;
        this.after = after;
        this.isRename = isRename;
        was = ClusterEncoder.encode(before);
        now = ClusterEncoder.encode(after);
    }

    boolean isAffected(List<String> path) {
        if (path.isEmpty()) {
            return false;
        }
        String section = path.get(0);
        if (path.size() == 1 || !(NAMED.contains(section) || LISTS.contains(section)) || changesKindOfFabric(section)) {
            return !was.get(section).equals(now.get(section))
                    || (section.equals("nodes") && !before.tags().equals(after.tags()));
        }
        if (NAMED.contains(section)) {
            return !setting(was, path).equals(setting(now, path));
        }
        Doc.Fields entry = entry(path);
        return switch (section) {
            case "nodes" ->
                names(entry).stream().anyMatch(name -> !node(before, name, path).equals(node(after, name, path)))
                        || (isNames(path)
                                && gainsSeries(
                                        entry,
                                        before.nodes().names(),
                                        after.nodes().names()));
            case "switches" ->
                names(entry).stream().anyMatch(name -> !owner(before, name).equals(owner(after, name)))
                        || (isNames(path)
                                && gainsSeries(
                                        entry,
                                        before.wiring().names(),
                                        after.wiring().names()));
            case "links" -> !cables(before, entry).equals(cables(after, entry));
            default ->
                !after.outages().containsAll(OutageCodec.decode(Doc.mapping().put("outages", entry), before));
        };
    }

    /** Whether a line that only opens or closes the value may go: it is emptied, or is a part of an entry that changes. */
    boolean isFrameAffected(List<String> path) {
        String section = path.size() == 1 ? path.get(0) : "";
        boolean holdsEntries = (NAMED.contains(section) || LISTS.contains(section)) && !section.equals("tags");
        return holdsEntries ? now.get(section).isEmpty() : isAffected(path);
    }

    /** Whether the value is, or lies in, an entry that is gone, or an item of a list that the edit changes. */
    boolean mayBeDeleted(List<String> path) {
        if (isRename || path.size() < 2 || !isAffected(path)) {
            return false;
        }
        if (path.stream().skip(2).anyMatch(key -> key.matches("[0-9]{1,2}"))) {
            return true;
        }
        return switch (path.get(0)) {
            case "nodes" -> names(entry(path)).stream().noneMatch(after.nodes()::has);
            case "switches" -> names(entry(path)).stream().noneMatch(after.wiring()::has);
            case "links" -> cables(after, entry(path)).isEmpty();
            case "outages" -> true;
            default -> NAMED.contains(path.get(0)) && !now.entries(path.get(0)).containsKey(path.get(1));
        };
    }

    private boolean changesKindOfFabric(String section) {
        return Set.of("switches", "links").contains(section)
                && after.wiring().origin().isPresent();
    }

    /** One key of a tag, queue or set, or all of it. */
    private Optional<Object> setting(Doc.Fields document, List<String> path) {
        boolean isKey = path.size() > 2 && written.entries(path.get(0)).get(path.get(1)) instanceof Doc.Fields;
        return Optional.ofNullable(document.entries(path.get(0)).get(path.get(1)))
                .map(group -> isKey ? ClusterDecoder.expanded(group, "nodes").get(path.get(2)) : group);
    }

    private Doc.Fields entry(List<String> path) {
        return ClusterDecoder.expanded(written.items(path.get(0)).get(Integer.parseInt(path.get(1))), "names");
    }

    private static List<String> names(Doc.Fields entry) {
        return entry.get("names").map(ClusterDecoder::hosts).orElseGet(() -> List.of(entry.text("name")));
    }

    private static boolean isNames(List<String> path) {
        return path.size() == 2 || path.get(2).matches("names|[0-9]+");
    }

    private static boolean gainsSeries(Doc.Fields entry, List<String> before, List<String> after) {
        Set<String> series =
                names(entry).stream().map(name -> name.replaceAll("[0-9]", "")).collect(Collectors.toSet());
        return after.stream().anyMatch(name -> !before.contains(name) && series.contains(name.replaceAll("[0-9]", "")));
    }

    /** A node's tags count only in a file that gives tags on nodes. */
    private Object node(Cluster cluster, String name, List<String> path) {
        if (!cluster.nodes().has(name)) {
            return "absent";
        }
        boolean countsTags = written.items("nodes").stream()
                .anyMatch(entry ->
                        ClusterDecoder.expanded(entry, "names").get("tags").isPresent());
        List<String> tags = cluster.tags().stream()
                .filter(tag -> countsTags
                        && tag.members() instanceof Members.Listed listed
                        && listed.names().contains(name))
                .map(Tag::name)
                .toList();
        NodeSpec spec = cluster.nodes().get(cluster.nodes().indexOf(name)).spec();
        return isNames(path)
                ? List.of(spec, tags)
                : path.get(2).equals("tags")
                        ? tags
                        : ClusterEncoder.node(cluster, List.of(), spec)
                                .asFields()
                                .get(path.get(2));
    }

    private static Object owner(Cluster cluster, String name) {
        return cluster.wiring().has(name)
                ? List.of(
                        cluster.wiring().require(name),
                        WiringCodec.children(cluster.wiring()).getOrDefault(name, List.of()))
                : "absent";
    }

    private static List<Link> cables(Cluster cluster, Doc.Fields entry) {
        List<String> from = ClusterDecoder.hosts(entry.require("from"));
        List<String> to = ClusterDecoder.hosts(entry.require("to"));
        return WiringCodec.cablesOf(cluster.wiring()).stream()
                .filter(link -> from.stream().anyMatch(one -> to.stream().anyMatch(other -> link.joins(one, other))))
                .toList();
    }
}
