package org.placewright.views.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.layout.VBox;
import org.placewright.model.routing.Traffic;
import org.placewright.model.status.FabricLoad;
import org.placewright.model.status.JobTraffic;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;

/**
 * The part of the inspector that depends on routes: for a job, a link, or two nodes. It updates as the figures are
 * computed.
 */
public final class TrafficDetails extends VBox {
    private static final int MAX_JOBS_SHOWN = 12;

    private final WorkspaceModel workspace;
    private final TrafficModel traffic;

    public TrafficDetails(WorkspaceModel workspace, TrafficModel traffic) {
        this.workspace = workspace;
        this.traffic = traffic;
        setId("traffic");
        managedProperty().bind(Bindings.isNotEmpty(getChildren()));
        Stream.of(traffic.loadValue(), traffic.routeValue(), workspace.focusValue())
                .forEach(source -> Controls.onChange(source, this::update));
    }

    private void update() {
        Form form = Form.forInspector();
        List<String> route = traffic.routeValue().getValue();
        if (!route.isEmpty() && workspace.highlighted().size() == 2) {
            form.heading("Route")
                    .with(Controls.paragraph(String.join(" \u203a ", route)))
                    .with(Controls.muted(Words.count(route.size() - 1, "hop") + " from "
                            + workspace.highlightedNames().get(0) + ", by " + traffic.routingLabel() + "."));
        }
        traffic.loadValue().getValue().ifPresent(load -> {
            if (workspace.focus() instanceof Focus.Cables link) {
                ofLink(form, link, load);
            } else if (workspace.focus() instanceof Focus.OfJob picked) {
                load.jobs().stream()
                        .filter(job -> job.id() == picked.id() && job.nodes() > 1)
                        .forEach(job -> ofJob(form, job, load));
            }
        });
        getChildren().setAll(form.getChildren().isEmpty() ? List.of() : List.of(form));
    }

    private void ofLink(Form form, Focus.Cables link, FabricLoad load) {
        form.heading("Traffic");
        List<Traffic.Load> directions = load.traffic().loadsBetween(link.from(), link.to());
        directions.forEach(
                one -> form.fact("To " + one.hop().to(), Words.decimal(one.routesPerCable(), 1) + " routes a cable"));
        if (directions.isEmpty()) {
            form.fact("Routes", "none");
        } else if (!load.jobs().isEmpty()) {
            jobs(
                    form,
                    "Jobs on it",
                    NaturalOrder.sortedDistinct(directions.stream()
                            .flatMap(one -> one.users().stream())
                            .toList()));
        }
        form.with(Controls.muted(Words.capitalised(load.basis()) + "."));
    }

    private void ofJob(Form form, JobTraffic job, FabricLoad load) {
        form.heading("Traffic");
        form.fact("Hops", Words.decimal(job.hops(), 2) + "; at best " + Words.decimal(job.bestHops(), 2));
        form.fact(
                "From outside", Words.decimal(100 * job.exposure().outsideShare(), 1) + "% of the routes on its links");
        if (!job.exposure().sharers().isEmpty()) {
            jobs(form, "Shares links with", job.exposure().sharers());
        }
        form.with(Controls.muted(Words.capitalised(load.basis()) + "."));
    }

    private void jobs(Form form, String label, List<String> ids) {
        List<javafx.scene.Node> row =
                new ArrayList<>(List.of(Controls.fixed(label, atlantafx.base.theme.Styles.TEXT_MUTED)));
        ids.stream()
                .limit(MAX_JOBS_SHOWN)
                .flatMap(id -> workspace.snapshot().job(Long.parseLong(id)).stream())
                .forEach(job -> row.add(Controls.link(job.label(), () -> workspace.select(new Focus.OfJob(job.id())))));
        if (ids.size() > MAX_JOBS_SHOWN) {
            row.add(Controls.fixed("and " + Words.number(ids.size() - MAX_JOBS_SHOWN) + " more"));
        }
        form.with(Controls.flow(row));
    }
}
