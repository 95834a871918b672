package org.placewright.views.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.DerivedHierarchy;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Rect;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** The dialogs that add, cable, rename and derive switches. */
public record FabricSheets(Context context) {
    private enum Source {
        NODE_NAMES,
        TAGS_OR_ATTRIBUTES
    }

    public void select(Runnable then) {
        Form form = Form.forSheet();
        Field<List<String>> names = form.text(
                "switch-names",
                "Switches",
                HostList.fold(context.model().focus().switches()),
                "as leaf[1-4]",
                text -> Inputs.switches(context.cluster(), text));
        Sheet sheet = new Sheet(context.sheets(), "Select switches", "Select", form);
        sheet.show(() -> {
            context.model().select(new Focus.Switches(NaturalOrder.sortedDistinct(names.get())));
            sheet.close();
            then.run();
        });
    }

    public void addSwitches() {
        Form form = Form.forSheet();
        Field<List<String>> names =
                form.text("switch-names", "Names", "", "as leaf[01-40]", text -> Inputs.names("switch", text));
        Field<List<String>> uplinks = form.text(
                "switch-uplinks",
                "Cable each to",
                "",
                "switches, if any",
                text -> text.isBlank() ? List.of() : Inputs.switches(context.cluster(), text));
        Field<Integer> cables =
                form.text("switch-cables", "Cables a pair", "1", "", text -> Words.integer(text, 1, Link.MAX_PARALLEL));
        Field<Integer> ports = form.text("switch-port-count", "Ports", "", "unknown", FabricSheets::portCount);
        Field<Speed> speed = form.text("switch-port-speed", "Speed", "", "unknown, or as 100G or HDR", Speed::parse);
        new EditSheet(context, "Add switches", "Add", form)
                .show(
                        () -> {
                            Edit add = SwitchEdits.add(names.get(), Map.of());
                            SwitchPorts offered = new SwitchPorts(ports.get(), speed.get());
                            return Edit.all(
                                    add.description(),
                                    List.of(
                                            add,
                                            SwitchEdits.setPorts(names.get(), any -> offered),
                                            CablingEdits.setCables(
                                                    names.get(), uplinks.get(), cables.get(), speed.get())));
                        },
                        () -> new Focus.Switches(names.get()));
    }

    static int portCount(String text) {
        return text.isBlank() ? 0 : Words.integer(text, 0, Port.MAX_NUMBER);
    }

    public void cable() {
        Form form = Form.forSheet();
        Field<List<String>> from = form.text(
                "cable-from",
                "Each of",
                HostList.fold(context.model().focus().switches()),
                "switches, as leaf[1-8]",
                text -> Inputs.switches(context.cluster(), text));
        Field<List<String>> to = form.text(
                "cable-to",
                "To each of",
                "",
                "switches, as spine[1-4]",
                text -> Inputs.switches(context.cluster(), text));
        Field<Boolean> adds = form.choice(
                "cable-how",
                "What to do",
                List.of(true, false),
                more -> more ? "Add to the cables that there are" : "Set their number; 0 removes them",
                true);
        Field<Integer> count = form.text(
                "cable-count",
                "Cables a pair",
                "1",
                "",
                text -> Words.integer(text, adds.get() ? 1 : 0, Link.MAX_PARALLEL));
        Field<Speed> speed = form.text("cable-speed", "Speed", "", "unknown, or as 100G or EDR", Speed::parse);
        form.showOtherErrorsAt(to);
        new EditSheet(context, "Cable switches", "Cable", form)
                .show(
                        () -> adds.get()
                                ? CablingEdits.connect(
                                        from.get(),
                                        to.get(),
                                        new CablingEdits.Bundle(count.get(), speed.get(), List.of(), List.of()))
                                : CablingEdits.setCables(from.get(), to.get(), count.get(), speed.get()),
                        () -> new Focus.Switches(from.get()));
    }

    public void rename(List<String> switches) {
        EditSheet.askNames(
                context,
                "Rename",
                "switch",
                switches,
                names -> SwitchEdits.rename(switches, names),
                Focus.Switches::new);
    }

