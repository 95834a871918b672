package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.text.Words;

/** The qmgr statements that take a server from one state to another. Those that remove something are kept apart. */
final class QmgrWriter {
    /** The server accepts these only when it creates the object. */
    private static final List<String> AT_CREATION = List.of("type", "flag", "queue_type", "Mom", "Port");

    private final List<String> statements = new ArrayList<>();
    private final List<String> removals = new ArrayList<>();
    /** A vnode can point at another's resource only once that is set. */
    private final List<String> pointers = new ArrayList<>();

    private final ExportNotes notes;

    QmgrWriter(ServerState before, ServerState after, ExportNotes notes) {
        this.notes = notes;
        for (ServerState.Kind kind : ServerState.Kind.values()) {
            int written = statements.size();
            // A routing queue's destinations must exist before it is set up.
            if (kind == ServerState.Kind.QUEUE) {
                after.all(kind).stream()
                        .filter(entry -> before.find(kind, entry.name()).isEmpty())
                        .forEach(entry -> create(kind, entry));
            }
            for (ServerState.Entry entry : after.all(kind)) {
                Optional<ServerState.Entry> old = before.find(kind, entry.name());
                if (old.isEmpty()
                        && (kind == ServerState.Kind.RESOURCE
                                || kind == ServerState.Kind.NODE
                                || (kind == ServerState.Kind.SCHED
                                        && !entry.name().isEmpty()))) {
                    create(kind, entry);
                }
                update(kind, old, entry);
            }
            statements.addAll(pointers);
            pointers.clear();
            if (statements.size() > written) {
                statements.add("");
            }
        }
        for (ServerState.Kind kind : List.of(ServerState.Kind.NODE, ServerState.Kind.QUEUE)) {
            for (ServerState.Entry gone : before.all(kind)) {
                if (after.find(kind, gone.name()).isEmpty()) {
                    statements.add("set " + subject(kind, gone)
                            + (kind == ServerState.Kind.NODE ? " state = offline" : " enabled = False"));
                    removals.add("delete " + subject(kind, gone));
                }
            }
        }
    }

    List<String> statements() {
        return statements;
    }

    List<String> removals() {
        return removals;
    }

    private void create(ServerState.Kind kind, ServerState.Entry entry) {
        statements.add(("create " + subject(kind, entry) + " "
                        + AT_CREATION.stream()
                                .flatMap(key -> entry.get(key).stream())
                                .map(setting -> setting.key() + "=" + value(setting.value(), kind, entry))
                                .collect(Collectors.joining(", ")))
                .strip());
    }

    private void update(ServerState.Kind kind, Optional<ServerState.Entry> old, ServerState.Entry entry) {
        for (ServerState.Setting setting : entry.settings().stream()
                .sorted(Comparator.comparingInt(QmgrWriter::stage))
                .toList()) {
            boolean known = old.map(was -> was.get(setting.key())
                            .filter(same -> same.value().equals(setting.value()))
                            .isPresent())
                    .orElseGet(() -> AT_CREATION.stream().anyMatch(setting.key()::equalsIgnoreCase));
            if (!setting.key().matches("[A-Za-z][\\w.-]*")) {
                notes.add("these kept settings are not valid here, and are left out", Words.quote(setting.key()));
            } else if (!known) {
                // The site may have tightened a setting since it was imported.
                boolean overrides = old.flatMap(was -> was.get(setting.key())).isPresent()
                        && isOutsideTheDesign(kind, setting.key());
                // A limit for several users or groups is given one entry at a time.
                List<String> parts = setting.value().startsWith("[")
                        ? List.of(setting.value().split("(?<=]),\\s*(?=\\[)", -1))
                        : List.of(setting.value());
                for (int i = 0; i < parts.size(); i++) {
                    (overrides ? removals : setting.value().startsWith("@") ? pointers : statements)
                            .add("set " + subject(kind, entry) + " " + setting.key() + (i == 0 ? " = " : " += ")
                                    + value(parts.get(i), kind, entry));
                }
            }
        }
        for (ServerState.Setting was : old.map(ServerState.Entry::settings).orElse(List.of())) {
            if (entry.get(was.key()).isPresent()
                    || !was.key().matches("[\\w.-]+")
                    || (kind != ServerState.Kind.QUEUE && isOutsideTheDesign(kind, was.key()))) {
                continue;
            }
            if (was.key().equals("state")) {
                // The node may be offline by now for a reason that the design does not know.
                removals.add("set " + subject(kind, entry) + " state = free");
            } else if (was.value().equals("True")
                    && (kind != ServerState.Kind.QUEUE
                            || was.under(DefaultChunks.DEFAULT).isPresent())) {
                statements.add("set " + subject(kind, entry) + " " + was.key() + " = False");
            } else {
                removals.add("unset " + subject(kind, entry) + " " + was.key());
            }
        }
    }

    /** An access list is filled before it is put in force, and a queue is opened last. */
    private static int stage(ServerState.Setting setting) {
        return setting.key().matches("enabled|started") ? 2 : setting.key().matches("acl_\\w+_enable") ? 1 : 0;
    }

    /** Whether a setting is one that no edit of a design is about. */
    private static boolean isOutsideTheDesign(ServerState.Kind kind, String key) {
        return switch (kind) {
            case SERVER, SCHED ->
                !ServerSettings.MODELLED.matcher(key).matches()
                        && !key.matches("(default_chunk|resources_default)\\..*");
            case QUEUE -> key.matches("(?i)acl_.*|from_route_only");
            case NODE, RESOURCE -> false;
        };
    }

    private static String subject(ServerState.Kind kind, ServerState.Entry entry) {
        return (Words.of(kind) + " " + entry.name()).strip();
    }

    private String value(String text, ServerState.Kind kind, ServerState.Entry owner) {
        if (!QmgrValues.writable(text).equals(text)) {
            notes.add(
                    "qmgr cannot take '&', line breaks, outer spaces, letters beyond ASCII or both kinds of quote in a value, so they are replaced",
                    subject(kind, owner));
        }
        return QmgrValues.quoted(text);
    }
}
