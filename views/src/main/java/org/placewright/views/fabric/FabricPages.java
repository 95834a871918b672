package org.placewright.views.fabric;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.placewright.model.cluster.Outage;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.health.HealthSheets;
import org.placewright.views.nodes.NodeSheets;
import org.placewright.views.racks.RackSheets;

/** Switches and links in the inspector. */
public record FabricPages(Context context) {
    private static final int MAX_LINKS = 40;

    public Form switches(List<String> names) {
        WorkspaceModel model = context.model();
        FabricSheets sheets = new FabricSheets(context);
        Form form = Form.forInspector();
        if (names.size() == 1) {
            Switch sw = context.cluster().wiring().require(names.get(0));
            form.text("description", "Description", sw.description(), "")
                    .edits(model, text -> SwitchEdits.describe(sw.name(), text));
            if (!sw.guid().isEmpty()) {
                form.fact("GUID", sw.guid());
            }
            if (!sw.attachments().isEmpty()) {
                form.fact("Nodes", HostList.brief(sw.nodeNames()));
            }
        }
        new RackSheets(context).addPlaces(form, names);
        ports(form, names);
        model.design().fabric().networks().stream()
                .filter(network -> model.design().fabric().networks().size() > 1 && network.isMeantBy(names.get(0)))
                .findFirst()
                .ifPresent(network -> form.text("switch-network", "Network", network.name(), "")
                        .edits(
                                model,
                                name -> SwitchEdits.setNetwork(
                                        network.islands().stream()
                                                .flatMap(island -> IntStream.range(
                                                                0,
                                                                island.graph().size())
                                                        .mapToObj(island.graph()::name))
                                                .toList(),
                                        name)));
        new HealthSheets(context)
                .addTo(
                        form,
                        names.stream().<Outage.Part>map(Outage.OfSwitch::new).toList());
        Button selectNodes = Controls.notAnEdit(
                Controls.button("select-nodes", "Select its nodes", () -> model.selectNodes(model.highlighted())));
        selectNodes.setDisable(model.highlighted().isEmpty());
        form.buttons(
                Controls.button("add-nodes", "Add nodes\u2026", new NodeSheets(context)::add),
                selectNodes,
                Controls.button("cable", "Cable to\u2026", sheets::cable),
                Controls.button("rename", "Rename\u2026", () -> sheets.rename(names)),
                Controls.button("duplicate", "Duplicate", () -> sheets.duplicate(names)),
                Controls.button("delete", "Delete\u2026", () -> sheets.delete(names)));
        if (names.size() == 1) {
            listLinks(form, names.get(0));
        }
        return form;
    }

    private void ports(Form form, List<String> names) {
        WorkspaceModel model = context.model();
        List<SwitchPorts> all = names.stream()
                .map(name -> context.cluster().wiring().require(name).ports())
                .toList();
        List<String> counts = all.stream()
                .map(ports -> ports.count() == 0 ? "" : Integer.toString(ports.count()))
                .distinct()
                .toList();
        List<String> speeds =
                all.stream().map(ports -> ports.speed().label()).distinct().toList();
        form.text(
                        "switch-ports",
                        "Ports",
                        counts.size() == 1 ? counts.get(0) : "",
                        counts.size() == 1 ? "unknown" : "varies",
                        FabricSheets::portCount)
                .edits(model, count -> SwitchEdits.setPorts(names, old -> new SwitchPorts(count, old.speed())));
        form.text(
                        "switch-speed",
                        "Speed",
                        speeds.size() == 1 ? speeds.get(0) : "",
                        speeds.size() == 1 ? "as 100G or HDR" : "varies",
                        Speed::parse)
                .edits(model, speed -> SwitchEdits.setPorts(names, old -> new SwitchPorts(old.count(), speed)));
        Optional.ofNullable(context.cluster().wiring().freePorts().get(names.get(0)))
                .filter(free -> names.size() == 1)
                .ifPresent(free -> form.fact(
                        "Free ports", free < 0 ? Words.count(-free, "cable") + " too many" : Words.number(free)));
    }

    private void listLinks(Form form, String name) {
        Map<String, Long> edges = context.cluster().wiring().links().stream()
                .filter(link -> link.touches(name))
                .collect(Collectors.groupingBy(
                        link -> link.from().equals(name) ? link.to() : link.from(),
                        () -> new TreeMap<>(NaturalOrder.NAMES),
                        Collectors.counting()));
        form.heading("Links");
        if (edges.isEmpty()) {
            form.with(Controls.muted("None. Drag from it with the Cable tool."));
        }
        VBox list = new VBox();
        for (String other : edges.keySet().stream().limit(MAX_LINKS).toList()) {
            list.getChildren()
                    .add(Controls.row(
                            Controls.link(other, () -> context.model().select(new Focus.Cables(name, other))),
                            Controls.spacer(),
                            Controls.fixed("\u00d7" + edges.get(other), Styles.TEXT_MUTED)));
        }
        if (edges.size() > MAX_LINKS) {
            list.getChildren().add(Controls.muted("and " + Words.number(edges.size() - MAX_LINKS) + " more"));
        }
        form.with(list);
    }

