package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Sizes;

/** What a resource or a property in a request of qsub means among a cluster's tags, attributes, sets and queues. */
public record Conditions(Cluster cluster) {
    public static final String GPU_TYPE = "gpu_type";
    public static final String GPU_MEMORY = "gpu_mem";

    public static String queueResource(Cluster cluster) {
        return cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.PBS)
                .getOrDefault(PbsKeys.QUEUE_RESOURCE, PbsKeys.USUAL_QUEUE_RESOURCE);
    }

    public boolean isOnNodes(String name) {
        return cluster.tag(name).isPresent()
                || cluster.nodes().attributeNames().contains(name)
                || !cluster.setsWithKey(name).isEmpty();
    }

    /** A tag, unless it is a node's name. */
    public Selection property(String word) {
        List<String> named = cluster.tag(word).isPresent() ? List.of() : nodesNamed(word, false);
        return named.isEmpty() ? new Selection.Named(Selection.Space.TAG, word) : Selection.ofNodes(named);
    }

    /** As Torque's {@code feature} has them: all of those between colons, and any of those between bars. */
    public Selection features(String text) {
        return Selection.allOf(Stream.of(text.split("[:,]", -1))
                .filter(either -> !either.isEmpty())
                .map(either -> Selection.anyOf(
                        Stream.of(either.split("\\|", -1)).map(this::property).toList())));
    }

    public Selection of(String name, String value) {
        if (name.matches("host|vnode")) {
            List<String> named = nodesNamed(value, name.equals("host"));
            return Selection.ofNodes(named.isEmpty() ? List.of(value) : named);
        }
        if (name.equals(GPU_TYPE)
                && !cluster.nodes().typesOf(ResourceKind.GPUS).stream().allMatch(String::isEmpty)) {
            Selection ofGpus = new Selection.Comparison("gpu-type", Selection.Operator.EQUAL, value);
            return isOnNodes(name) ? Selection.anyOf(List.of(ofGpus, ofValue(name, value))) : ofGpus;
        }
        if (name.equals(GPU_MEMORY) && !isOnNodes(name)) {
            return new Selection.Comparison(
                    "gpu-memory",
                    Selection.Operator.AT_LEAST,
                    (PbsSizes.bytes(value) + Sizes.MIB - 1) / Sizes.MIB + "MB");
        }
        return name.equalsIgnoreCase(queueResource(cluster))
                        && cluster.setsWithKey(name).isEmpty()
                ? ofQueues(name, value)
                : ofValue(name, value);
    }

    /** An import has made the nodes with this value the members of the queues that ask for it. */
    private Selection ofQueues(String name, String value) {
        List<Selection> having = new ArrayList<>();
        cluster.queues().stream()
                .filter(queue -> queue.passthrough()
                        .anyCase(PassthroughSettings.Dialect.PBS)
                        .getOrDefault("default_chunk." + name, queue.name())
                        .equals(value))
                .forEach(queue -> having.add(queue.selection()));
        if (isOnNodes(name)) {
            having.add(ofValue(name, value));
        }
        return having.isEmpty() ? new Selection.Named(Selection.Space.QUEUE, value) : Selection.anyOf(having);
    }

    private Selection ofValue(String name, String value) {
        if (!cluster.setsWithKey(name).isEmpty()) {
            return new Selection.Named(
                    Selection.Space.SET,
                    cluster.setsWithKey(name).stream()
                            .filter(set -> set.value().equals(value))
                            .map(PlacementSet::name)
                            .findFirst()
                            .orElse(name + "=" + value));
        }
        boolean isFlag = value.matches("(?i)true|false");
        if (cluster.nodes().attributeNames().contains(name)) {
            boolean isAmount = !cluster.nodes()
                    .having(spec -> spec.attributes().get(name) instanceof Attribute.Size
                            || spec.attributes().get(name) instanceof Attribute.Quantity)
                    .isEmpty();
            return new Selection.Comparison(
                    name,
                    isAmount ? Selection.Operator.AT_LEAST : Selection.Operator.EQUAL,
                    isFlag ? value.toLowerCase(Locale.ROOT) : value);
        }
        if (cluster.tag(name).isPresent() || isFlag) {
            Selection tag = new Selection.Named(Selection.Space.TAG, name);
            return PbsValues.flag(value) ? tag : new Selection.Not(tag);
        }
        return name.equals(PlacementSet.DEFAULT_KEY) && cluster.wiring().has(value)
                ? new Selection.Named(Selection.Space.SWITCH, value)
                : new Selection.Comparison(name, Selection.Operator.EQUAL, value);
    }

    /** A host's name matches in any case, and stands for all its vnodes. Failing that, a short name may stand for a full one. */
    private List<String> nodesNamed(String name, boolean isHost) {
        NodeTable nodes = cluster.nodes();
        if (!isHost && nodes.has(name)) {
            return List.of(name);
        }
        NodeSet exactly = nodes.where(
                node -> name.equalsIgnoreCase(node.name()) || (isHost && name.equalsIgnoreCase(Hosts.nameOf(node))));
        NodeSet nearly = exactly.isEmpty()
                ? nodes.where(node -> node.name().startsWith(name + ".") || name.startsWith(node.name() + "."))
                : NodeSet.EMPTY;
        return nodes.names(nearly.size() == 1 ? nearly : exactly);
    }
}
