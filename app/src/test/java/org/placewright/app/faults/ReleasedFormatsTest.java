package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.Desk;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Needs;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/**
 * Each folder of {@code formats} holds files as the release of that format wrote them, and what that release said of them. They
 * are never changed: a new format gets a new folder.
 */
class ReleasedFormatsTest {
    static final Path FORMATS = Needs.CHECKOUT.resolve("app/src/test/formats");

    @TempDir
    Path scratch;

    static List<Path> releases() throws IOException {
        try (Stream<Path> folders = Files.list(FORMATS)) {
            return folders.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void everyStoredFileOpensWhole(Path release) throws IOException {
        Path folder = Folders.copy(release, scratch.resolve("release"));
        for (JsonNode stored : Outcome.parse(Files.readString(folder.resolve("answers.json")))) {
            List<String> command = Desk.texts(stored.get("command"));
            Outcome outcome = Outcome.done(command.stream()
                    .map(word -> Files.exists(folder.resolve(word)) ? folder.resolve(word) : word)
                    .toArray());
            assertHolds(outcome.json(), stored.get("answer"), String.join(" ", command));
        }
        Cluster cluster = Location.of(folder.resolve("cluster.yaml").toString()).load();
        assertThat(Location.of(folder.resolve("cluster.json").toString()).load())
                .isEqualTo(cluster);
        try (Workspace workspace = Workspace.open(folder.resolve("workspace.db"))) {
            assertThat(workspace.cluster()).isEqualTo(cluster);
            assertThat(workspace.imported()).isNotEmpty();
            assertThat(workspace.jobs().toCome()).isPositive();
            assertThat(workspace.site().connection()).isPresent();
            assertThat(workspace.site().log()).isNotEmpty();
            workspace.redo();
            while (workspace.undoStep().isPresent()) {
                workspace.undo();
            }
            assertThat(workspace.cluster()).isEqualTo(workspace.clusterAt(1)).isNotEqualTo(cluster);
        }
    }

    /** Later releases may add keys. */
    private static void assertHolds(JsonNode now, JsonNode then, String where) {
        if (then.isObject()) {
            then.properties()
                    .forEach(field ->
                            assertHolds(now.path(field.getKey()), field.getValue(), where + " ." + field.getKey()));
        } else if (then.isArray()) {
            assertThat(now.size()).as(where).isEqualTo(then.size());
            IntStream.range(0, then.size())
                    .forEach(at -> assertHolds(now.get(at), then.get(at), where + " [" + at + "]"));
        } else {
            assertThat(now).as(where).isEqualTo(then);
        }
    }

    @Test
    void theTablesOfTodayAreThoseOfAStoredWorkspaceOfTheSameFormat() throws Exception {
        Path fresh = Desk.of(scratch, "cube-16").workspace();
        Path stored = Files.copy(
                FORMATS.resolve(column(fresh, "PRAGMA user_version").get(0)).resolve("workspace.db"),
                scratch.resolve("stored.db"));
        String tables = "SELECT sql FROM sqlite_schema ORDER BY name";
        assertThat(column(fresh, tables)).isEqualTo(column(stored, tables));
    }

    private static List<String> column(Path file, String query) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                ResultSet rows = database.createStatement().executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
