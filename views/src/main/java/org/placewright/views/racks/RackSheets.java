package org.placewright.views.racks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.placewright.model.edit.DerivedHierarchy;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.RackEdits;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.health.HealthSheets;

/** A rack in the inspector, and the dialogs that make racks and fill them. */
public record RackSheets(Context context) {
    private static final int MOST_LISTED = 40;

    public Form page(Rack rack) {
        WorkspaceModel model = context.model();
        Racks racks = context.cluster().racks();
        List<String> names = List.of(rack.name());
        Form form = Form.forInspector();
        form.buttons(new HealthSheets(context).buttons());
        form.text("rack-site", "Site", rack.site(), "unknown")
                .edits(model, site -> RackEdits.change(names, old -> old.in(site, old.room(), old.row())));
        form.text("rack-room", "Room", rack.room(), "unknown")
                .edits(model, room -> RackEdits.change(names, old -> old.in(old.site(), room, old.row())));
        form.text("rack-row", "Row", rack.row(), "unknown")
                .edits(model, row -> RackEdits.change(names, old -> old.in(old.site(), old.room(), row)));
        form.text(
                        "rack-units",
                        "Units",
                        rack.units() == 0 ? "" : Integer.toString(rack.units()),
                        "unknown",
                        RackSheets::units)
                .edits(model, units -> RackEdits.change(names, old -> old.withUnits(units)));
        List<Racks.Run> runs = new ArrayList<>(racks.runs(
                racks.contents().getOrDefault(rack.name(), List.of()),
                (one, other) -> context.cluster().nodes().has(one)
                        == context.cluster().nodes().has(other)));
        Collections.reverse(runs);
        form.heading("Holds");
        runs.stream()
                .limit(MOST_LISTED)
                .forEach(run -> form.fact(
                        run.first().hasPosition()
                                ? "U" + run.first().position() + "-"
                                        + racks.mountOf(run.names()
                                                        .get(run.names().size() - 1))
                                                .orElseThrow()
                                                .top()
                                : "Somewhere",
                        HostList.brief(run.names())));
        if (runs.isEmpty()) {
            form.with(Controls.muted("Nothing. Select nodes, and drag them here."));
        }
        return form.buttons(
                Controls.button("rename", "Rename\u2026", () -> rename(rack.name())),
                Controls.button("delete", "Delete\u2026", () -> delete(rack.name())));
    }

    /** Where some nodes or switches stand, each rack as a link. */
    public void addPlaces(Form form, List<String> things) {
        Racks racks = context.cluster().racks();
        List<String> own = things.stream()
                .flatMap(thing -> racks.mountOf(thing).stream())
                .map(Mount::rack)
                .distinct()
                .toList();
        if (own.size() == 1) {
            form.link(
                    "Stands in",
                    Controls.withId(
                            Controls.link(
                                    Words.capitalised(
                                            things.size() == 1
                                                    ? racks.placeOf(things.get(0))
                                                            .orElseThrow()
                                                    : racks.require(own.get(0)).toString()),
                                    () -> context.model().select(new Focus.OfRack(own.get(0)))),
                            "stands-in"));
        } else if (!own.isEmpty()) {
            form.fact("Stand in", Words.count(own.size(), "rack") + ": " + HostList.brief(own));
        }
    }

    public void add() {
        Form form = Form.forSheet();
        Field<List<String>> names =
                form.text("rack-names", "Names", "", "as A[01-10]", text -> Inputs.names("rack", text));
        Field<String> room = form.text("new-rack-room", "Room", "", "unknown");
        Field<String> row = form.text("new-rack-row", "Row", "", "unknown");
        Field<Integer> units =
                form.text("new-rack-units", "Units", Integer.toString(Rack.USUAL_UNITS), "unknown", RackSheets::units);
        new EditSheet(context, "Add racks", "Add", form)
                .show(
                        () -> {
                            String newRoom = room.get();
                            String newRow = row.get();
                            int height = units.get();
                            return new Edit(
                                    "Add " + Words.count(names.get().size(), "rack"),
                                    RackEdits.change(
                                                    names.get(),
                                                    rack -> rack.in(rack.site(), newRoom, newRow)
                                                            .withUnits(height))
                                            .change());
                        },
                        () -> new Focus.OfRack(names.get().get(0)));
    }

    /** For the selected switches, or else the selected nodes. */
    public void put() {
        WorkspaceModel model = context.model();
        Focus focus = model.focus();
        List<String> things = focus instanceof Focus.Switches picked ? picked.names() : model.highlightedNames();
        Form form = Form.forSheet();
        Field<String> rack = form.text("put-rack", "Rack", "", "a new or an existing one; empty takes them out");
        Field<Integer> position = form.text("put-position", "Lowest unit", "", "unknown", RackSheets::units);
        Supplier<RackEdits.Size> size = size(form, "as it is");
        form.with(Controls.muted("They fill the rack side by side, and then upwards."));
        new EditSheet(context, "Put " + HostList.brief(things) + " in a rack", "Put", form)
                .show(
                        () -> rack.get().isEmpty()
                                ? RackEdits.unmount(things)
                                : RackEdits.mount(things, rack.get(), position.get(), 0, size.get()),
                        () -> focus);
    }

    public void derive() {
        Form form = Form.forSheet();
        Field<String> pattern = form.text(
                "rack-pattern",
                "Name pattern",
                DerivedHierarchy.guessPattern(context.cluster()).orElse(""),
                "as r{rack}u{position}");
        Supplier<RackEdits.Size> size = size(form, "unknown");
        form.with(
                Controls.muted(
                        "The pattern may have {room}, {row}, {rack} and {position}. Without a position, a height or width fills each rack from the bottom."));
        new EditSheet(context, "Derive racks from names", "Derive", form)
                .show(() -> RackEdits.fromNames(pattern.get(), size.get()), Focus.Nothing::new);
    }

    public void rename(String rack) {
        Form form = Form.forSheet();
        Field<String> name = form.text("new-name", "New name", rack, "");
        new EditSheet(context, "Rename rack " + rack, "Rename", form)
                .show(() -> RackEdits.rename(rack, name.get()), () -> new Focus.OfRack(name.get()));
    }

    public void delete(String rack) {
        EditSheet.confirm(context, "Delete rack " + rack + "?", RackEdits.delete(List.of(rack)));
    }

    private static Supplier<RackEdits.Size> size(Form form, String otherwise) {
        Field<OptionalInt> height = form.text(
                "put-height",
                "Units each",
                "",
                otherwise,
                text -> RackEdits.Size.parse(text, "").height());
        Field<OptionalInt> columns = form.text(
                "put-width",
                "Width",
                "",
                otherwise + ", or as full or 1/2",
                text -> RackEdits.Size.parse("", text).columns());
        return () -> new RackEdits.Size(height.get(), columns.get());
    }

    private static int units(String text) {
        return text.isBlank() ? 0 : Words.integer(text, 0, Rack.MAX_UNITS);
    }
}
