package org.placewright.model.format.scan;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.routing.Router;
import org.placewright.model.routing.Routing;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;

/**
 * A site's real routes, as {@code dump_fts} or {@code ibroute} prints them. A switch is found by its GUID or its name, and a
 * destination by the port that it is delivered on, so adapters need no names.
 */
public final class ForwardingTables implements Routing {
    private static final Pattern SWITCH = Pattern.compile("Unicast lids .* guid 0x0*(\\p{XDigit}+) \\((.*)\\):");
    private static final Pattern ENTRY = Pattern.compile("0x(\\p{XDigit}{1,4})\\s+(\\d{1,3})\\b.*");

    private record Port(String switchName, int number) {}

    private record Destination(String node, String switchName) {}

    private final Cluster cluster;
    private final Place place;
    private final Map<String, Map<Integer, Integer>> portByLid = new HashMap<>();
    private final Map<Port, String> peers = new HashMap<>();
    private final Map<Destination, Integer> lids = new HashMap<>();

    public ForwardingTables(SourceFile file, Cluster cluster) {
        this.cluster = cluster;
        place = file.place(0);
        read(file);
        for (Link link : cluster.wiring().links()) {
            peers.put(new Port(link.from(), link.fromPort().number()), link.to());
            peers.put(new Port(link.to(), link.toPort().number()), link.from());
        }
        for (Switch switchName : cluster.wiring().switches()) {
            Map<Integer, Integer> lidByPort = new HashMap<>();
            portByLid
                    .getOrDefault(switchName.name(), Map.of())
                    .forEach((lid, port) -> lidByPort.merge(port, lid, Math::min));
            switchName.attachments().stream()
                    .filter(cable -> cable.port().number() > 0
                            && lidByPort.containsKey(cable.port().number()))
                    .forEach(cable -> lids.putIfAbsent(
                            new Destination(cable.node(), switchName.name()),
                            lidByPort.getOrDefault(cable.port().number(), 0)));
        }
    }

    private void read(SourceFile file) {
        Map<String, String> byGuid = new HashMap<>();
        cluster.wiring()
                .switches()
                .forEach(switchName -> byGuid.put(
                        switchName.guid().toLowerCase(Locale.ROOT).replaceFirst("^(0x)?0*", ""), switchName.name()));
        Map<Integer, Integer> table = null;
        List<String> lines = file.lines();
        for (int line = 0; line < lines.size(); line++) {
            Matcher heading = SWITCH.matcher(lines.get(line).strip());
            Matcher entry = ENTRY.matcher(lines.get(line).strip());
            if (heading.matches()) {
                String name = byGuid.getOrDefault(heading.group(1).toLowerCase(Locale.ROOT), heading.group(2));
                if (!cluster.wiring().has(name)) {
                    throw file.place(line + 1)
                            .error("the cluster has no switch " + Words.quote(name) + ", nor one of its GUID");
                }
                table = portByLid.computeIfAbsent(name, any -> new HashMap<>());
            } else if (entry.matches()
                    && (table == null
                            || table.put(Integer.parseInt(entry.group(1), 16), Integer.parseInt(entry.group(2)))
                                    != null)) {
                throw file.place(line + 1)
                        .error("a table starts here without its heading, 'Unicast lids ... guid 0x... (NAME):'");
            }
        }
        if (table == null) {
            throw place.error("these are not forwarding tables, as dump_fts prints them");
        }
    }

    @Override
    public String label() {
        return "the tables in " + place.file();
    }

    @Override
    public Router on(Island island) {
        SwitchGraph graph = island.graph();

        return (at, node, last) -> {
            String target = cluster.nodes().get(node).name();
            return Optional.ofNullable(lids.get(new Destination(target, graph.name(last))))
                    .map(portByLid.getOrDefault(graph.name(at), Map.of())::get)
                    .map(port -> peers.get(new Port(graph.name(at), port)))
                    .map(graph::indexOf)
                    .filter(next -> next >= 0 && next != at)
                    .orElseThrow(() -> place.error("no route leads from " + graph.name(at) + " to " + target
                            + " by a port that the cluster has; import a scan of the same day"));
        };
    }
}
