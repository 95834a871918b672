package org.placewright.model.format.pbs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.io.Xml;

/** Torque's {@code pbsnodes -x}. */
final class TorqueXml {
    private static final Pattern SIGNATURE = Pattern.compile("\\A\\s*<(?s:.*?)<Node>|\\A\\s*<Node>");

    private TorqueXml() {}

    static boolean isOne(SourceFile file) {
        return SIGNATURE.matcher(file.text()).lookingAt();
    }

    static ServerState read(SourceFile file) {
        ServerState state = new ServerState();
        Xml.read(file, xml -> {
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("Node")) {
                    node(xml, Xml.place(file, xml), state);
                }
            }
        });
        return state;
    }

    private static void node(XMLStreamReader xml, Place place, ServerState state) throws XMLStreamException {
        Map<String, String> values = new LinkedHashMap<>();
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            values.put(xml.getLocalName(), xml.getElementText().strip());
        }
        String name = values.remove("name");
        if (name == null) {
            throw place.error("a Node has no name");
        }
        values.forEach(state.entry(ServerState.Kind.NODE, name, place)::set);
    }
}
