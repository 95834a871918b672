package org.placewright.app.cli.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "switch",
        description = "Edit switches. SWITCHES is a host list.",
        customSynopsis = {
            "placewright switch CLUSTER add|set SWITCHES [OPTIONS]",
            "       placewright switch CLUSTER remove|duplicate SWITCHES",
            "       placewright switch CLUSTER rename SWITCHES NEW-NAMES",
            "       placewright switch CLUSTER layout                    forget the positions set by hand"
        },
        footer = {"Example:", "  placewright switch site.yaml add 'leaf[1-4]' --nodes 'cn[001-128]' --parent top"})
public final class SwitchCommand extends EditCommand {
    private static final Set<String> SETTINGS =
            Set.of("--nodes", "--parent", "--description", "--at", "--ports", "--speed", "--network");

    @Option(names = "--nodes", paramLabel = "SELECTION", description = "Move these nodes here, spread evenly.")
    @Nullable
    String nodes;

    @Option(
            names = "--parent",
            paramLabel = "SWITCH",
            description = "Declare them children of this switch, as topology.conf does.")
    @Nullable
    String parent;

    @Option(names = "--description", paramLabel = "TEXT")
    @Nullable
    String description;

    @Option(names = "--ports", paramLabel = "N", description = "How many ports each has; 0 is unknown.")
    @Nullable
    String ports;

    @Option(names = "--speed", paramLabel = "SPEED", description = "The speed of the ports, as 100G or HDR.")
    @Nullable
    String speed;

    @Option(
            names = "--network",
            paramLabel = "NAME",
            description = "Name the network of these switches, and of all that are connected with them.")
    @Nullable
    String network;

    @Option(names = "--at", paramLabel = "X,Y", description = "Pin one switch at this place on the map.")
    @Nullable
    String position;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add SWITCHES", SETTINGS, cluster -> {
                    Wiring.checkSwitchCount((long) cluster.wiring().switches().size()
                            + HostList.parse(operand(0)).size());
                    Edit add = SwitchEdits.add(names(), Map.of());
                    return Edit.all(
                            add.description(),
                            Stream.concat(Stream.of(add), settings(cluster).stream())
                                    .toList());
                }),
                new Verb("set SWITCHES", SETTINGS, cluster -> {
                    names().forEach(cluster.wiring()::require);
                    return Edit.all("Change switch " + operand(0), settings(cluster));
                }),
                new Verb("remove SWITCHES", cluster -> SwitchEdits.delete(names())),
                new Verb("duplicate SWITCHES", cluster -> SwitchEdits.duplicate(names())),
                new Verb(
                        "rename SWITCHES NEW-NAMES",
                        cluster -> SwitchEdits.rename(names(), HostList.expand(operand(1)))),
                new Verb("layout", cluster -> SwitchEdits.layOutAutomatically()));
    }

    private List<String> names() {
        return HostList.expand(operand(0));
    }

    private List<Edit> settings(Cluster cluster) {
        List<Edit> edits = new ArrayList<>();
        if (nodes != null) {
            edits.add(CablingEdits.move(cluster.nodes().names(cluster.select(nodes)), names()));
        }
        if (parent != null) {
            edits.add(CablingEdits.setParent(parent, names()));
        }
        Optional.ofNullable(description)
                .ifPresent(text -> names().forEach(name -> edits.add(SwitchEdits.describe(name, text))));
        if (ports != null || speed != null) {
            edits.add(SwitchEdits.setPorts(
                    names(),
                    old -> new SwitchPorts(
                            ports == null ? old.count() : Words.integer(ports, 0, Port.MAX_NUMBER),
                            speed == null ? old.speed() : Speed.parse(speed))));
        }
        if (network != null) {
            edits.add(SwitchEdits.setNetwork(names(), network));
        }
        if (position != null) {
            List<Integer> at = Words.integers(position, -10_000_000, 10_000_000);
            if (at.size() != 2 || names().size() != 1) {
                throw new Refusal("--at takes two numbers, and places one switch");
            }
            edits.add(SwitchEdits.place(Map.of(names().get(0), new Point(at.get(0), at.get(1)))));
        }
        return edits;
    }
}
