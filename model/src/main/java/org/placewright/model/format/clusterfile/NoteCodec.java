package org.placewright.model.format.clusterfile;

import java.util.stream.Stream;
import org.placewright.model.cluster.Note;
import org.placewright.model.format.document.Doc;

/** An entry under {@code notes}: a text, or a text and where it stands. */
final class NoteCodec {
    private NoteCodec() {}

    static Doc encode(Note note) {
        return note.place()
                .<Doc>map(place -> Doc.mapping()
                        .put("text", note.text())
                        .put("at", Doc.list(Stream.of(Doc.of(Math.round(place.x())), Doc.of(Math.round(place.y()))))))
                .orElseGet(() -> Doc.of(note.text()));
    }

    static Note decode(Doc entry) {
        Doc.Fields fields = ClusterDecoder.expanded(entry, "text").only("text", "at");
        return entry.place()
                .locate(() -> new Note(fields.text("text"), fields.get("at").map(ClusterDecoder::point)));
    }
}
