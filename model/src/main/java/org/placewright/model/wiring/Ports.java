package org.placewright.model.wiring;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Switch ports, and lists of them such as {@code 1-16,20} or {@code 1/[1-16],2/1}. */
public final class Ports {
    public record SwitchPort(String switchName, Port port) {}

    private static final Pattern ITEM = Pattern.compile("(?:\\[[^]]*+]|[^,])++");

    private Ports() {}

    public static List<Port> parse(String text) {
        // A large cluster file has tens of thousands of lists that are empty or one number.
        if (text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return text.isEmpty() ? List.of() : List.of(Port.parse(text));
        }
        List<Port> ports = new ArrayList<>();
        for (String item : ITEM.matcher(text)
                .results()
                .map(found -> found.group().strip())
                .filter(item -> !item.isEmpty())
                .toList()) {
            FoldedNames names = HostList.parse(item.matches("[0-9\\s-]+") ? "[" + item + "]" : item);
            if (ports.size() + (long) names.size() > Port.MAX_NUMBER) {
                throw new Refusal(Words.quote(text) + " holds more than the limit of " + Words.number(Port.MAX_NUMBER)
                        + " ports");
            }
            names.expand().forEach(name -> ports.add(Port.parse(name)));
        }
        return List.copyOf(ports);
    }

    public static String format(List<Port> ports) {
        List<String> names = ports.stream().map(Port::toString).toList();
        return ports.stream().anyMatch(Port::isNamed)
                ? HostList.foldInOrder(names)
                : HostList.foldInOrder(names).replace("[", "").replace("]", "");
    }

    /** Every known port that holds a cable, once for each cable. */
    public static Stream<SwitchPort> inUse(Wiring wiring) {
        Stream<SwitchPort> toNodes = wiring.switches().stream()
                .flatMap(sw -> sw.attachments().stream()
                        .filter(cable -> cable.port().isKnown())
                        .map(cable -> new SwitchPort(sw.name(), cable.port())));
        return Stream.concat(toNodes, wiring.links().stream().flatMap(Ports::ends));
    }

    public static Stream<SwitchPort> ends(Link link) {
        return Stream.of(new SwitchPort(link.from(), link.fromPort()), new SwitchPort(link.to(), link.toPort()))
                .filter(socket -> socket.port().isKnown());
    }
}
