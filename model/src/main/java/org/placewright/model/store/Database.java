package org.placewright.model.store;

import java.io.IOException;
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
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.io.SourceFile;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/**
 * One connection to a workspace file. It uses the rollback journal, since homes are often on NFS, where the write-ahead
 * log is unsafe. Every failure becomes an error that names the file.
 */
public final class Database implements AutoCloseable {
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;

    private static final String NO_LOCKS = "file system does not support locking, so move it to a local disk";

    static final String READ_ONLY = "the workspace or its folder is read-only";
    static final String DAMAGED = "the workspace is damaged; use a copy of it, or import its cluster again";

    private final Path path;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private String whyNotWritable = "";

    private Database(String address, Path knownAs) {
        path = knownAs;
        NativeLibrary.locate();
        SQLiteConfig config = new SQLiteConfig();
        // Deleting the journal is the commit, and only this level makes that outlast a power cut.
        config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        try {
            connection = config.createConnection("jdbc:sqlite:" + address);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Makes a new and private file, with the current schema. Errors give the name that it is going to have. */
    public static Database create(Path temporary, Path knownAs) {
        try {
            return connect(PrivateFiles.create(temporary), knownAs).prepared(Migrations::create);
        } catch (IOException e) {
            throw InputError.of(knownAs, e);
        }
    }

    /** Opens a workspace of this or an earlier format. */
    public static Database open(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new Place(path.toString(), 0).error("no such workspace");
        }
        return connect(path, path).prepared(Migrations::upToDate);
    }

    static Database connect(Path file, Path knownAs) {
        return new Database(file.toAbsolutePath().toUri().toString(), knownAs);
    }

    /** For a file that can be read but not changed. */
    Database copyInMemory() {
        return new Database(":memory:", path)
                .prepared(copy -> read(() -> {
                    number("PRAGMA schema_version");
                    copy.restore(path);
                    return copy;
                }));
    }

    void refuseWrites(String cause) {
        whyNotWritable = cause;
    }

    private void requireWritable() {
        if (!whyNotWritable.isEmpty()) {
            throw place().error(whyNotWritable);
        }
    }

    /** Runs a write that holds the file's lock from the start, so that what it reads cannot go stale. */
    public <T> T write(Supplier<T> work) {
        requireWritable();
        return transaction("BEGIN IMMEDIATE", work);
    }

    /** Runs reads that see one state. */
    public <T> T read(Supplier<T> work) {
        return transaction("BEGIN", work);
    }

    /** Copies the open file to a new and private one through SQLite's backup interface, which is safe beside other processes. */
    public void copyTo(Path target) {
        try {
            PrivateFiles.create(target);
        } catch (IOException e) {
            throw InputError.of(target, e);
        }
        try {
            read(() -> {
                // A read takes the lock, and waits for it as the backup would not.
                number("PRAGMA schema_version");
                return backup(target);
            });
        } catch (RuntimeException failure) {
            target.toFile().delete();
            throw failure;
        }
    }

    private Path backup(Path target) {
        try {
            int result = ((SQLiteConnection) connection)
                    .getDatabase()
                    .backup("main", target.toAbsolutePath().toString(), null);
            if (result != 0) {
                throw failure(
                        new Place(target.toString(), 0), new SQLException("SQLite's result " + result, "", result));
            }
            return target;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Waits for the file's lock, and keeps it until this connection is closed. */
    public void lockOthersOut() {
        requireWritable();
        execute("BEGIN EXCLUSIVE");
        one("PRAGMA locking_mode = EXCLUSIVE", row -> row.text(1));
        execute("COMMIT");
    }

    /** Takes over all that another workspace file holds, in one transaction. */
    public void restore(Path source) {
        try (Database other = connect(source, source)) {
            ((SQLiteConnection) connection)
                    .getDatabase()
                    .restore("main", source.toAbsolutePath().toString(), null);
            // The driver reports only the source's errors.
            if (!StoredState.read(this).equals(StoredState.read(other))) {
                throw failure(new SQLException("the copy is incomplete", "", 10));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Whether an error came from the file's contents, and not from a lock, the disk or a permission. */
    public static boolean isAboutContents(InputError error) {
        return !(error.getCause() instanceof SQLException cause)
                || !Set.of(5, 8, 10, 13, 14).contains(cause.getErrorCode() & 0xff);
    }

    public Path path() {
        return path;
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

    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Database prepared(UnaryOperator<Database> preparation) {
        try {
            return preparation.apply(this);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private InputError failure(SQLException error) {
        return failure(place(), error);
    }

    /** By SQLite's primary result code. */
    private static InputError failure(Place file, SQLException error) {
        String cause = switch (error.getErrorCode() & 0xff) {
            // SQLite reports a lock that the file system cannot give, as on NFS without its lock service, as one that
            // is held.
            case 5 ->
                "the workspace could not be locked within a minute; either another program holds it, so try again, or its "
                        + NO_LOCKS;
            case 10 ->
                isAboutLocks(error)
                        ? "the workspace cannot be locked; it seems that its " + NO_LOCKS
                        : "the workspace cannot be read or written; check that its disk works, and has room and quota left";
            case 8 -> READ_ONLY;
            case 1, 11, 19, 20 -> DAMAGED + " (" + error.getMessage() + ")";
            case 13 -> "the disk is full";
            case 14 -> "the workspace cannot be opened; check its folder and permissions";
            case 26 -> "this is not a Placewright workspace";
            default -> String.valueOf(error.getMessage());
        };
        return new InputError(file, cause, error);
    }

    private static boolean isAboutLocks(SQLException error) {
        return error instanceof SQLiteException known
                && switch (known.getResultCode()) {
                    case SQLITE_IOERR_LOCK, SQLITE_IOERR_RDLOCK, SQLITE_IOERR_UNLOCK, SQLITE_IOERR_CHECKRESERVEDLOCK ->
                        true;
                    default -> false;
                };
    }
}
