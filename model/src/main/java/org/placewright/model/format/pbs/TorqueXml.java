package org.placewright.model.format.pbs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.io.Xml;

/** Torque's {@code pbsnodes -x} and {@code qstat -x}. */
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

    static void jobs(SourceFile file, Consumer<ServerState.Entry> listener) {
        Xml.read(file, xml -> {
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("Job")) {
                    Place place = Xml.place(file, xml);
                    Map<String, String> values = attributes(xml);
                    ServerState.Entry job = new ServerState.Entry(values.getOrDefault("Job_Id", ""), place);
                    values.forEach(job::set);
                    listener.accept(job);
                }
            }
        });
    }

    /** The elements within a job, by the names that {@code qstat -f} gives them, such as Resource_List.mem. */
    private static Map<String, String> attributes(XMLStreamReader xml) throws XMLStreamException {
        Map<String, String> values = new LinkedHashMap<>();
        Deque<String> open = new ArrayDeque<>();
        StringBuilder text = new StringBuilder();
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT || !open.isEmpty(); event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                open.add(xml.getLocalName());
                text.setLength(0);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                if (open.size() <= 2) {
                    values.putIfAbsent(String.join(".", open), text.toString().strip());
                }
                open.removeLast();
            } else if (event == XMLStreamConstants.CHARACTERS) {
                text.append(xml.getText());
            }
        }
        return values;
    }
}
