package org.placewright.model.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterDecoder;
import org.placewright.model.format.clusterfile.ClusterEncoder;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;

/** The cluster's history. Calls belong inside a transaction. */
public final class RevisionStore {
    private static final String SELECT =
            "SELECT id, made_at, author, description, step, contents, undo_to, redo_to, clock FROM revision";

    private final Database database;

    public RevisionStore(Database database) {
        this.database = database;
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
        List<String> digests = new ArrayList<>();
        ClusterEncoder.encode(cluster).fields().forEach((name, section) -> {
            String json = JsonWriter.compact(Doc.mapping().put(name, section));
            String digest = digest(json);
            if (database.number("SELECT count(*) FROM section WHERE digest = ?", digest) == 0) {
                database.update("INSERT INTO section VALUES (?, ?)", digest, zip(json));
            }
            digests.add(digest);
        });
        database.update("INSERT INTO contents VALUES (?, ?)", revision, String.join(" ", digests));
    }

    public Cluster contents(Revision revision) {
        Doc.Fields document = Doc.mapping();
        for (String digest : database.one(
                "SELECT digests FROM contents WHERE revision = ?",
                row -> row.text(1).split(" ", -1),
                revision.contents())) {
            database.one("SELECT body FROM section WHERE digest = ?", row -> unzip(row.bytes(1)), digest)
                    .fields()
                    .forEach(document::put);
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
                row -> new Imported(row.text(1), row.number(2) != 0, ClusterDecoder.decode(unzip(row.bytes(3)), "")),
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

    private static byte[] zip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private Doc.Fields unzip(byte[] body) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
            return database.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
