package org.placewright.views.inspector;

import java.util.function.Function;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.FabricSummary;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.Grouping;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.SiteSettings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.queues.QueuePage;

/** The cluster as a whole, shown while nothing is selected. */
final class ClusterPage {
    private ClusterPage() {}

    static Form of(WorkspaceModel model) {
        Cluster cluster = model.cluster();
        ClusterSettings profile = cluster.settings();
        NodeTable nodes = cluster.nodes();
        Fabric fabric = model.design().fabric();
        Form form = Form.forInspector();
        form.fact("Nodes", Words.number(nodes.size()));
        for (ResourceKind kind : nodes.kinds()) {
            long total = nodes.total(kind, nodes.all());
            if (total > 0 || kind.equals(ResourceKind.CORES)) {
                form.fact(kind.title(), kind.figure(total));
            }
        }
        form.fact("Fabric", Words.capitalised(fabric.summary())).setId("fabric-summary");
        if (fabric.hasSwitches()) {
            form.fact(
                    "Switches",
                    Words.number(cluster.wiring().switches().size()) + ", with "
                            + Words.count(fabric.linkCount(), "link"));
        }
        Form facts = Form.forInspector();
        form.with(Controls.withId(facts, "fabric-facts"));
        model.threads()
                .compute(
                        () -> FabricSummary.of(cluster.wiring(), fabric),
                        found -> found.forEach(facts::fact),
                        model::report);
        form.heading("Settings");
        form.text("cluster-name", "Name", profile.name(), "")
                .edits(model, name -> Edit.ofSettings(old -> old.withName(name)));
        form.text("description", "Description", profile.description(), "")
                .edits(model, text -> Edit.ofSettings(old -> old.withDescription(text)));
        QueuePage.scheduling(
                form,
                model,
                profile.scheduling(),
                "easy (default)",
                "compact (default)",
                scheduling -> Edit.ofSettings(old -> old.withScheduling(scheduling)));
        if (profile.scheduling().effectivePlacement() == Placement.SETS) {
            Grouping grouping = profile.scheduling().grouping();
            Function<Grouping, Edit> regroup = value ->
                    Edit.ofSettings(old -> old.withScheduling(old.scheduling().withGrouping(value)));
            form.check("span-sets", "A job that fits no set may span them", grouping.spans())
                    .edits(model, on -> regroup.apply(new Grouping(grouping.keys(), on, grouping.onlyExplicit())));
            form.check("only-explicit-sets", "Nodes in no set do not make up one", grouping.onlyExplicit())
                    .edits(model, on -> regroup.apply(new Grouping(grouping.keys(), grouping.spans(), on)));
        }
        SiteSettings site = profile.site();
        form.text(
                        "fair-share",
                        "Fair share",
                        site.fairShareSeconds().isPresent()
                                ? Durations.format(site.fairShareSeconds().getAsLong())
                                : "",
                        "off, or a half-life: 7d",
                        Limits::parseTime)
                .edits(
                        model,
                        halfLife ->
                                Edit.ofSettings(old -> old.withSite(old.site().withFairShare(halfLife))));
        form.text("max-switch-wait", "Switch wait", Durations.format(site.maxSwitchWaitSeconds()), "", Durations::parse)
                .edits(
                        model,
                        seconds ->
                                Edit.ofSettings(old -> old.withSite(old.site().withMaxSwitchWait(seconds))));
        form.text("module-path", "Module path", site.modulePath(), "none")
                .edits(
                        model,
                        path -> Edit.ofSettings(old -> old.withSite(old.site().withModulePath(path))));
        return form.with(Controls.styled(
                Controls.muted(
                        "Click or drag on the map to select nodes. Scroll to zoom; drag with the right button to pan."),
                "hint"));
    }
}