    public Form link(String from, String to) {
        WorkspaceModel model = context.model();
        CablingEdits.Bundle now = CablingEdits.Bundle.between(context.cluster().wiring(), from, to)
                .orElseThrow();
        Function<CablingEdits.Bundle, Edit> replace = bundle -> CablingEdits.replace(from, to, bundle);
        Form form = Form.forInspector();
        if (context.cluster().wiring().links().stream()
                .anyMatch(link -> link.joins(from, to) && link.kind() == Link.Kind.PARENT)) {
            form.with(Controls.muted("This link comes from a scheduler's topology. Editing it makes it a cable."));
        }
        form.text(
                        "link-count",
                        "Cables",
                        Integer.toString(now.count()),
                        "",
                        text -> Words.integer(text, 1, Link.MAX_PARALLEL))
                .edits(
                        model,
                        count -> replace.apply(new CablingEdits.Bundle(
                                count,
                                now.speed(),
                                firstPorts(now.fromPorts(), count),
                                firstPorts(now.toPorts(), count))));
        form.text("link-speed", "Speed", now.speed().label(), "as 100G or EDR", Speed::parse)
                .edits(
                        model,
                        speed -> replace.apply(
                                new CablingEdits.Bundle(now.count(), speed, now.fromPorts(), now.toPorts())));
        new HealthSheets(context).addTo(form, List.of(Outage.OfLink.between(from, to)));
        form.heading("Ports, one for each cable");
        form.text("link-from-ports", from, Ports.format(now.fromPorts()), "as 17-18 or 2/1,2/2", Ports::parse)
                .edits(
                        model,
                        ports ->
                                replace.apply(new CablingEdits.Bundle(now.count(), now.speed(), ports, now.toPorts())));
        form.text("link-to-ports", to, Ports.format(now.toPorts()), "as 1,2", Ports::parse)
                .edits(
                        model,
                        ports -> replace.apply(
                                new CablingEdits.Bundle(now.count(), now.speed(), now.fromPorts(), ports)));
        return form.buttons(Controls.button(
                "delete", "Delete the link", () -> model.apply(CablingEdits.disconnect(List.of(from), List.of(to)))));
    }

    public Form links(List<Focus.Cables> links) {
        WorkspaceModel model = context.model();
        Form form = Form.forInspector();
        form.with(Controls.paragraph(Words.some(
                links.stream().map(link -> link.from() + " \u2013 " + link.to()).toList(), MAX_LINKS)));
        form.text("link-count", "Cables", "", "for each link", text -> Words.integer(text, 1, Link.MAX_PARALLEL))
                .edits(
                        model,
                        count -> each(
                                "Change",
                                links,
                                link -> CablingEdits.setCables(
                                        List.of(link.from()), List.of(link.to()), count, Speed.UNKNOWN)));
        Wiring wiring = context.cluster().wiring();
        form.text("link-speed", "Speed", "", "as 100G or EDR", Speed::parse)
                .edits(
                        model,
                        speed -> each(
                                "Change",
                                links,
                                link -> CablingEdits.setCables(
                                        List.of(link.from()),
                                        List.of(link.to()),
                                        CablingEdits.Bundle.between(wiring, link.from(), link.to())
                                                .orElseThrow()
                                                .count(),
                                        speed)));
        return form.buttons(Controls.button("delete", "Delete the links", () -> model.apply(deletion(links))));
    }

    public static Edit deletion(List<Focus.Cables> links) {
        return each("Remove", links, link -> CablingEdits.disconnect(List.of(link.from()), List.of(link.to())));
    }

    private static Edit each(String verb, List<Focus.Cables> links, Function<Focus.Cables, Edit> edit) {
        List<Edit> edits = links.stream().map(edit).toList();
        return edits.size() == 1 ? edits.get(0) : Edit.all(verb + " " + Words.count(links.size(), "link"), edits);
    }

    /** Fewer cables keep the first ports; more have none until they are typed. */
    private static List<Port> firstPorts(List<Port> ports, int count) {
        return count <= ports.size() ? ports.subList(0, count) : List.of();
    }
}
