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
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.cli.CommandTree;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterEncoder;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobState;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.store.Revision;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/**
 * Each folder of {@code formats} holds files as the release of that format wrote them, and what that release said of them. They
 * are never changed: a new format gets a new folder.
 */
class ReleasedFormatsTest {
    static final Path FORMATS = Prerequisites.CHECKOUT.resolve("app/src/test/formats");

    @TempDir
    Path scratch;

    static List<Path> releases() throws IOException {
        try (Stream<Path> folders = Files.list(FORMATS)) {
            return folders.filter(folder -> Files.exists(folder.resolve("commands.json")))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void oneClusterOpensWholeFromEachKindOfFile() throws IOException {
        Path folder = Folders.copy(FORMATS.resolve("1"), scratch.resolve("release"));
        read(folder, "answers.json").forEach(stored -> assertAnswers(folder, stored));
        Cluster cluster = Location.of(folder.resolve("cluster.yaml").toString()).load();
        assertThat(Location.of(folder.resolve("cluster.json").toString()).load())
                .isEqualTo(cluster);
        try (Workspace workspace = Workspace.open(folder.resolve("workspace.db"))) {
            // The workspace knows which of these states were simulated, and the files have them all as design.
            assertThat(ClusterEncoder.encode(workspace.cluster())).isEqualTo(ClusterEncoder.encode(cluster));
            assertThat(workspace.imported().parts()).isNotEmpty();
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

    /** The commands run in their order, since the last ones change the workspace. */
    @ParameterizedTest
    @MethodSource("releases")
    void everyCommandAnswersAsItDid(Path release) throws IOException {
        Path folder = Folders.copy(release, scratch.resolve("release"));
        for (JsonNode stored : read(folder, "all-answers.json")) {
            if (!needsLmod(stored)) {
                assertAnswers(folder, stored);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theCheckOfModulesAnswersAsItDid(Path release) throws IOException {
        Prerequisites.program("/usr/share/lmod/lmod/libexec/lmod");
        Path folder = Folders.copy(release, scratch.resolve("release"));
        assertThat(read(folder, "all-answers.json"))
                .filteredOn(ReleasedFormatsTest::needsLmod)
                .isNotEmpty()
                .allSatisfy(stored -> assertAnswers(folder, stored));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void everyCommandWithJsonHasARecordedAnswer(Path release) throws IOException {
        List<String> answered = read(release, "all-answers.json")
                .valueStream()
                .filter(stored -> !stored.path("answer").isEmpty())
                .map(stored -> "placewright " + String.join(" ", CliWorkspace.texts(stored.get("command"))))
                .toList();
        assertThat(read(release, "commands.json").properties())
                .filteredOn(command -> command.getValue().get("flags").has("--json"))
                .isNotEmpty()
                .allSatisfy(command -> assertThat(answered)
                        .as(command.getKey())
                        .anyMatch(line -> line.startsWith(command.getKey() + " ")));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void everyCommandKeepsItsFlagsParametersAndActions(Path release) throws IOException {
        assertHolds(CommandTree.json(), read(release, "commands.json"), "");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void clusterFilesUseEveryKeyOfTheirSchemaAndLoseNone(Path release) throws IOException {
        Path folder = Folders.copy(release, scratch.resolve("release"));
        SchemaKeys schema = new SchemaKeys(read(folder, "cluster.schema.json"));
        Set<String> used = new TreeSet<>();
        for (Path written : files(folder.resolve("written"), ".json")) {
            String name = written.getFileName().toString();
            used.addAll(schema.usedBy(read(folder, "keys/" + name)));
            for (String source : List.of(name, name.replace(".json", ".yaml"))) {
                Cluster cluster =
                        Location.of(folder.resolve("keys/" + source).toString()).load();
                assertHolds(Outcome.parse(ClusterFile.text(cluster, written)), read(folder, "written/" + name), source);
                assertThat(cluster).isEqualTo(Location.of(written.toString()).load());
            }
        }
        assertThat(used).contains("/nodes/gpus/memory", "/queues/*/maxTime").isEqualTo(schema.defined());
    }

    @ParameterizedTest
    @MethodSource("releases")
    void everyRowOfEveryWorkspaceIsRead(Path release) throws Exception {
        Path stored = Folders.copy(release, scratch.resolve("stored"));
        Path folder = Folders.copy(release, scratch.resolve("release"));
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (Path file : files(stored, ".db")) {
            try (Workspace workspace = Workspace.open(folder.resolve(file.getFileName()))) {
                List<Job> jobs = workspace.jobs().search(JobFilter.parse(""));
                jobs.forEach(job -> states.add(job.state()));
                assertThat(jobs).hasSameSizeAs(column(file, "SELECT id FROM job"));
                assertThat(workspace.history())
                        .allSatisfy(revision -> assertThat(workspace
                                        .clusterAt(revision.id())
                                        .nodes()
                                        .size())
                                .isPositive())
                        .extracting(Revision::description)
                        .isEqualTo(column(file, "SELECT description FROM revision ORDER BY id DESC"));
                assertThat(workspace.imported().parts())
                        .hasSameSizeAs(column(file, "SELECT DISTINCT family FROM imported"));
                assertThat(workspace.jobs().toCome())
                        .isEqualTo(column(file, "SELECT id FROM arrival").size());
                assertThat(workspace.site().connection().stream())
                        .hasSameSizeAs(column(file, "SELECT host FROM connection"));
                String log = workspace.site().log().toString();
                assertThat(column(file, "SELECT command FROM site_command UNION SELECT outcome FROM site_command"))
                        .allMatch(log::contains);
                if (!column(file, "SELECT name FROM sqlite_schema WHERE name = 'site_apply_step'")
                        .isEmpty()) {
                    assertThat(workspace.site().journal())
                            .flatExtracting(JournalEntry::steps)
                            .extracting(JournalEntry.Step::title)
                            .isEqualTo(column(file, "SELECT title FROM site_apply_step ORDER BY id"));
                }
            }
        }
        assertThat(states)
                .extracting(JobState::name)
                .contains("QUEUED", "HELD", "BLOCKED", "RUNNING", "COMPLETED", "FAILED", "TIMEOUT", "CANCELLED");
    }

    private static boolean needsLmod(JsonNode stored) {
        return CliWorkspace.texts(stored.get("command")).contains("lmod");
    }

    private static JsonNode read(Path folder, String name) throws IOException {
        return Outcome.parse(Files.readString(folder.resolve(name)));
    }

    private static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(path -> path.toString().endsWith(ending)).sorted().toList();
        }
    }

    /** The answers were recorded inside the folder, so its path is taken out of today's. */
    private static void assertAnswers(Path folder, JsonNode stored) {
        List<String> command = CliWorkspace.texts(stored.get("command"));
        Outcome outcome = Outcome.of(command.stream()
                .map(word -> Files.exists(folder.resolve(word)) ? folder.resolve(word) : word)
                .toArray());
        String line = String.join(" ", command);
        assertThat(outcome.exit())
                .as("%s: %s", line, outcome.err())
                .isEqualTo(stored.path("exit").asInt());
        if (command.get(0).equals("tune")) {
            // A later search may find better settings.
            assertThat(Outcome.parse(outcome.out()).fieldNames())
                    .toIterable()
                    .containsAll(stored.get("answer")::fieldNames);
        } else if (stored.has("answer")) {
            assertHolds(Outcome.parse(outcome.out().replace(folder + "/", "")), stored.get("answer"), line);
        }
    }

    /** The first release summed the memory of those nodes that state theirs. A total of which a part is unknown is now null. */
    private static boolean isNowUnknown(JsonNode now, String key, JsonNode then) {
        return now.path(key).isNull()
                && switch (key) {
                    case "memoryMiB" -> now.path("knownMemoryMiB").equals(then);
                    case "freeMemoryMiB" -> now.path("memoryMiB").isNull();
                    default -> false;
                };
    }

    /** Later releases may add keys. */
    private static void assertHolds(JsonNode now, JsonNode then, String where) {
        if (then.isContainerNode()) {
            assertThat(now.getNodeType()).as(where).isEqualTo(then.getNodeType());
        }
        if (then.isObject()) {
            then.properties().stream()
                    .filter(field -> !isNowUnknown(now, field.getKey(), field.getValue()))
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
        Path fresh = CliWorkspace.of(scratch, "cube-16").workspace();
        Path stored = Files.copy(
                FORMATS.resolve(column(fresh, "PRAGMA user_version").get(0)).resolve("jobs.db"),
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
