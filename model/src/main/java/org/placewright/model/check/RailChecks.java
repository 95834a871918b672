package org.placewright.model.check;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.RailFault;
import org.placewright.model.fabric.Rails;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;

/** The nodes' cables in a fabric with rails. */
record RailChecks(Island island) {
    Stream<Problem> run() {
        return Stream.concat(
                island.rails().units().stream().flatMap(this::missingLeaves),
                island.railFaults().stream().map(this::problem));
    }

    /** A unit with half the rails or fewer is of another kind of node. */
    private Stream<Problem> missingLeaves(Rails.Unit unit) {
        Rails rails = island.rails();
        List<String> nodes = island.namesOf(unit.nodes());
        return unit.leaves().length >= rails.count() || 2 * unit.leaves().length <= rails.count()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.MISSING_CABLE,
                        "unit " + unit.name() + " has leaves on " + unit.leaves().length + " of the " + rails.count()
                                + " rails, so "
                                + HostList.brief(nodes) + " lack "
                                + Words.some(
                                        IntStream.range(0, rails.count())
                                                .filter(rail -> IntStream.of(unit.rails())
                                                        .noneMatch(own -> own == rail))
                                                .mapToObj(rails::label)
                                                .toList(),
                                        4)
                                + "; is a switch off?",
                        nodes));
    }

    private Problem problem(RailFault fault) {
        Attachment wanted = fault.belongs().attachment();
        String rail = "rail " + (fault.rail() + 1);
        RailFault.Cable cable = fault.found().orElse(fault.belongs());
        // A cabling list without adapters gives each the name of its network.
        String adapter = island.graph()
                                .get(island.graph().indexOf(cable.leaf()))
                                .network()
                                .equals(cable.attachment().adapter())
                        || cable.attachment().adapter().isEmpty()
                ? wanted.node()
                : "adapter " + cable.attachment().adapter() + " of " + wanted.node();
        int railFound = island.rails().railOf(island.graph().indexOf(cable.leaf()));
        Problem problem = switch (fault.kind()) {
            case MISSING ->
                about(
                        Problem.Code.MISSING_CABLE,
                        wanted,
                        adapter + " has no cable on " + rail + "; it belongs on " + end(fault.belongs()));
            case MISPLACED ->
                about(
                        Problem.Code.MISPLACED_CABLE,
                        wanted,
                        adapter + " is cabled to " + end(cable)
                                + (railFound < 0
                                        ? ""
                                        : railFound == fault.rail()
                                                ? ", in another unit"
                                                : ", on rail " + (railFound + 1))
                                + "; it belongs on " + end(fault.belongs()) + ", on " + rail);
            case SLOW ->
                about(
                        Problem.Code.SLOW_CABLE,
                        wanted,
                        "the cable from " + adapter + " to " + end(cable) + " "
                                + CableChecks.slower(cable.attachment().speed(), wanted.speed())
                                + ", and most on that leaf at " + wanted.speed().label());
        };
        return problem.at(
                Stream.of(cable.leaf(), fault.belongs().leaf()).distinct().toList());
    }

    private static Problem about(Problem.Code code, Attachment cable, String message) {
        return Problem.of(code, message, List.of(cable.node()));
    }

    private static String end(RailFault.Cable cable) {
        return CableChecks.end(cable.leaf(), cable.attachment());
    }
}
