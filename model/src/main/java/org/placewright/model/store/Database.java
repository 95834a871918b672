package org.placewright.model.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.Place;
import org.placewright.model.format.text.SourceFile;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteOpenMode;

/**
 * One connection to a workspace file. It uses the rollback journal, since homes are often on NFS, where the write-ahead
 * log is unsafe. Every failure becomes an error that names the file.
 */
public final class Database implements AutoCloseable {
    /** "PLWR". */
    private static final int APPLICATION_ID = 0x504C5752;

    private static final int SCHEMA_VERSION = 1;
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;

    private static final String DAMAGED = "the workspace is damaged; use a copy of it, or import its cluster again";

    private final Path path;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(Path file, Path knownAs, boolean create) {
        path = knownAs;
        NativeLibrary.locate();
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        try {
            connection = config.createConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Makes a new file, with the current schema. Errors give the name that it is going to have. */
    public static Database create(Path temporary, Path knownAs) {
        return new Database(temporary, knownAs, true).prepared(true);
    }

    public static Database open(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new Place(path.toString(), 0).error("no such workspace");
        }
        return new Database(path, path, false).prepared(false);
    }

    /** Runs a write that holds the file's lock from the start, so that what it reads cannot go stale. */
    public <T> T write(Supplier<T> work) {
        return transaction("BEGIN IMMEDIATE", work);
    }

    /** Runs reads that see one state. */
    public <T> T read(Supplier<T> work) {
        return transaction("BEGIN", work);
    }

    /** Copies the open file through SQLite's backup interface, which is safe beside other processes. */
    public void copyTo(Path target) {
        try {
            int result = ((SQLiteConnection) connection)
                    .getDatabase()
                    .backup("main", target.toAbsolutePath().toString(), null);
            if (result != 0) {
                throw failure(
                        new Place(target.toString(), 0), new SQLException("SQLite's result " + result, "", result));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public Place place() {
        return new Place(path.toString(), 0);
    }

    InputError damaged() {
        return place().error(DAMAGED);
    }

    /** Of JSON that was stored here. */
    Doc.Fields parse(String json) {
        return DocReader.read(new SourceFile(path, json)).asFields();
    }

    /** Hands over rows for as long as the reader asks for more. A value that it cannot make sense of is damage. */
    void scan(String sql, Predicate<Row> reader, @Nullable Object... arguments) {
        try (ResultSet results = prepare(sql, arguments).executeQuery()) {
            Row row = new Row(results);
            boolean wanted = true;
            while (wanted && results.next()) {
                wanted = reader.test(row);
            }
        } catch (SQLException e) {
            statements.remove(sql);
            throw failure(e);
        } catch (Row.Unreadable e) {
            throw failure(e.failure);
        } catch (RuntimeException nonsense) {
            throw nonsense.getCause() instanceof SQLException ? nonsense : new InputError(place(), DAMAGED, nonsense);
        }
    }

    <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... arguments) {
        List<T> results = new ArrayList<>();
        scan(sql, row -> results.add(reader.apply(row)), arguments);
        return results;
    }

    /** For a row that must be there. */
    <T> T one(String sql, Function<Row, T> reader, @Nullable Object... arguments) {
        return query(sql, reader, arguments).stream().findFirst().orElseThrow(this::damaged);
    }

    long number(String sql, @Nullable Object... arguments) {
        return one(sql, row -> row.number(1), arguments);
    }

    void update(String sql, @Nullable Object... arguments) {
        try {
            prepare(sql, arguments).executeUpdate();
        } catch (SQLException e) {
            statements.remove(sql);
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A statement is kept until it fails, when the driver closes it, or the connection closes. */
    private PreparedStatement prepare(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    private <T> T transaction(String begin, Supplier<T> work) {
        execute(begin);
        try {
            T result = work.get();
            execute("COMMIT");
            return result;
        } catch (RuntimeException | Error failure) {
            try {
                execute("ROLLBACK");
            } catch (InputError alreadyRolledBack) {
                failure.addSuppressed(alreadyRolledBack);
            }
            throw failure;
        }
    }

    private void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Database prepared(boolean isNew) {
        try {
            if (!isNew && number("PRAGMA application_id") != APPLICATION_ID) {
                throw place().error("this is not a Placewright workspace");
            }
            long version = number("PRAGMA user_version");
            if (version > SCHEMA_VERSION) {
                throw place().error("the workspace has format " + version + ", but this Placewright reads up to "
                        + SCHEMA_VERSION + "; use a newer Placewright");
            }
            if (version < SCHEMA_VERSION) {
                if (!isNew) {
                    copyTo(path.resolveSibling(path.getFileName() + ".format-" + version + ".bak"));
                }
                write(this::migrate);
            }
            return this;
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private Database migrate() {
        for (long step = number("PRAGMA user_version") + 1; step <= SCHEMA_VERSION; step++) {
            try (InputStream script = Objects.requireNonNull(
                    Database.class.getResourceAsStream("/org/placewright/migrations/" + step + ".sql"))) {
                execute(new String(script.readAllBytes(), StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        execute("PRAGMA application_id = " + APPLICATION_ID);
        execute("PRAGMA user_version = " + SCHEMA_VERSION);
        return this;
    }

    private InputError failure(SQLException error) {
        return failure(place(), error);
    }

    /** By SQLite's primary result code. */
    private static InputError failure(Place file, SQLException error) {
        String cause = switch (error.getErrorCode() & 0xff) {
            case 5 -> "another program has held the workspace locked for a minute; try again";
            case 8 -> "the workspace or its folder is read-only";
            case 10 ->
                "the workspace cannot be read or written; check that its disk works, and has room and quota left";
            case 1, 11, 19, 20 -> DAMAGED + " (" + error.getMessage() + ")";
            case 13 -> "the disk is full";
            case 14 -> "the workspace cannot be opened; check its folder and permissions";
            case 26 -> "this is not a Placewright workspace";
            default -> String.valueOf(error.getMessage());
        };
        return new InputError(file, cause, error);
    }
}
