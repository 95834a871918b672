package org.placewright.views.map;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.layout.MapSubject;
import org.placewright.model.layout.RackCables;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.Colouring;
import org.placewright.model.picture.LinkOverlay;
import org.placewright.model.picture.LoadScale;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.picture.SetOutline;
import org.placewright.model.status.FabricLoad;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.wiring.Wiring;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.traffic.TrafficModel;

/** What the map shows and from where, without any control. */
public final class MapModel {
    /** Marks the paint tool's target as a placement set, and not a tag. */
    static final String SET_PREFIX = "set:";

    private static final double DRAWING_SCALE = 3.5;

    private record LaidOut(Design design, MapSubject subject, MapLayout layout) {}

    private final WorkspaceModel workspace;
    private final ObservableValue<Palette> palette;
    private final ObjectProperty<Colouring.Mode> colourMode = new SimpleObjectProperty<>(Colouring.Mode.STATE);
    private final ObjectProperty<Tool> tool = new SimpleObjectProperty<>(Tool.SELECT);
    private final StringProperty paintTag = new SimpleStringProperty("");
    private final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(new Camera(0, 0, DRAWING_SCALE, 800, 500));
    private final ObjectProperty<Picture> picture = new SimpleObjectProperty<>();
    private final BooleanProperty outlinesSets = new SimpleBooleanProperty();
    private final ObjectProperty<List<SetOutline>> outlines = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<MapSubject> subject;
    private final ObjectProperty<Integer> rail = new SimpleObjectProperty<>(-1);

    /** It is for the design on show, or for an earlier one while that is being laid out. */
    private final ObjectProperty<LaidOut> laidOut;

    private final TrafficModel traffic;
    private boolean isStale;
    private List<Object> colouredFrom = List.of();

    /** Until the user moves the map or draws on it, it stays fitted to the window. */
    private boolean fitted = true;

    /** While it cannot be seen, its picture is brought up to date only when it is asked for. */
    public MapModel(WorkspaceModel workspace, ObservableValue<Palette> palette, ObservableValue<Boolean> showing) {
        this(workspace, palette, showing, MapSubject.USUAL);
    }