    /** Copies of switches that were placed by hand stand to the right of them. */
    public void duplicate(List<String> switches) {
        WorkspaceModel model = context.model();
        List<String> copies = NodeEdits.nextNames(context.cluster().wiring().names(), switches);
        Map<String, Point> pinned = context.cluster().positions();
        double shift = switches.stream()
                        .flatMap(name -> model.design().layout().box(name).stream())
                        .map(Box::bounds)
                        .reduce(Rect::union)
                        .map(Rect::width)
                        .orElse(0.0)
                + 2 * model.design().layout().textHeight();
        Map<String, Point> places = new HashMap<>();
        IntStream.range(0, switches.size())
                .forEach(i -> Optional.ofNullable(pinned.get(switches.get(i)))
                        .ifPresent(at -> places.put(copies.get(i), new Point(at.x() + shift, at.y()))));
        Edit duplicate = SwitchEdits.duplicate(switches);
        model.apply(
                Edit.all(duplicate.description(), List.of(duplicate, SwitchEdits.place(places))),
                new Focus.Switches(copies));
    }

    public void delete(List<String> switches) {
        Cluster cluster = context.cluster();
        String title = "Delete " + Words.count(switches.size(), "switch") + "?";
        Edit delete = SwitchEdits.delete(switches);
        Set<String> gone = Set.copyOf(switches);
        Set<String> elsewhere = cluster.wiring().switches().stream()
                .filter(sw -> !gone.contains(sw.name()))
                .flatMap(sw -> sw.nodeNames().stream())
                .collect(Collectors.toSet());
        List<String> homeless = NaturalOrder.sortedDistinct(switches.stream()
                .flatMap(name -> cluster.wiring().require(name).nodeNames().stream())
                .filter(node -> cluster.nodes().has(node) && !elsewhere.contains(node))
                .toList());
        if (homeless.isEmpty()) {
            EditSheet.confirm(context, title, delete);
            return;
        }
        Form form = Form.forSheet();
        Field<List<String>> homes = form.text(
                "new-home",
                "Move " + Words.count(homeless.size(), "node") + " to",
                "",
                "switches; empty leaves them on none",
                text -> text.isBlank() ? List.of() : Inputs.switches(cluster, text));
        new EditSheet(context, title, "Delete", form)
                .show(
                        () -> homes.get().isEmpty()
                                ? delete
                                : Edit.all(
                                        delete.description(),
                                        List.of(delete, CablingEdits.move(homeless, homes.get()))),
                        Focus.Nothing::new);
    }

    public void derive() {
        Cluster cluster = context.cluster();
        Form form = Form.forSheet();
        Field<Source> source = form.choice("derive-source", "From", Source.NODE_NAMES);
        Field<DerivedHierarchy> pattern = form.text(
                "derive-pattern",
                "Name pattern",
                DerivedHierarchy.guessPattern(cluster).orElse(""),
                "as r{rack}i{enclosure}n{node}",
                text -> DerivedHierarchy.fromNames(cluster, text));
        Field<DerivedHierarchy> levels = form.text(
                "derive-levels",
                "Levels",
                "",
                "outermost first, as r#, r#i# or rack, slot",
                text -> DerivedHierarchy.fromLabels(cluster, Words.list(text)));
        Field<DerivedHierarchy.Output> product = form.choice(
                "derive-product",
                "Make",
                List.of(DerivedHierarchy.Output.values()),
                made -> made == DerivedHierarchy.Output.SETS ? "Placement sets" : Controls.title(made),
                DerivedHierarchy.Output.SWITCHES);
        form.showWhen(pattern, () -> source.get() == Source.NODE_NAMES);
        form.showWhen(levels, () -> source.get() != Source.NODE_NAMES);
        Label found = Controls.withId(
                Controls.muted("Each field in braces but the last is a level. In a tag pattern, # is a number."),
                "derive-found");
        form.with(found).showOtherErrorsAt(product);
        new EditSheet(context, "Derive groups from what the site already has", "Derive", form)
                .show(
                        () -> {
                            DerivedHierarchy derivation = (source.get() == Source.NODE_NAMES ? pattern : levels).get();
                            found.setText(derivation.summary());
                            return derivation.edit(product.get());
                        },
                        Focus.Nothing::new);
    }
}
