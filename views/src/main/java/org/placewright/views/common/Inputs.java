package org.placewright.views.common;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Parsers for what is typed into several features' fields. */
public final class Inputs {
    private Inputs() {}

    /** The nodes of a selection; at least one. */
    public static List<String> nodes(Cluster cluster, String selection) {
        List<String> names = cluster.nodes().names(cluster.select(selection));
        if (names.isEmpty()) {
            throw new Refusal("this selects no node");
        }
        return names;
    }

    /** A host list of switches that exist; at least one. */
    public static List<String> switches(Cluster cluster, String hostList) {
        List<String> names = names("switch", hostList);
        names.forEach(cluster.wiring()::require);
        return names;
    }

    public static List<String> names(String kind, String hostList) {
        List<String> names = HostList.expand(hostList);
        if (names.isEmpty()) {
            throw new Refusal("give at least one " + kind + " name");
        }
        return names;
    }

    /** What a node has of a kind. A field that starts empty may be left so. */
    public static List<Amount> amounts(ResourceKind kind, String text) {
        return text.isBlank() && kind.format(List.of()).isEmpty() ? List.of() : kind.parse(text);
    }

    /** A path, in which a leading tilde is the home folder. */
    public static Path path(String text) {
        String typed = text.strip();
        if (typed.isEmpty()) {
            throw new Refusal("give a file name");
        }
        return Path.of(
                typed.equals("~") || typed.startsWith("~/")
                        ? System.getProperty("user.home") + typed.substring(1)
                        : typed);
    }

    /** A row for each kind of resource that a node can have. */
    public static Supplier<Hardware> hardware(Form form, Hardware initial) {
        return hardware(form, initial, () -> true);
    }

    public static Supplier<Hardware> hardware(Form form, Hardware initial, BooleanSupplier shown) {
        Map<ResourceKind, Field<List<Amount>>> fields = new LinkedHashMap<>();
        for (ResourceKind kind : Hardware.kindsOf(Stream.of(initial))) {
            String hint = switch (kind.form()) {
                case COUNT -> "";
                case SIZE -> Words.of(kind.unstated()) + ", or as 256GB";
                case DEVICES -> "none, or as " + kind.sampleType() + ":4:32GB";
            };
            fields.put(
                    kind, form.text(kind.key(), kind.title(), initial.text(kind), hint, text -> amounts(kind, text)));
        }
        fields.values().forEach(field -> form.showWhen(field, shown));
        return () -> new Hardware(Resources.of(
                fields.values().stream().flatMap(field -> field.get().stream()).toList()));
    }

    /** A field for a selection, which starts with the highlighted nodes or else with all. */
    public static Field<List<String>> highlightedOrAll(Form form, String id, WorkspaceModel model) {
        return form.text(
                id,
                "Nodes",
                model.highlighted().isEmpty() ? "*" : HostList.fold(model.highlightedNames()),
                "",
                text -> nodes(model.cluster(), text));
    }
}
