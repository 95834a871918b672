package org.placewright.model.format.io;

import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Parses XML as a stream. A document type is refused, so no entity can reach outside the file or multiply. */
public final class Xml {
    public interface Handler {
        void read(XMLStreamReader xml) throws XMLStreamException;
    }

    private Xml() {}

    public static void read(SourceFile file, Handler handler) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        int doctype = file.text().indexOf("<!DOCTYPE");
        if (doctype >= 0) {
            throw file.place((int) file.text().substring(0, doctype + 1).lines().count())
                    .error(
                            "XML with a document type or entities is not read; a scheduler's or a fabric's programs write none");
        }
        try {
            handler.read(
                    factory.createXMLStreamReader(new StringReader(file.text().strip())));
        } catch (XMLStreamException e) {
            throw new InputError(
                    file.place(e.getLocation() == null ? 0 : e.getLocation().getLineNumber()),
                    "bad or cut XML: " + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""),
                    e);
        }
    }

    public static Place place(SourceFile file, XMLStreamReader xml) {
        return file.place(xml.getLocation().getLineNumber());
    }
}
