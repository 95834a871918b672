package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Wiring;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "link",
        description = "Edit the cables between switches. With host lists, each of FROM goes to each of TO.",
        customSynopsis = {
            "placewright link CLUSTER add|set FROM TO [OPTIONS]",
            "       placewright link CLUSTER remove FROM TO"
        },
        footer = {"Example:", "  placewright link site.yaml add 'leaf[1-8]' 'spine[1-4]' --count 2 --speed EDR"})
public final class LinkCommand extends EditCommand {
    private static final Set<String> SETTINGS = Set.of("--count", "--speed", "--from-ports", "--to-ports");

    @Option(names = "--count", paramLabel = "N", description = "Parallel cables (default 1).")
    @Nullable
    Integer count;

    @Option(names = "--speed", description = "As 100G, EDR or 4xQDR.")
    @Nullable
    Speed speed;

    @Option(names = "--from-ports", paramLabel = "PORTS", description = "One for each cable, as 17-18 or 2/1,2/2.")
    @Nullable
    String fromPorts;

    @Option(names = "--to-ports", paramLabel = "PORTS")
    @Nullable
    String toPorts;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add FROM TO", SETTINGS, cluster -> {
                    checkPairs();
                    return CablingEdits.connect(ends(0), ends(1), configured(CablingEdits.Bundle.ONE));
                }),
                new Verb("set FROM TO", SETTINGS, this::set),
                new Verb("remove FROM TO", cluster -> CablingEdits.disconnect(ends(0), ends(1))));
    }

    private List<String> ends(int index) {
        return HostList.expand(operand(index));
    }

    private void checkPairs() {
        Wiring.checkLinkCount((long) HostList.parse(operand(0)).size()
                * HostList.parse(operand(1)).size());
    }

    private Edit set(Cluster cluster) {
        checkPairs();
        List<Edit> edits = ends(0).stream()
                .flatMap(from -> ends(1).stream()
                        .flatMap(to -> CablingEdits.Bundle.between(cluster.wiring(), from, to)
                                .map(old -> CablingEdits.replace(from, to, configured(old)))
                                .stream()))
                .toList();
        if (edits.isEmpty()) {
            throw new Refusal("there is no link from " + operand(0) + " to " + operand(1));
        }
        return Edit.all("Change the links from " + operand(0) + " to " + operand(1), edits);
    }

    /** Old ports are kept only while they are as many as the cables. */
    private CablingEdits.Bundle configured(CablingEdits.Bundle old) {
        Optional<List<Port>> from = Optional.ofNullable(fromPorts).map(Ports::parse);
        Optional<List<Port>> to = Optional.ofNullable(toPorts).map(Ports::parse);
        int cables = count != null
                ? count
                : from.or(() -> to).map(List::size).filter(size -> size > 0).orElse(old.count());
        return new CablingEdits.Bundle(
                cables,
                Objects.requireNonNullElse(speed, old.speed()),
                from.orElse(cables == old.count() ? old.fromPorts() : List.of()),
                to.orElse(cables == old.count() ? old.toPorts() : List.of()));
    }
}
