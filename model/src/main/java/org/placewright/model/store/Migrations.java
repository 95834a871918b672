package org.placewright.model.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.text.Names;

/** Brings a workspace file to the current format, a step at a time and in one transaction. */
final class Migrations {
    /** "PLWR". */
    private static final int APPLICATION_ID = 0x504C5752;

    private static final int FORMAT = 2;

    private Migrations() {}

    static Database create(Database empty) {
        return empty.write(() -> migrate(empty));
    }

    /** The database itself, or a copy in memory if it is old and either read-only or damaged. */
    static Database upToDate(Database database) {
        if (database.number("PRAGMA application_id") != APPLICATION_ID) {
            throw database.place().error("this is not a Placewright workspace");
        }
        if (format(database) > FORMAT) {
            throw database.place()
                    .error("the workspace has format " + format(database) + ", but this Placewright reads up to "
                            + FORMAT + "; use a newer Placewright");
        }
        if (format(database) == FORMAT) {
            return database;
        }
        Path file = database.path();
        if (!Files.isWritable(file) || !Files.isWritable(file.toAbsolutePath().resolveSibling("."))) {
            return inMemory(database, Database.READ_ONLY);
        }
        return database.one("PRAGMA quick_check(1)", row -> row.text(1)).equals("ok")
                ? database.write(() -> migrateWithCopy(database))
                : inMemory(database, Database.DAMAGED);
    }

    /** Another process may have migrated it while this one waited for the lock. */
    private static Database migrateWithCopy(Database database) {
        long format = format(database);
        if (format < FORMAT) {
            Path file = database.path();
            Path copy = Path.of(
                    Names.unused(file + ".format-" + format, name -> Files.exists(Path.of(name + ".bak"))) + ".bak");
            // SQLite copies nothing through a connection that is writing.
            try (Database reader = Database.connect(file, file)) {
                reader.copyTo(copy);
            }
            try {
                migrate(database);
                if (database.number(
                                "SELECT EXISTS (SELECT 1 FROM job WHERE external_id != '' OR user NOT IN ('', ?)) OR EXISTS (SELECT 1 FROM arrival)",
                                System.getProperty("user.name"))
                        != 0) {
                    PrivateFiles.restrictIfOwned(file);
                }
            } catch (RuntimeException failure) {
                copy.toFile().delete();
                throw failure;
            }
        }
        return database;
    }

    private static Database inMemory(Database file, String cause) {
        try (file) {
            Database copy = create(file.copyInMemory());
            copy.refuseWrites(cause);
            return copy;
        }
    }

    private static long format(Database database) {
        return database.number("PRAGMA user_version");
    }

    private static Database migrate(Database database) {
        for (long step = format(database) + 1; step <= FORMAT; step++) {
            database.execute(script(step));
            // The states of a workspace beside a cluster file are in that file too, which makes them design.
            if (step == 2 && !database.path().toString().endsWith(".placewright.db")) {
                new TransientStatesMigration(database).run();
            }
        }
        database.execute("PRAGMA application_id = " + APPLICATION_ID);
        database.execute("PRAGMA user_version = " + FORMAT);
        return database;
    }

    private static String script(long step) {
        try (InputStream script = Objects.requireNonNull(
                Migrations.class.getResourceAsStream("/org/placewright/migrations/" + step + ".sql"))) {
            return new String(script.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
