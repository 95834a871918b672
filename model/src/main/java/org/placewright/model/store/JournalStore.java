package org.placewright.model.store;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.SiteChange;
import org.placewright.model.text.Words;

/** The journal of applies. Calls belong inside a transaction. */
public record JournalStore(Database database) {
    /** Earliest first. */
    public List<JournalEntry> entries() {
        Map<Long, List<JournalEntry.Step>> steps = database
                .query(
                        "SELECT apply_id, begun_at, title, outcome FROM site_apply_step ORDER BY id",
                        row -> Map.entry(
                                row.number(1),
                                new JournalEntry.Step(Instant.ofEpochSecond(row.number(2)), row.text(3), row.text(4))))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        return database.query(
                "SELECT id, begun_at, author, revision, state, owner, plan FROM site_apply ORDER BY id",
                row -> new JournalEntry(
                        row.number(1),
                        Instant.ofEpochSecond(row.number(2)),
                        row.text(3),
                        row.number(4),
                        Words.constant(JournalEntry.State.class, row.text(5)),
                        row.text(6),
                        decoded(database.parse(row.text(7))),
                        steps.getOrDefault(row.number(1), List.of())));
    }

    /** Returns its id. The site's files may hold a password, so the workspace is closed to others. */
    public long add(SiteChange change, long revision) {
        PrivateFiles.restrict(database.path());
        database.update(
                "INSERT INTO site_apply VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                Instant.now().getEpochSecond(),
                System.getProperty("user.name"),
                revision,
                Words.of(JournalEntry.State.APPLYING),
                JournalEntry.thisProcess(),
                JsonWriter.compact(encoded(change)));
        return database.number("SELECT last_insert_rowid()");
    }

    public void setState(long id, JournalEntry.State state) {
        database.update("UPDATE site_apply SET state = ? WHERE id = ?", Words.of(state), id);
    }

    public void setOwner(long id, String owner) {
        database.update("UPDATE site_apply SET owner = ? WHERE id = ?", owner, id);
    }

    /** Returns the step's id. */
    public long addStep(long id, String title) {
        database.update(
                "INSERT INTO site_apply_step VALUES (NULL, ?, ?, ?, '')",
                id,
                Instant.now().getEpochSecond(),
                title);
        return database.number("SELECT last_insert_rowid()");
    }

    public void setOutcome(long step, String outcome) {
        database.update("UPDATE site_apply_step SET outcome = ? WHERE id = ?", outcome, step);
    }

    private static Doc encoded(SiteChange change) {
        Connection connection = change.connection();
        Doc.Fields variables = Doc.mapping();
        connection.variables().forEach(variables::put);
        return Doc.mapping()
                .put("scheduler", Words.of(connection.scheduler()))
                .put("host", connection.host())
                .put("sshConfig", connection.sshConfig())
                .put("slurmConf", connection.slurmConf())
                .put("variables", variables)
                .put("folder", change.folder())
                .put("copy", change.own().copy())
                .put("restart", change.own().restart())
                .put("needsRestart", Doc.of(change.needsRestart()))
                .put(
                        "files",
                        Doc.list(change.files().stream()
                                .map(edit -> Doc.mapping()
                                        .put("name", edit.name())
                                        .put("before", packed(edit.before()))
                                        .put("after", packed(edit.after())))))
                .put(
                        "changes",
                        Doc.list(change.changes().stream()
                                .map(one -> Doc.texts(List.of(
                                        Words.of(one.subject().kind()),
                                        one.subject().name(),
                                        one.key(),
                                        one.before(),
                                        one.after())))));
    }

    private static SiteChange decoded(Doc.Fields fields) {
        return new SiteChange(
                new Connection(
                        fields.require("scheduler").asConstant(Scheduler.class),
                        fields.text("host"),
                        fields.text("sshConfig"),
                        fields.text("slurmConf"),
                        fields.entries("variables").entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        variable -> variable.getValue().text()))),
                fields.text("folder"),
                new OwnCommands(fields.text("copy"), fields.text("restart")),
                fields.require("needsRestart").asFlag(),
                fields.items("files").stream()
                        .map(Doc::asFields)
                        .map(file -> new FileEdit(
                                file.text("name"),
                                file.get("before").map(JournalStore::unpacked),
                                file.get("after").map(JournalStore::unpacked)))
                        .toList(),
                fields.items("changes").stream()
                        .map(Doc::asList)
                        .map(parts -> new Change(
                                parts.get(0)
                                        .asConstant(Subject.Kind.class)
                                        .named(parts.get(1).text()),
                                parts.get(2).text(),
                                parts.get(3).text(),
                                parts.get(4).text()))
                        .toList());
    }

    /** In Base64, since JSON is read as text, which would change line ends and stray bytes. */
    private static Doc packed(Optional<String> bytes) {
        return bytes.map(own -> Doc.of(Base64.getEncoder().encodeToString(own.getBytes(StandardCharsets.ISO_8859_1))))
                .orElseGet(Doc::none);
    }

    private static String unpacked(Doc packed) {
        return new String(Base64.getDecoder().decode(packed.text()), StandardCharsets.ISO_8859_1);
    }
}