    public MapModel(
            WorkspaceModel workspace,
            ObservableValue<Palette> palette,
            ObservableValue<Boolean> showing,
            MapSubject first) {
        this.workspace = workspace;
        subject = new SimpleObjectProperty<>(first);
        laidOut = new SimpleObjectProperty<>(new LaidOut(
                workspace.design(),
                first,
                first.equals(MapSubject.USUAL) ? workspace.design().layout() : MapLayout.empty()));
        LatestTask layingOut = workspace.task("Laying out the map");
        Runnable layOut = () -> {
            Design design = workspace.design();
            MapSubject wanted = subject.get();
            layingOut.cancel();
            if (wanted.equals(MapSubject.USUAL)) {
                laidOut.set(new LaidOut(design, wanted, design.layout()));
            } else if (showing.getValue()) {
                layingOut.compute(
                        () -> new LaidOut(design, wanted, MapLayout.of(design.cluster(), design.fabric(), wanted)),
                        laidOut::set,
                        workspace::report);
            }
        };
        Stream.of(workspace.designValue(), subject, showing).forEach(source -> Controls.onChange(source, layOut));
        this.palette = palette;
        traffic = new TrafficModel(workspace);
        traffic.onMapProperty().bind(colourMode.isEqualTo(Colouring.Mode.LINK_LOAD));
        Stream.of(
                        traffic.loadValue(),
                        traffic.routeValue(),
                        workspace.snapshotValue(),
                        workspace.focusValue(),
                        workspace.highlightedValue(),
                        workspace.modeProperty(),
                        colourMode,
                        palette,
                        outlines,
                        laidOut,
                        rail,
                        showing)
                .forEach(source -> Controls.onChange(source, () -> {
                    isStale = true;
                    if (showing.getValue()) {
                        updatePicture();
                    }
                }));
        LatestTask outlining = workspace.task("Outlining the placement sets");
        Runnable outline = () -> {
            Design design = workspace.design();
            MapLayout layout = layout();
            outlining.cancel();
            if (!outlinesSets.get() || design.cluster().sets().isEmpty()) {
                outlines.set(List.of());
            } else if (showing.getValue()) {
                outlining.compute(() -> SetOutline.of(design.cluster(), layout), outlines::set, workspace::report);
            }
        };
        Stream.of(laidOut, outlinesSets, showing).forEach(source -> Controls.onChange(source, outline));
        Controls.onChange(colourMode, () -> {
            if (colourMode.get().needsJobs() && workspace.modeProperty().get() == WorkspaceModel.Mode.DESIGN) {
                workspace.modeProperty().set(WorkspaceModel.Mode.SIMULATION);
            }
        });
        Controls.follow(workspace.focusValue(), focus -> {
            if (focus instanceof Focus.OfTag tag) {
                paintTag.set(tag.name());
            }
        });
        Controls.onChange(workspace.modeProperty(), this::followMode);
        Controls.onChange(tool, () -> {
            if (tool.get() != Tool.SELECT && tool.get() != Tool.PAN) {
                workspace.modeProperty().set(WorkspaceModel.Mode.DESIGN);
            }
        });
        laidOut.addListener((source, before, now) -> {
            if (rail.get() >= now.layout.lanes().labels().size()) {
                rail.set(-1);
            }
            if (fitted
                    || !now.subject.equals(before.subject)
                    || hasNewSwitchOutOfSight(before, now)
                    || (!now.layout().equals(before.layout())
                            && now.design.cluster().positions().isEmpty()
                            && !before.design.cluster().positions().isEmpty())) {
                fit();
            }
        });
        layOut.run();
        updatePicture();
        fit();
    }

    private boolean hasNewSwitchOutOfSight(LaidOut before, LaidOut now) {
        Wiring old = before.design.cluster().wiring();
        return now.design.cluster().wiring().switches().size() > old.switches().size()
                && now.design.cluster().wiring().names().stream()
                        .filter(name -> !old.has(name))
                        .flatMap(name -> now.layout.box(name).stream())
                        .anyMatch(box -> !camera().visible()
                                .contains(box.bounds().centreX(), box.bounds().centreY()));
    }

    public ObjectProperty<MapSubject> subjectProperty() {
        return subject;
    }

    /** The one rail that is shown, or -1 for all. */
    public ObjectProperty<Integer> railProperty() {
        return rail;
    }

    public ObservableValue<MapLayout> layoutValue() {
        return laidOut.map(LaidOut::layout);
    }

    public BooleanProperty outlinesSetsProperty() {
        return outlinesSets;
    }

    public WorkspaceModel workspace() {
        return workspace;
    }

    public ObjectProperty<Colouring.Mode> colourModeProperty() {
        return colourMode;
    }

    public TrafficModel traffic() {
        return traffic;
    }

    public ObjectProperty<Tool> toolProperty() {
        return tool;
    }

    public StringProperty paintTagProperty() {
        return paintTag;
    }

    public ObservableValue<Camera> cameraValue() {
        return camera;
    }

    public ObservableValue<Picture> pictureValue() {
        return picture;
    }

    public Camera camera() {
        return camera.get();
    }

    public Picture picture() {
        if (isStale) {
            updatePicture();
        }
        return picture.get();
    }

    public MapLayout layout() {
        LaidOut last = laidOut.get();
        if (subject.get().equals(MapSubject.USUAL)) {
            return workspace.design().layout();
        }
        // A layout knows nodes by their index.
        return last.design.cluster().nodes().sameIndexes(workspace.cluster().nodes()) ? last.layout : MapLayout.empty();
    }

    public void resize(double width, double height) {
        camera.set(camera().resized(width, height));
        if (fitted) {
            fit();
        }
    }

