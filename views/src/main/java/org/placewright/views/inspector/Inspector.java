package org.placewright.views.inspector;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Control;
import javafx.scene.control.IndexRange;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Directors;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.fabric.FabricPages;
import org.placewright.views.jobs.JobActions;
import org.placewright.views.jobs.JobGroupPage;
import org.placewright.views.jobs.JobPage;
import org.placewright.views.jobs.StoryView;
import org.placewright.views.map.MapModel;
import org.placewright.views.nodes.NodesPage;
import org.placewright.views.problems.ProblemsView;
import org.placewright.views.queues.QueuePage;
import org.placewright.views.racks.RackSheets;
import org.placewright.views.sets.SetPage;
import org.placewright.views.tags.TagPage;
import org.placewright.views.traffic.TrafficDetails;

/** Shows the page for the selection. A page is built anew after each edit, and the field being typed in carries over. */
public final class Inspector extends ScrollPane {
    private record Page(String kind, String title, Form form) {}

    private final Context context;
    private final WorkspaceModel model;
    private final MapModel map;
    private final TrafficDetails traffic;
    private final StoryView story;
    private final ObservableValue<Boolean> showing;
    private List<Object> shownFor = List.of();
    private Focus shownFocus = new Focus.Nothing();

    public Inspector(Context context, MapModel map, ObservableValue<Boolean> showing) {
        this.context = context;
        this.map = map;
        this.showing = showing;
        model = context.model();
        story = new StoryView(model, showing);
        traffic = new TrafficDetails(model, map.traffic());
        setId("inspector");
        getStyleClass().add("inspector");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        Stream.of(model.focusValue(), model.snapshotValue(), model.modeProperty(), showing)
                .forEach(source -> Controls.onChange(source, this::update));
        update();
    }

    private void update() {
        if (!showing.getValue()) {
            return;
        }
        Focus focus = model.focus();
        List<Object> inputs = List.of(
                focus,
                model.design(),
                model.snapshot().source(),
                model.showsUsage(),
                focus instanceof Focus.OfJob job
                        ? List.of(
                                model.snapshot().job(job.id()),
                                Optional.ofNullable(model.snapshot().forecast().get(job.id())))
                        : isOfJobs(focus)
                                ? Stream.of(JobAction.values())
                                        .map(new JobActions(context)::title)
                                        .toList()
                                : List.of(model.highlighted(), model.snapshot().cpuSettingsOn(model.highlighted())));
        if (inputs.equals(shownFor)) {
            return;
        }
        shownFor = inputs;
        // The new page takes the story and its button from the old one, so where the keyboard is must be noted first.
        Optional<Control> typingIn = Optional.ofNullable(getScene())
                .map(Scene::getFocusOwner)
                .flatMap(owner -> Stream.ofNullable((Parent) getContent())
                        .flatMap(Inspector::descendants)
                        .filter(control -> control.equals(owner) && control.getId() != null)
                        .findFirst());
        Page page = page(focus);
        if (!model.snapshot().allowsEdits()) {
            page.form().makeReadOnly();
        }
        show(assemble(page), focus, typingIn);
    }

    private static boolean isOfJobs(Focus focus) {
        return focus instanceof Focus.Jobs || focus instanceof Focus.Users || focus instanceof Focus.Accounts;
    }

    private void show(VBox page, Focus focus, Optional<Control> typingIn) {
        boolean sameSubject = focus.equals(shownFocus);
        shownFocus = focus;
        typingIn.ifPresent(Field::markReplaced);
        IndexRange textSelection = typingIn.filter(TextField.class::isInstance)
                .map(field -> ((TextField) field).getSelection())
                .orElse(new IndexRange(0, 0));
        double scrolled = getVvalue();
        page.getChildren().add(focus instanceof Focus.OfJob ? 2 : 1, traffic);
        setContent(page);
        setVvalue(sameSubject ? scrolled : 0);
        typingIn.filter(old -> sameSubject).ifPresent(old -> restoreTyping(old, textSelection, page));
    }

    private static void restoreTyping(Control old, IndexRange textSelection, Parent page) {

        descendants(page)
                .filter(control -> old.getId().equals(control.getId()))
                .findFirst()
                .ifPresent(control -> {
                    control.requestFocus();
                    if (old instanceof TextField before && control instanceof TextField now) {
                        if (!before.getText().equals(before.getUserData())) {
                            now.setText(before.getText());
                        }
                        if (now.getText().equals(before.getText())) {
                            now.selectRange(textSelection.getStart(), textSelection.getEnd());
                        }
                    }
                });
    }

    private static Stream<Control> descendants(Parent parent) {
        return parent instanceof Control control
                ? Stream.of(control)
                : parent.getChildrenUnmodifiable().stream()
                        .filter(Parent.class::isInstance)
                        .map(Parent.class::cast)
                        .flatMap(Inspector::descendants);
    }

