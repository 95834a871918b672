package org.placewright.model.store;

import java.util.List;
import java.util.Optional;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;

/** The writes to a mirrored cluster file, each as the text that it replaced. Calls belong inside a transaction. */
public record FileChangeStore(Database database) {
    private record Change(String digest, int start, int finish, byte[] oldText) {}

    /** Notes a write, and the revision whose cluster the old text gives. */
    public void add(long oldContents, String before, String after) {
        int shortest = Math.min(before.length(), after.length());
        int start = 0;
        while (start < shortest && before.charAt(start) == after.charAt(start)) {
            start++;
        }
        int rest = 0;
        while (start + rest < shortest
                && before.charAt(before.length() - rest - 1) == after.charAt(after.length() - rest - 1)) {
            rest++;
        }
        database.update(
                "INSERT INTO file_change VALUES (NULL, ?, ?, ?, ?, ?)",
                oldContents,
                RevisionStore.digest(after),
                start,
                after.length() - rest,
                Sections.zip(JsonWriter.compact(
                        Doc.mapping().put("text", before.substring(start, before.length() - rest)))));
    }

    /** The text that the file last had with a revision's cluster, unless somebody else has changed the file since. */
    public Optional<String> textOf(long contents, String current) {
        List<Change> since = database.query(
                """
                SELECT digest, start, finish, old_text FROM file_change
                WHERE id >= (SELECT max(id) FROM file_change WHERE old_contents = ?) ORDER BY id DESC""", row -> new Change(row.text(1), (int) row.number(2), (int) row.number(3), row.bytes(4)), contents);
        String text = current;
        for (Change change : since) {
            if (!change.digest().equals(RevisionStore.digest(text))
                    || change.start() < 0
                    || change.start() > change.finish()
                    || change.finish() > text.length()) {
                return Optional.empty();
            }
            text = text.substring(0, change.start())
                    + new Sections(database).unzip(change.oldText()).text("text")
                    + text.substring(change.finish());
        }
        return since.isEmpty() ? Optional.empty() : Optional.of(text);
    }
}
