package org.placewright.model.store;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.past.FailingNodes.Tally;
import org.placewright.model.past.RecordedState;
import org.placewright.model.text.Words;

/** The states that the real nodes have had, and the jobs that ended on each. Calls belong inside a transaction. */
public record PastNodeStore(Database database) {

    static final long DAY = 86_400;

    /** The days of past_job_on_node, found with one look-up each. A query that names them can use that table's key for a node. */
    static final String DAYS = """
            (WITH RECURSIVE days (one) AS (
                SELECT min(day) FROM past_job_on_node
                UNION ALL SELECT (SELECT min(day) FROM past_job_on_node WHERE day > one) FROM days WHERE one IS NOT NULL)
            SELECT one FROM days)""";

    /** The ids of the nodes that a JSON list names. */
    static final String NAMED = "(SELECT id FROM past_node WHERE name IN (SELECT value FROM json_each(?1)))";

    private static final String SELECT =
            "SELECT name, time, health, reason, set_by, since, flags FROM past_node JOIN past_node_state AS state ";

    static String json(Collection<String> names) {
        return JsonWriter.compact(Doc.texts(names));
    }

    /** All that have had a state or a job. */
    public List<String> names() {
        return database.query("SELECT name FROM past_node", row -> row.text(1));
    }

    void register(String name) {
        database.update("INSERT OR IGNORE INTO past_node VALUES (NULL, ?)", name);
    }

    public void add(RecordedState state) {
        Condition condition = state.condition();
        register(state.node());
        database.update(
                "INSERT INTO past_node_state SELECT NULL, id, ?, ?, ?, ?, ?, ? FROM past_node WHERE name = ?",
                state.time(),
                Words.of(condition.health()),
                condition.reason(),
                condition.by().orElse(""),
                condition.since().map(Instant::getEpochSecond).orElse(-1L),
                condition.flags().stream().sorted().map(Words::of).collect(Collectors.joining(",")),
                state.node());
    }

    /** The nodes that were not simply up at a time. */
    public Map<String, Condition> at(long time) {
        return database
                .query(
                        SELECT
                                + "ON state.id = (SELECT id FROM past_node_state WHERE node = past_node.id AND time <= ? ORDER BY time DESC, id DESC LIMIT 1)",
                        PastNodeStore::state,
                        time)
                .stream()
                .filter(state -> !state.condition().equals(Condition.UP))
                .collect(Collectors.toMap(RecordedState::node, RecordedState::condition));
    }

    /** By node and time, from the last state before a time on. */
    public List<RecordedState> of(Collection<String> names, long since) {
        return database.query(
                SELECT + "ON node = past_node.id WHERE past_node.id IN " + NAMED
                        + " AND time >= coalesce((SELECT max(time) FROM past_node_state WHERE node = past_node.id AND time < ?2), 0) ORDER BY node, time, state.id",
                PastNodeStore::state,
                json(names),
                since);
    }

    private static RecordedState state(Row row) {
        return new RecordedState(
                row.text(1),
                row.number(2),
                new Condition(
                        Words.constant(Health.class, row.text(3)),
                        row.text(4),
                        Optional.of(row.text(5)).filter(user -> !user.isEmpty()),
                        row.unlessNegative(6).stream()
                                .mapToObj(Instant::ofEpochSecond)
                                .findFirst(),
                        Words.list(row.text(7)).stream()
                                .map(flag -> Words.constant(Condition.Flag.class, flag))
                                .collect(Collectors.toSet())));
    }

    /** The days since 1970 on which a job ended, from that of a time on. */
    public List<Long> daysWithJobs(long since) {
        return database.query("SELECT one FROM " + DAYS + " WHERE one >= ?", row -> row.number(1), since / DAY);
    }

    public Map<String, Tally> jobsByNode(long day) {
        return tallies(
                "SELECT (SELECT name FROM past_node WHERE id = node), count(*), sum(failed) FROM past_job_on_node WHERE day = ? GROUP BY node",
                day);
    }

    public Map<String, Tally> jobsByUser(long day) {
        return tallies(
                "SELECT user, count(*), sum(failed) FROM (SELECT DISTINCT job, failed FROM past_job_on_node WHERE day = ?) JOIN past_job ON id = job GROUP BY user",
                day);
    }

    public Map<String, Tally> jobsByUser(long day, String node) {
        return tallies(
                "SELECT user, count(*), sum(failed) FROM past_job_on_node JOIN past_job ON id = job"
                        + " WHERE day = ? AND node = (SELECT id FROM past_node WHERE name = ?) GROUP BY user",
                day,
                node);
    }

    private Map<String, Tally> tallies(String sql, Object... arguments) {
        return database
                .query(sql, row -> Map.entry(row.text(1), new Tally(row.number(2), row.number(3))), arguments)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Each node keeps the state that it had at the limit. */
    void removeBefore(long limit) {
        database.update("""
                DELETE FROM past_node_state WHERE id IN (
                    SELECT state.id FROM past_node CROSS JOIN past_node_state AS state ON node = past_node.id
                    WHERE time < (SELECT max(time) FROM past_node_state WHERE node = past_node.id AND time <= ?))""", limit);
    }
}
