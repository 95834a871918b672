package org.placewright.model.format.pbs;

import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;

/** Torque's {@code pbsnodes -x}. A document type is refused, so no entity can reach outside the file or multiply. */
final class TorqueXml {
    private static final Pattern SIGNATURE = Pattern.compile("\\A\\s*<(?s:.*?)<Node>|\\A\\s*<Node>");

    private TorqueXml() {}

    static boolean isOne(SourceFile file) {
        return SIGNATURE.matcher(file.text()).lookingAt();
    }

    static ServerState read(SourceFile file) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        int doctype = file.text().indexOf("<!DOCTYPE");
        if (doctype >= 0) {
            throw file.place((int) file.text().substring(0, doctype + 1).lines().count())
                    .error("XML with a document type or entities is not read; pbsnodes writes none");
        }
        ServerState state = new ServerState();
        try {
            XMLStreamReader xml =
                    factory.createXMLStreamReader(new StringReader(file.text().strip()));
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("Node")) {
                    node(xml, file.place(xml.getLocation().getLineNumber()), state);
                }
            }
            return state;
        } catch (XMLStreamException e) {
            throw new InputError(
                    file.place(e.getLocation() == null ? 0 : e.getLocation().getLineNumber()),
                    "bad or cut XML: " + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""),
                    e);
        }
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
