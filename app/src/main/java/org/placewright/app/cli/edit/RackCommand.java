package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.RackEdits;
import org.placewright.model.format.document.Doc;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rack",
        description = "List or edit racks, and what stands in them. RACKS and NAMES are host lists.",
        customSynopsis = {
            "placewright rack CLUSTER list [--json]",
            "       placewright rack CLUSTER set RACKS [--site S] [--room R] [--row R] [--units N] [--at X,Y[,TURN]]",
            "       placewright rack CLUSTER put RACK SELECTION|--others NAMES [--position U] [--height N] [--width W]",
            "       placewright rack CLUSTER take SELECTION|--others NAMES",
            "       placewright rack CLUSTER derive PATTERN [--height N] [--width W]",
            "       placewright rack CLUSTER rename RACK NEW-NAME",
            "       placewright rack CLUSTER delete RACKS"
        },
        footer = {
            "Examples:",
            "  placewright rack site.yaml put A01 'cn[01-40]' --position 1 --width 1/2",
            "  placewright rack site.yaml put A01 --others leaf1 --position 42",
            "  placewright rack site.yaml derive 'r{rack}u{position}'"
        })
public final class RackCommand extends EditCommand {
    @Option(names = "--json", description = "List as one JSON value.")
    boolean json;

    @Option(names = "--site")
    @Nullable
    String site;

    @Option(names = "--room")
    @Nullable
    String room;

    @Option(names = "--row")
    @Nullable
    String row;

    @Option(names = "--units", paramLabel = "N", description = "A rack's height; 0 is unknown.")
    @Nullable
    String units;

    @Option(
            names = "--at",
            paramLabel = "X,Y[,TURN]",
            description =
                    "The first rack's middle in millimetres, and its turn in degrees. The others follow in its row.")
    @Nullable
    String spot;

    @Option(names = "--others", paramLabel = "NAMES", description = "Switches or other equipment, in place of nodes.")
    @Nullable
    String others;

    @Option(
            names = "--position",
            paramLabel = "U",
            description = "The lowest unit. They fill the rack side by side, and then upwards.")
    String position = "0";

    @Option(names = "--height", paramLabel = "N", description = "The units that each takes.")
    @Nullable
    String height;

    @Option(names = "--width", paramLabel = "W", description = "Each one's share of the width, as full or 1/2.")
    @Nullable
    String width;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb(
                        "set RACKS",
                        Set.of("--site", "--room", "--row", "--units", "--at"),
                        cluster -> set(HostList.expand(operand(0)))),
                new Verb(
                        "put RACK [SELECTION]",
                        Set.of("--others", "--position", "--height", "--width"),
                        cluster -> RackEdits.mount(
                                things(cluster, 1), operand(0), Words.integer(position, 0, Rack.MAX_UNITS), 0, size())),
                new Verb("take [SELECTION]", Set.of("--others"), cluster -> RackEdits.unmount(things(cluster, 0))),
                new Verb(
                        "derive PATTERN",
                        Set.of("--height", "--width"),
                        cluster -> RackEdits.fromNames(operand(0), size())),
                new Verb("rename RACK NEW-NAME", cluster -> RackEdits.rename(operand(0), operand(1))),
                new Verb(
                        "delete RACKS",
                        cluster -> RackEdits.delete(
                                cluster.racks().find(operand(0)).isPresent()
                                        ? List.of(operand(0))
                                        : HostList.expand(operand(0)))));
    }

    @Override
    List<Task> tasks() {
        return List.of(new Task("list", Set.of("--json"), this::list));
    }

    private List<String> things(Cluster cluster, int operand) {
        if ((others != null) == (operands.size() > operand)) {
            throw new Refusal("give either a selection of nodes, or --others");
        }
        return others != null ? HostList.expand(others) : selected(cluster, operand);
    }

    private RackEdits.Size size() {
        return RackEdits.Size.parse(Objects.requireNonNullElse(height, ""), Objects.requireNonNullElse(width, ""));
    }

    private Edit set(List<String> names) {
        List<Integer> at = spot == null ? List.of() : Words.integers(spot, 0, Rack.Spot.FARTHEST / 10);
        if (spot != null && (at.size() < 2 || at.size() > 3)) {
            throw new Refusal("--at takes two numbers, or three with a turn");
        }
        return RackEdits.change(names, old -> {
            Rack rack = old.in(
                            Objects.requireNonNullElse(site, old.site()),
                            Objects.requireNonNullElse(room, old.room()),
                            Objects.requireNonNullElse(row, old.row()))
                    .withUnits(units == null ? old.units() : Words.integer(units, 0, Rack.MAX_UNITS));
            return at.isEmpty()
                    ? rack
                    : rack.at(new Rack.Spot(at.get(0), at.get(1), at.size() > 2 ? at.get(2) : 0)
                            .moved(names.indexOf(old.name()) * Rack.WIDTH_MM, 0));
        });
    }

    private void list(Cluster cluster) {
        Racks racks = cluster.racks();
        Map<String, List<String>> contents = racks.contents();
        if (json) {
            printJson(Doc.list(racks.racks().stream()
                    .map(rack -> Doc.mapping()
                            .put("name", rack.name())
                            .put("site", known(rack.site()))
                            .put("room", known(rack.room()))
                            .put("row", known(rack.row()))
                            .put("units", rack.units() == 0 ? Doc.none() : Doc.of(rack.units()))
                            .put(
                                    "holds",
                                    Doc.list(contents.getOrDefault(rack.name(), List.of()).stream()
                                            .map(thing -> toJson(cluster, thing)))))));
        } else if (racks.isEmpty()) {
            print("The cluster has no racks.");
        } else {
            contents.forEach((name, things) -> {
                print(racks.require(name).toString());
                racks.runs(
                                things,
                                (one, other) -> cluster.nodes().has(one)
                                        == cluster.nodes().has(other))
                        .forEach(run -> print("  " + HostList.foldInOrder(run.names())
                                + (run.first().hasPosition()
                                        ? (run.names().size() > 1 ? ": from " : ": ")
                                                + run.first().slot()
                                        : "")));
            });
        }
    }

    private static Doc toJson(Cluster cluster, String thing) {
        Mount mount = cluster.racks().mountOf(thing).orElseThrow();
        return Doc.mapping()
                .put("name", thing)
                .put(
                        "kind",
                        cluster.nodes().has(thing) ? "node" : cluster.wiring().has(thing) ? "switch" : "other")
                .put("position", mount.hasPosition() ? Doc.of(mount.position()) : Doc.none())
                .put("height", mount.height())
                .put("width", mount.width())
                .put("column", mount.column() + 1);
    }

    private static Doc known(String text) {
        return text.isEmpty() ? Doc.none() : Doc.of(text);
    }
}