    public void fit() {
        fitted = true;
        Camera old = camera();
        camera.set(
                layout().bounds().width() == 0
                        ? new Camera(0, 0, DRAWING_SCALE, old.width(), old.height())
                        : Camera.fitting(layout().bounds(), old.width(), old.height()));
    }

    public void moveTo(Camera value) {
        fitted = false;
        camera.set(value);
    }

    public void zoom(double factor) {
        moveTo(camera().zoomed(factor, camera().width() / 2, camera().height() / 2));
    }

    public void zoomTo(Rect area) {
        moveTo(Camera.fitting(area.grown(8), camera().width(), camera().height()));
    }

    public void zoomToSelection() {
        Stream.concat(
                        layout().cellsOf(workspace.highlighted()).stream(),
                        workspace.focus().switches().stream()
                                .flatMap(name -> layout().box(name).stream())
                                .map(Box::bounds))
                .reduce(Rect::union)
                .ifPresentOrElse(this::zoomTo, this::fit);
    }

    public void startPainting(String tag) {
        paintTag.set(tag);
        tool.set(Tool.PAINT);
    }

    public void startPaintingSet(String set) {
        startPainting(SET_PREFIX + set);
    }

    private void followMode() {
        if (workspace.modeProperty().get() != WorkspaceModel.Mode.DESIGN) {
            tool.set(Tool.SELECT);
        } else if (colourMode.get().needsJobs()) {
            colourMode.set(Colouring.Mode.STATE);
        }
    }

    /** Colouring visits every node, so it is done again only when something that it depends on has changed. */
    private void updatePicture() {
        isStale = false;
        Snapshot snapshot = workspace.snapshot();
        Cluster cluster = snapshot.cluster();
        List<Job> running = workspace.runningJobs();
        Optional<FabricLoad> load =
                traffic.loadValue().getValue().filter(any -> colourMode.get() == Colouring.Mode.LINK_LOAD);
        List<Object> inputs = List.of(
                snapshot.design(),
                layout(),
                // A reading's jobs are all new objects, and too many to compare.
                snapshot.isReal() ? snapshot.usage() : running,
                workspace.showsUsage() && !snapshot.isReal()
                        ? snapshot.engineState().unlisted()
                        : List.of(),
                colourMode.get(),
                palette.getValue(),
                load);
        Picture coloured = inputs.equals(colouredFrom)
                ? picture()
                : coloured(cluster, workspace.showsUsage() ? snapshot.usage() : NodeUsage.idle(cluster.nodes()), load);
        colouredFrom = inputs;
        picture.set(new Picture(
                cluster,
                layout(),
                coloured.usage(),
                coloured.colouring(),
                palette.getValue(),
                workspace.highlighted(),
                workspace.focus().switches(),
                coloured.overlay()
                        .withRoute(traffic.routeValue().getValue())
                        .with(
                                RackCables.of(
                                        cluster,
                                        layout(),
                                        workspace.highlighted(),
                                        workspace.focus().switches()),
                                rail.get()),
                outlines.get()));
    }

    private Picture coloured(Cluster cluster, NodeUsage usage, Optional<FabricLoad> load) {
        Palette colours = palette.getValue();
        Optional<LoadScale> scale =
                load.map(found -> new LoadScale(found.traffic().loads()));
        return new Picture(
                cluster,
                layout(),
                usage,
                scale.map(steps -> Colouring.ofLoads(cluster, steps, colours))
                        .orElseGet(() -> Colouring.of(colourMode.get(), cluster, usage, colours)),
                colours,
                NodeSet.EMPTY,
                List.of(),
                scale.map(steps -> steps.overlay(
                                layout(),
                                colours,
                                "Routes a cable on each switch's busiest link, "
                                        + load.orElseThrow().basis() + ":"))
                        .orElse(LinkOverlay.NONE),
                List.of());
    }
}
