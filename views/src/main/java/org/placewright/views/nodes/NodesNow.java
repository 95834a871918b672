package org.placewright.views.nodes;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.status.Availability;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.status.Supply;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The state and the use of the selected nodes. It follows the jobs by itself, so that the rest of the page is not built again for each. */
final class NodesNow extends StackPane {
    private final String heading;
    private Map<String, String> shown = Map.of();

    NodesNow(WorkspaceModel model, NodeSet nodes) {
        setId("nodes-now");
        heading = model.snapshot().isPast() ? "Then" : "Now";
        NodeTable table = model.cluster().nodes();
        LatestTask task = new LatestTask(model.threads());
        Controls.shownWhen(this, Bindings.isNotEmpty(getChildren()));
        ObservableValue<Boolean> onScreen = sceneProperty().map(any -> true).orElse(false);
        model.snapshotValue().when(onScreen).addListener((source, before, snapshot) -> {
            boolean withUse = model.showsUsage();
            if (snapshot.cluster().nodes().sameIndexes(table)) {
                task.computeNext(() -> facts(snapshot, nodes, withUse), this::show, model::report);
            }
        });
        show(facts(model.snapshot(), nodes, model.showsUsage()));
    }

    private void show(Map<String, String> facts) {
        if (!facts.equals(shown)) {
            shown = facts;
            Form form = Form.forInspector().heading(heading);
            facts.forEach(form::fact);
            getChildren().setAll(facts.isEmpty() ? List.of() : List.of(form));
        }
    }

    private static Map<String, String> facts(Snapshot snapshot, NodeSet nodes, boolean withUse) {
        NodeTable table = snapshot.cluster().nodes();
        NodeUsage usage = snapshot.usage();
        Map<String, String> facts = new LinkedHashMap<>();
        List<Condition> conditions = table.stream(table.examplesOf(nodes))
                .map(node -> node.spec().condition())
                .distinct()
                .toList();
        if (!conditions.equals(List.of(Condition.UP))) {
            Map<String, Long> states = nodes.stream()
                    .mapToObj(node -> table.get(node)
                            .spec()
                            .condition()
                            .state(usage.isDraining(table.get(node).health(), node)))
                    .collect(Collectors.groupingBy(state -> state, LinkedHashMap::new, Collectors.counting()));
            facts.put(
                    "State",
                    states.entrySet().stream()
                            .map(state ->
                                    (states.size() == 1 ? "" : Words.number(state.getValue()) + " ") + state.getKey())
                            .collect(Collectors.joining("; ")));
        }
        if (conditions.size() == 1) {
            if (conditions.get(0).hasOrigin()) {
                facts.put("Reason", conditions.get(0).reason());
            }
            conditions.get(0).by().ifPresent(user -> facts.put("Set by", user));
            conditions.get(0).since().ifPresent(time -> facts.put("Since", Dates.local(time)));
        }
        if (withUse) {
            Availability availability = new Availability(table, usage, snapshot.engineState());
            facts.put("In use", usage.describe(nodes));
            facts.put(
                    "Free",
                    table.kinds().stream()
                            .filter(kind -> kind.mayBeUnknown() || table.total(kind, nodes) > 0)
                            .map(kind -> kind.describe(
                                            availability.of(kind, nodes).free())
                                    + (kind.hasTypes() ? Supply.freeTypes(availability.byType(kind, nodes)) : ""))
                            .collect(Collectors.joining(", ")));
            String beyondReach = table.kinds().stream()
                    .flatMap(kind -> {
                        Supply supply = availability.of(kind, nodes);
                        long amount = supply.idle().orElse(0) - supply.free().orElse(Long.MAX_VALUE);
                        return amount > 0 ? Stream.of(kind.describe(amount)) : Stream.empty();
                    })
                    .collect(Collectors.joining(", "));
            if (!beyondReach.isEmpty()) {
                facts.put("Also idle", beyondReach + ", where no core is free for a job");
            }
            int reserved = availability.setAside().shared(nodes);
            if (reserved > 0) {
                facts.put("Set aside", Words.count(reserved, "node") + ", as by a reservation");
            }
        }
        return facts;
    }
}