    private VBox assemble(Page page) {
        VBox header = new VBox(
                2,
                Controls.row(
                        Controls.heading(page.kind()),
                        Controls.spacer(),
                        Controls.shownWhen(
                                Controls.iconButton(
                                        "deselect",
                                        Feather.X,
                                        "Select nothing",
                                        () -> model.select(new Focus.Nothing())),
                                new SimpleBooleanProperty(!(model.focus() instanceof Focus.Nothing)))),
                Controls.withId(Controls.paragraph(page.title(), "inspector-title"), "inspector-title"));
        if (!model.highlighted().isEmpty() && !(model.focus() instanceof Focus.OfJob) && !isOfJobs(model.focus())) {
            header.getChildren()
                    .add(Controls.withId(
                            Controls.muted(NodesPage.summary(model.design(), model.highlighted())),
                            "inspector-summary"));
        }
        return Controls.styled(new VBox(10, header, page.form()), "inspector-page");
    }

    private Page page(Focus focus) {
        Cluster cluster = model.cluster();
        if (focus instanceof Focus.OfTag tag) {
            return new Page(
                    "Tag",
                    cluster.requireTag(tag.name()).name(),
                    TagPage.of(context, cluster.requireTag(tag.name()), map::startPainting));
        }
        if (focus instanceof Focus.OfQueue queue) {
            return new Page("Queue", queue.name(), QueuePage.of(context, cluster.requireQueue(queue.name())));
        }
        if (focus instanceof Focus.OfSet set) {
            return new Page(
                    "Placement set",
                    set.name(),
                    SetPage.of(context, cluster.requireSet(set.name()), map::startPaintingSet));
        }
        if (focus instanceof Focus.OfRack rack) {
            return new Page(
                    "Rack",
                    rack.name(),
                    new RackSheets(context).page(cluster.racks().require(rack.name())));
        }
        if (focus instanceof Focus.Switches picked) {
            return new Page(
                    picked.names().size() == 1
                            ? "Switch"
                            : Words.count(picked.names().size(), "switch"),
                    Directors.of(cluster.wiring()).entrySet().stream()
                            .filter(chips -> chips.getValue().equals(picked.names()))
                            .map(Map.Entry::getKey)
                            .findFirst()
                            .orElse(HostList.brief(picked.names())),
                    new FabricPages(context).switches(picked.names()));
        }
        if (focus instanceof Focus.Cables cables) {
            return new Page(
                    "Link",
                    cables.from() + " \u2013 " + cables.to(),
                    new FabricPages(context).link(cables.from(), cables.to()));
        }
        if (focus instanceof Focus.SeveralCables several) {
            return new Page(
                    "Links",
                    Words.count(several.links().size(), "link") + " picked",
                    new FabricPages(context).links(several.links()));
        }
        if (focus instanceof Focus.OfJob picked) {
            Job job = model.snapshot().job(picked.id()).orElseThrow();
            return new Page(
                    model.snapshot().isReal() ? "Real job" : "Simulated job",
                    ((model.snapshot().isReal() ? job.label() : job.id()) + " " + JobFacts.name(job)).strip(),
                    JobPage.of(context, job, story));
        }
        if (focus instanceof Focus.Jobs jobs) {
            return new Page(
                    model.snapshot().isReal() ? "Real jobs" : "Simulated jobs",
                    Words.count(jobs.ids().size(), "row") + " picked",
                    JobGroupPage.of(context, focus));
        }
        if (focus instanceof Focus.Users users) {
            return new Page(
                    users.names().size() == 1 ? "User" : "Users",
                    Words.some(users.names(), 8),
                    JobGroupPage.of(context, focus));
        }
        if (focus instanceof Focus.Accounts accounts) {
            return new Page(
                    accounts.names().size() == 1 ? "Account" : "Accounts",
                    Words.some(accounts.names(), 8),
                    JobGroupPage.of(context, focus));
        }
        if (focus instanceof Focus.OfProblem found) {
            return new Page(
                    Words.of(found.problem().severity()),
                    Controls.title(found.problem().code()),
                    ProblemsView.page(context, found.problem()));
        }
        if (!model.highlighted().isEmpty()) {
            return nodesPage();
        }
        return focus instanceof Focus.Query query
                ? new Page(
                        "Selection",
                        query.selection().toString(),
                        Form.forInspector().with(Controls.muted("No node matches.")))
                : new Page("Cluster", cluster.name(), ClusterPage.of(context));
    }

    /** A scattered selection's host list is too long for a title, and stands below it. */
    private Page nodesPage() {
        String hosts = HostList.brief(model.highlightedNames());
        Form form = NodesPage.of(context);
        boolean isLong = hosts.length() > 48 && model.highlighted().size() > 1;
        if (isLong) {
            form.getChildren().add(0, Controls.paragraph(hosts.replace(",", ", ")));
        }
        return new Page(
                model.highlighted().size() == 1 ? "Node" : "Nodes",
                isLong ? Words.count(model.highlighted().size(), "node") : hosts,
                form);
    }
}
