package org.placewright.model.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.io.Xml;
import org.placewright.model.text.Words;

/** Reads the XML of {@code opareport -o links -x}, and a snapshot, which describes its nodes apart from its links. */
final class OmniPathXml {
    private static final Pattern SIGNATURE = Pattern.compile("<(?:Report|Snapshot)[ >]");
    private static final Set<String> ENDS = Set.of("Port", "From", "To");
    private static final Set<String> VALUES =
            Set.of("NodeGUID", "PortNum", "NodeType", "NodeType_Int", "NodeDesc", "Rate");

    private record End(Discovery.Device device, int port) {}

    private final SourceFile file;
    private final Discovery discovery;
    private final Map<String, Discovery.Device> nodes = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();
    private final List<End> ends = new ArrayList<>();
    private String rate = "";

    OmniPathXml(SourceFile file, Discovery discovery) {
        this.file = file;
        this.discovery = discovery;
    }

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE) && file.shows(Pattern.compile("<NodeGUID>"));
    }

    void read() {
        Xml.read(file, xml -> {
            boolean inLink = false;
            while (xml.hasNext()) {
                int event = xml.next();
                String name = xml.hasName() ? xml.getLocalName() : "";
                if (event == XMLStreamConstants.START_ELEMENT && VALUES.contains(name)) {
                    values.putIfAbsent(name, xml.getElementText().strip());
                } else if (event == XMLStreamConstants.START_ELEMENT && (name.equals("Link") || name.equals("Node"))) {
                    inLink = name.equals("Link");
                    values.clear();
                    ends.clear();
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    end(name, inLink, Xml.place(file, xml));
                    inLink &= !name.equals("Link");
                }
            }
        });
    }

    private void end(String element, boolean inLink, Place place) {
        if (element.equals("Node") && values.containsKey("NodeGUID")) {
            nodes.put(guid(place), described(place));
        } else if (inLink && ENDS.contains(element)) {
            rate = values.getOrDefault("Rate", ends.isEmpty() ? "" : rate);
            Discovery.Device device = nodes.get(guid(place));
            ends.add(new End(
                    device == null ? described(place) : device,
                    place.locate(() -> Words.integer(values.getOrDefault("PortNum", ""), 0, 255))));
            values.clear();
        } else if (element.equals("Link")) {
            if (ends.size() != 2) {
                throw place.error("a Link has two ends, but this one has " + ends.size());
            }
            ends.forEach(end -> discovery.add(end.device()));
            discovery.connect(
                    ends.get(0).device().id(),
                    ends.get(0).port(),
                    ends.get(1).device().id(),
                    ends.get(1).port(),
                    rate,
                    place);
        }
    }

    private Discovery.Device described(Place place) {
        String type = values.getOrDefault("NodeType", values.getOrDefault("NodeType_Int", ""));
        if (type.isEmpty()) {
            throw place.error("the device 0x" + guid(place) + " has no NodeType");
        }
        return Discovery.Device.withGuid(
                guid(place), type.equals("SW") || type.equals("2"), values.getOrDefault("NodeDesc", ""), place);
    }

    private String guid(Place place) {
        String guid = values.getOrDefault("NodeGUID", "");
        if (!guid.matches("0x\\p{XDigit}{1,16}")) {
            throw place.error("expected a NodeGUID such as 0x0011750101000001, not " + Words.quote(guid));
        }
        return guid.substring(2);
    }
}
