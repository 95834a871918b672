package org.placewright.model.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Directors;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Things that cannot stand where they are said to. It costs the square of the things in a rack that have a position. */
record RackChecks(Cluster cluster) {
    Stream<Problem> run() {
        Racks racks = cluster.drawing().racks();
        if (racks.isEmpty()) {
            return Stream.empty();
        }
        Map<String, String> chassisOf = Directors.byChip(cluster.wiring());
        List<Problem> problems = new ArrayList<>();
        racks.contents().forEach((name, all) -> {
            Rack rack = racks.require(name);
            List<String> things =
                    all.stream().filter(thing -> mount(thing).hasPosition()).toList();
            for (int at = 0; at < things.size(); at++) {
                String thing = things.get(at);
                things.subList(0, at).stream()
                        .filter(other -> mount(other).overlaps(mount(thing))
                                && !chassisOf.getOrDefault(other, other).equals(chassisOf.getOrDefault(thing, thing)))
                        .findFirst()
                        .ifPresent(other -> problems.add(about(
                                List.of(other, thing),
                                other + " (" + mount(other).slot() + ") and " + thing + " ("
                                        + mount(thing).slot() + ") share a slot of rack " + name)));
            }
            List<String> above = things.stream()
                    .filter(thing -> rack.units() > 0 && mount(thing).top() > rack.units())
                    .toList();
            if (!above.isEmpty()) {
                problems.add(about(
                        above,
                        "rack " + name + " has " + Words.count(rack.units(), "unit") + ", too few for "
                                + HostList.brief(above)));
            }
        });
        return problems.stream();
    }

    private Mount mount(String thing) {
        return cluster.drawing().racks().mountOf(thing).orElseThrow();
    }

    private Problem about(List<String> things, String message) {
        return Problem.of(
                        Problem.Code.NO_ROOM_IN_RACK,
                        message,
                        things.stream().filter(cluster.nodes()::has).toList())
                .at(things.stream().filter(cluster.wiring()::has).toList());
    }
}
