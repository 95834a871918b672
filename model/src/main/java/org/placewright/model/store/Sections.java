package org.placewright.model.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;

/** The top-level sections of the stored clusters, each kept once under its digest. */
record Sections(Database database) {
    /** The digests of a revision's own sections. */
    List<String> of(long revision) {
        return database.one(
                "SELECT digests FROM contents WHERE revision = ?",
                row -> List.of(row.text(1).split(" ", -1)),
                revision);
    }

    /** A document with that section alone. */
    Doc.Fields get(String digest) {
        return database.one("SELECT body FROM section WHERE digest = ?", row -> unzip(row.bytes(1)), digest);
    }

    /** Returns its digest. */
    String put(String name, Doc section) {
        String json = JsonWriter.compact(Doc.mapping().put(name, section));
        String digest = RevisionStore.digest(json);
        if (database.number("SELECT count(*) FROM section WHERE digest = ?", digest) == 0) {
            database.update("INSERT INTO section VALUES (?, ?)", digest, zip(json));
        }
        return digest;
    }

    void removeIfUnused(String digest) {
        database.update(
                "DELETE FROM section WHERE digest = ? AND NOT EXISTS (SELECT 1 FROM contents WHERE instr(digests, ?))",
                digest,
                digest);
    }

    static byte[] zip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    Doc.Fields unzip(byte[] body) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
            return database.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
