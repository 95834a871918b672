package org.placewright.model.cluster;

import java.util.List;
import java.util.stream.Stream;

/** Switch ports, and lists of them such as {@code 1-16,20}. */
public final class Ports {
    public record Socket(String switchName, int port) {}

    private Ports() {}

    public static List<Integer> parse(String text) {
        if (text.isBlank()) {
            return List.of();
        }
        if (!text.matches("[0-9,\\s-]+")) {
            throw new Refusal(Words.quote(text) + " is not a list of ports such as 1-16,20");
        }
        FoldedNames ports = HostList.parse("[" + text + "]");
        if (ports.size() > Link.MAX_PORT) {
            throw new Refusal(
                    Words.quote(text) + " holds more than the limit of " + Words.number(Link.MAX_PORT) + " ports");
        }
        return ports.expand().stream()
                .map(port -> Words.integer(port, 1, Link.MAX_PORT))
                .toList();
    }

    public static String format(List<Integer> ports) {
        return HostList.foldInOrder(ports.stream().map(String::valueOf).toList())
                .replace("[", "")
                .replace("]", "");
    }

    /** Every known port that holds a cable, once for each cable. */
    public static Stream<Socket> inUse(Wiring wiring) {
        Stream<Socket> toNodes = wiring.switches().stream()
                .flatMap(owner -> owner.attachments().stream()
                        .filter(cable -> cable.port() > 0)
                        .map(cable -> new Socket(owner.name(), cable.port())));
        return Stream.concat(toNodes, wiring.links().stream().flatMap(Ports::ends));
    }

    public static Stream<Socket> ends(Link link) {
        return Stream.of(new Socket(link.from(), link.fromPort()), new Socket(link.to(), link.toPort()))
                .filter(socket -> socket.port() > 0);
    }
}
