package org.placewright.views.health;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import org.placewright.model.cluster.Outage;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Effects;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** The dialogs that take the selection out of use, bring it back, or set it aside for a time. */
public record HealthSheets(Context context) {
    public Button[] buttons() {
        return Stream.of(HealthEdits.Change.values())
                .filter(this::allows)
                .map(change -> Controls.notAnEdit(
                        Controls.button(Words.of(change), Controls.title(change) + "\u2026", () -> change(change))))
                .toArray(Button[]::new);
    }

    /** A failure can only be simulated, and the past stays as it was. */
    public boolean allows(HealthEdits.Change change) {
        Snapshot snapshot = context.model().snapshot();
        return snapshot.allowsEdits()
                || (snapshot.source() == Snapshot.Source.REAL_CLUSTER && change != HealthEdits.Change.FAIL);
    }

    /** The state of some parts of the fabric, and the buttons that change it. */
    public void addTo(Form form, List<Outage.Part> parts) {
        List<String> out = context.cluster().outages().stream()
                .filter(outage -> parts.contains(outage.part()))
                .map(outage -> parts.size() == 1 ? outage.condition().toString() : outage.toString())
                .toList();
        form.fact("State", out.isEmpty() ? "up" : Words.some(out, 4)).setId("part-state");
        form.buttons(buttons());
    }

    /** Acts on the selected link or switches, or else on the lit nodes. */
    public void change(HealthEdits.Change change) {
        if (context.model().snapshot().source() == Snapshot.Source.REAL_CLUSTER) {
            context.site().change(change);
            return;
        }
        Focus focus = context.model().focus();
        List<Outage.Part> parts = focus instanceof Focus.Cables link
                ? List.of(Outage.OfLink.between(link.from(), link.to()))
                : focus instanceof Focus.Switches picked
                        ? picked.names().stream()
                                .<Outage.Part>map(Outage.OfSwitch::new)
                                .toList()
                        : List.of();
        List<String> nodes = context.model().highlightedNames();
        Form form = Form.forSheet();
        Field<String> reason = form.text("health-reason", "Reason", "", "optional");
        Field<Boolean> adapters = form.check("health-adapters", "Only their fabric adapters", false);
        form.showWhen(reason, () -> change != HealthEdits.Change.RESUME);
        Field<Boolean> switches = form.check(
                "health-switches",
                "Its switches too",
                context.model().highlighted().isEmpty() || change == HealthEdits.Change.RESUME);
        form.showWhen(adapters, () -> parts.isEmpty() && !(focus instanceof Focus.OfRack));
        form.showWhen(switches, () -> focus instanceof Focus.OfRack);
        String subject = focus instanceof Focus.OfRack rack
                ? "rack " + rack.name()
                : parts.isEmpty()
                        ? (nodes.size() == 1 ? nodes.get(0) : Words.count(nodes.size(), "node"))
                        : parts.size() == 1 ? parts.get(0).toString() : Words.count(parts.size(), "switch");
        new EditSheet(context, Controls.title(change) + " " + subject, Controls.title(change), form)
                .describing(Effects::ofHealth)
                .show(
                        () -> focus instanceof Focus.OfRack rack && switches.get()
                                ? HealthEdits.ofRack(change, rack.name(), reason.get())
                                : !parts.isEmpty()
                                        ? HealthEdits.ofParts(change, parts, reason.get())
                                        : adapters.get()
                                                ? HealthEdits.ofAdapters(change, nodes, reason.get())
                                                : HealthEdits.ofNodes(change, nodes, reason.get()),
                        () -> focus);
    }

    public void reserve() {
        WorkspaceModel model = context.model();
        if (!model.snapshot().allowsEdits()) {
            model.snapshot().editRefusal().ifPresent(model::report);
            return;
        }
        Form form = Form.forSheet();
        Field<String> name =
                form.text("window-name", "Name", "", "", text -> Names.checked("reservation", text.strip()));
        Field<Reservation.Kind> kind = form.choice(
                "window-kind",
                "For",
                List.of(Reservation.Kind.MAINTENANCE, Reservation.Kind.RESERVATION),
                one -> one == Reservation.Kind.MAINTENANCE ? "Maintenance: no job may run" : "Jobs that name it",
                Reservation.Kind.MAINTENANCE);
        Field<List<String>> nodes = Inputs.highlightedOrAll(form, "window-nodes", model);
        Field<Long> delay = form.text("window-delay", "Starts in", "1h", "", Durations::parse);
        Field<Long> length = form.text("window-length", "Lasts", "4h", "", Durations::parse);
        Field<List<String>> users = form.text("window-users", "Users", "", "anyone, or as ann, bob", Words::list);
        form.showWhen(users, () -> kind.get() == Reservation.Kind.RESERVATION);
        Sheet sheet = new Sheet(context.sheets(), "Set nodes aside", "Reserve", form);
        sheet.show(() -> {
            long start = model.snapshot().clock() + delay.get();
            Reservation reservation =
                    new Reservation(name.get(), kind.get(), nodes.get(), start, start + length.get(), users.get());
            model.call(
                    workspace -> workspace.jobs().reserve(reservation),
                    late -> {
                        sheet.close();
                        model.statusProperty()
                                .set("Added " + reservation.label() + ", " + reservation.period(model.timeBase()));
                        if (!late.isEmpty()) {
                            model.alertProperty()
                                    .set("These running jobs may not end before " + reservation.label() + ": "
                                            + Words.some(
                                                    late.stream()
                                                            .map(job -> Long.toString(job.id()))
                                                            .toList(),
                                                    10));
                        }
                    },
                    sheet::refuse);
        });
    }
}
