package org.placewright.model.store;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.DesignedStates;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/** The cluster's history. Calls belong inside a transaction. */
public final class RevisionStore {
    private static final String SELECT =
            "SELECT id, made_at, author, description, step, contents, undo_to, redo_to, clock FROM revision";

    private static final String OUTLINE = "outline";

    private final Database database;
    private final Sections sections;

    public RevisionStore(Database database) {
        this.database = database;
        sections = new Sections(database);
    }

    public Revision head() {
        return database.one(SELECT + " ORDER BY id DESC LIMIT 1", RevisionStore::revision);
    }

    public Revision get(long id) {
        return database.query(SELECT + " WHERE id = ?", RevisionStore::revision, id).stream()
                .findFirst()
                .orElseThrow(() -> database.place().error("there is no revision " + id));
    }

    /** Newest first. */
    public List<Revision> all() {
        return database.query(SELECT + " ORDER BY id DESC", RevisionStore::revision);
    }

    /** The last so many that were made by a time on the engine's clock, newest first. */
    public List<Revision> upTo(long clock, int most) {
        return database.query(
                SELECT + " WHERE clock <= ? ORDER BY id DESC LIMIT ?", RevisionStore::revision, clock, most);
    }

    public long nextId() {
        return database.number("SELECT coalesce(max(id), 0) + 1 FROM revision");
    }

    public void add(Revision revision) {
        database.update(
                "INSERT INTO revision VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?)",
                revision.id(),
                revision.madeAt().toString(),
                revision.author(),
                revision.description(),
                revision.step(),
                revision.contents(),
                revision.undoTo(),
                revision.redoTo(),
                revision.clock());
    }

    public void putContents(long revision, Cluster cluster) {
        List<String> digests = DesignedStates.encode(cluster).fields().entrySet().stream()
                .map(section -> sections.put(section.getKey(), section.getValue()))
                .toList();
        database.update("INSERT OR REPLACE INTO contents VALUES (?, ?)", revision, String.join(" ", digests));
    }

    /** Gives a revision another cluster, and drops the sections that only its earlier one had. */
    public void replaceContents(Revision revision, Cluster cluster) {
        List<String> earlier = digests(revision);
        putContents(revision.contents(), cluster);
        earlier.forEach(sections::removeIfUnused);
    }

    /** They change when its cluster does. */
    public List<String> digests(Revision revision) {
        return sections.of(revision.contents());
    }

    public Cluster contents(Revision revision) {
        Doc.Fields document = Doc.mapping();
        sections.of(revision.contents())
                .forEach(digest -> sections.get(digest).fields().forEach(document::put));
        return DesignedStates.decode(document);
    }

    public void putRenamings(long revision, List<Renaming> renamings) {
        for (Renaming renaming : renamings) {
            Doc.Fields names = Doc.mapping();
            renaming.names().forEach(names::put);
            database.update(
                    "INSERT INTO renaming VALUES (NULL, ?, ?, ?)",
                    revision,
                    Words.of(renaming.space()),
                    JsonWriter.compact(names));
        }
    }

    /** What all later revisions have renamed, in order. */
    public List<Renaming> renamingsSince(long revision) {
        return database.query(
                "SELECT kind, names FROM renaming WHERE revision > ? ORDER BY id",
                row -> new Renaming(
                        Words.constant(Selection.Space.class, row.text(1)),
                        database.parse(row.text(2)).fields().entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        name -> name.getValue().text()))),
                revision);
    }

    /** What one family of files said at an import, and an outline of the files. Format 1 has an empty one. */
    public record Imported(String family, boolean definesNodes, Cluster cluster, Doc.Fields outline) {}

    public void putImported(long revision, Imported part) {
        database.update(
                "INSERT OR REPLACE INTO imported VALUES (?, ?, ?, ?)",
                revision,
                part.family(),
                part.definesNodes(),
                Sections.zip(
                        JsonWriter.compact(DesignedStates.encode(part.cluster()).put(OUTLINE, part.outline()))));
    }

    /** The latest import of each family among the steps that led to a revision, so that an undone import does not count. */
    public List<Imported> importedUpTo(Revision head) {
        return database.query(
                """
            WITH RECURSIVE step (id, contents, undo_to) AS (
                SELECT id, contents, undo_to FROM revision WHERE id = ?
                UNION SELECT revision.id, revision.contents, revision.undo_to FROM revision JOIN step ON revision.id = step.undo_to)
            SELECT family, defines_nodes, body, max(revision) FROM imported WHERE revision IN (SELECT contents FROM step) GROUP BY family""",
                row -> {
                    Doc.Fields body = Doc.mapping();
                    sections.unzip(row.bytes(3)).fields().forEach(body::put);
                    Doc outline = Objects.requireNonNullElseGet(body.fields().remove(OUTLINE), Doc::mapping);
                    return new Imported(
                            row.text(1), row.number(2) != 0, DesignedStates.decode(body), outline.asFields());
                },
                head.id());
    }

    public static String digest(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Revision revision(Row row) {
        return new Revision(
                row.number(1),
                Instant.parse(row.text(2)),
                row.text(3),
                row.text(4),
                row.text(5),
                row.number(6),
                row.number(7),
                row.number(8),
                row.number(9));
    }
}
