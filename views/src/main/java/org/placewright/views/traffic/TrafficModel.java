package org.placewright.views.traffic;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.scan.ForwardingTables;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeSet;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Routing;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.status.FabricLoad;
import org.placewright.model.workspace.Design;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The routing in use, and what it gives for the jobs on show and for two selected nodes. Nothing is worked out until it is wanted. */
public final class TrafficModel {
    private final WorkspaceModel workspace;
    private final LatestTask loading;
    private final LatestTask routing;
    private final ObjectProperty<Optional<FabricLoad>> load = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<String>> route = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty onMap = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<RoutingModel>> model = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<SourceFile>> tables = new SimpleObjectProperty<>(Optional.empty());
    private List<Object> loadedFor = List.of();
    private List<Object> routedFor = List.of();

    public TrafficModel(WorkspaceModel workspace) {
        this.workspace = workspace;
        loading = new LatestTask(workspace.threads());
        routing = new LatestTask(workspace.threads());
        Stream.of(workspace.snapshotValue(), workspace.focusValue(), workspace.modeProperty(), onMap, model, tables)
                .forEach(source -> Controls.onChange(source, this::update));
    }

    public ObservableValue<Optional<FabricLoad>> loadValue() {
        return load;
    }

    /** The switches between the two selected nodes; none for any other selection. */
    public ObservableValue<List<String>> routeValue() {
        return route;
    }

    /** Whether the map is coloured by link load. */
    public BooleanProperty onMapProperty() {
        return onMap;
    }

    /** With no model, the fabric's default is used. */
    public void useModel(Optional<RoutingModel> chosen) {
        tables.set(Optional.empty());
        model.set(chosen);
    }

    void useTables(SourceFile file) {
        tables.set(Optional.of(file));
    }

    String routingLabel() {
        return tables.get()
                .map(file -> "the tables in " + file.path().getFileName())
                .orElseGet(() -> modelInUse().label());
    }

    private RoutingModel modelInUse() {
        return model.get()
                .orElseGet(() -> RoutingModel.defaultFor(workspace.design().fabric()));
    }

    private void update() {
        Design design = workspace.design();
        Optional<SourceFile> file = tables.get();
        RoutingModel chosen = modelInUse();
        Supplier<Routing> rules = () -> file.<Routing>map(text -> new ForwardingTables(text, design.cluster()))
                .orElse(chosen);
        updateLoad(design, List.of(design.fabric(), chosen, file), rules);
        updateRoute(design, List.of(design.fabric(), chosen, file), rules);
    }

    private void updateLoad(Design design, List<Object> basis, Supplier<Routing> rules) {
        List<Job> running = workspace.runningJobs();
        boolean wanted = onMap.get()
                || workspace.focus() instanceof Focus.Cables
                || (workspace.focus() instanceof Focus.OfJob && !running.isEmpty());
        List<Object> inputs = List.of(basis, running);
        if (!inputs.equals(loadedFor)) {
            // While jobs come and go the last figures stay on show, but not across a change of the fabric.
            if (!wanted || loadedFor.isEmpty() || !loadedFor.get(0).equals(basis)) {
                loading.cancel();
                load.set(Optional.empty());
            }
            loadedFor = wanted ? inputs : List.of();
            if (wanted) {
                loading.computeNext(
                        () -> Optional.of(FabricLoad.of(design.cluster(), design.fabric(), rules.get(), running)),
                        load::set,
                        workspace::report);
            }
        }
    }

    private void updateRoute(Design design, List<Object> basis, Supplier<Routing> rules) {
        boolean ofNodes = workspace.focus() instanceof Focus.Nodes || workspace.focus() instanceof Focus.Query;
        NodeSet ends = ofNodes
                        && workspace.highlighted().size() == 2
                        && design.fabric().hasSwitches()
                ? workspace.highlighted()
                : NodeSet.EMPTY;
        List<Object> inputs = List.of(basis, ends);
        if (!inputs.equals(routedFor)) {
            routedFor = inputs;
            routing.cancel();
            route.set(List.of());
            if (!ends.isEmpty() && design.fabric().meanHops(ends.toArray()).isPresent()) {
                routing.compute(
                        () -> new Routes(design.fabric(), rules.get()).between(ends.first(), ends.toArray()[1]),
                        route::set,
                        workspace::report);
            }
        }
    }
}
