package org.placewright.model.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterDecoder;
import org.placewright.model.format.clusterfile.ClusterEncoder;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.SourceFile;

/** The cluster's history. Calls belong inside a transaction. */
public final class RevisionStore {
    private static final String SELECT =
            "SELECT id, made_at, author, description, step, contents, undo_to, redo_to, clock FROM revision";

    private final Database database;

    public RevisionStore(Database database) {
        this.database = database;
    }

    public Revision head() {
        return one(
                database.query(SELECT + " ORDER BY id DESC LIMIT 1", RevisionStore::revision),
                "the workspace holds no cluster");
    }

    public Revision get(long id) {
        return one(database.query(SELECT + " WHERE id = ?", RevisionStore::revision, id), "there is no revision " + id);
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
        ClusterEncoder.encode(cluster).fields().forEach((name, section) -> {
            String json = JsonWriter.compact(Doc.mapping().put(name, section));
            String digest = digest(json);
            if (database.number("SELECT count(*) FROM section WHERE digest = ?", digest) == 0) {
                database.update("INSERT INTO section VALUES (?, ?)", digest, zip(json));
            }
            database.update("INSERT INTO revision_section VALUES (?, ?, ?)", revision, name, digest);
        });
    }

    public Cluster contents(Revision revision) {
        Doc.Fields document = Doc.mapping();
        for (byte[] body : database.query(
                "SELECT body FROM revision_section JOIN section USING (digest) WHERE revision = ?",
                row -> row.getBytes(1),
                revision.contents())) {
            DocReader.read(new SourceFile(Path.of(database.place().file()), unzip(body)))
                    .asFields()
                    .fields()
                    .forEach(document::put);
        }
        if (document.get("name").isEmpty()) {
            throw database.place().error("the workspace is damaged");
        }
        return ClusterDecoder.decode(document, "");
    }

    /** What one family of files said at an import. */
    public record Imported(String family, boolean definesNodes, Cluster cluster) {}

    public void putImported(long revision, Imported part) {
        database.update(
                "INSERT INTO imported VALUES (?, ?, ?, ?)",
                revision,
                part.family(),
                part.definesNodes(),
                zip(JsonWriter.compact(ClusterEncoder.encode(part.cluster()))));
    }

    /** The latest import of each family among the steps that led to a revision, so that an undone import does not count. */
    public List<Imported> importedUpTo(Revision head) {
        return database.query(
                """
            WITH RECURSIVE step (id, contents, undo_to) AS (
                SELECT id, contents, undo_to FROM revision WHERE id = ?
                UNION SELECT revision.id, revision.contents, revision.undo_to FROM revision JOIN step ON revision.id = step.undo_to)
            SELECT family, defines_nodes, body, max(revision) FROM imported WHERE revision IN (SELECT contents FROM step) GROUP BY family""",
                row -> new Imported(
                        row.getString(1),
                        row.getBoolean(2),
                        ClusterDecoder.decode(
                                DocReader.read(
                                        new SourceFile(Path.of(database.place().file()), unzip(row.getBytes(3)))),
                                "")),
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

    private Revision one(List<Revision> found, String otherwise) {
        return found.stream().findFirst().orElseThrow(() -> database.place().error(otherwise));
    }

    private static Revision revision(ResultSet row) throws SQLException {
        return new Revision(
                row.getLong(1),
                Instant.parse(row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9));
    }

    private static byte[] zip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private String unzip(byte[] body) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new InputError(database.place(), "the workspace is damaged", e);
        }
    }
}
