package org.placewright.model.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Words;

/** How the real cluster is reached, and what was run on it. Calls belong inside a transaction. */
public record SiteStore(Database database) {
    /** One that was stored without its environment has the present one. */
    public Optional<Connection> connection() {
        Map<String, String> variables = database
                .query("SELECT name, value FROM connection_variable", row -> Map.entry(row.text(1), row.text(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return database
                .query("SELECT scheduler, host, ssh_config, slurm_conf, has_variables FROM connection", row -> {
                    Scheduler scheduler = Words.constant(Scheduler.class, row.text(1));
                    return row.number(5) == 0
                            ? Connection.of(scheduler, row.text(2), row.text(3), row.text(4))
                            : new Connection(scheduler, row.text(2), row.text(3), row.text(4), variables);
                })
                .stream()
                .findFirst();
    }

    /** Those that the cluster listed when the connection was stored, if that is known. */
    public List<String> nodes() {
        return database.query("SELECT nodes FROM connection", row -> row.text(1)).stream()
                .flatMap(String::lines)
                .toList();
    }

    public void put(Connection connection, List<String> nodes, Optional<String> clusterName) {
        database.update(
                "INSERT OR REPLACE INTO connection VALUES (1, ?, ?, ?, ?, 1, ?, ?)",
                Words.of(connection.scheduler()),
                connection.host(),
                connection.sshConfig(),
                connection.slurmConf(),
                String.join("\n", nodes),
                clusterName.orElse(""));
        database.update("DELETE FROM connection_variable");
        connection
                .variables()
                .forEach(
                        (name, value) -> database.update("INSERT INTO connection_variable VALUES (?, ?)", name, value));
    }

    /** Returns its id. */
    public long add(LoggedCommand run) {
        database.update(
                "INSERT INTO site_command VALUES (NULL, ?, ?, ?, ?)",
                run.time().getEpochSecond(),
                run.author(),
                run.command(),
                run.outcome());
        return database.number("SELECT last_insert_rowid()");
    }

    public void setOutcome(long id, String outcome) {
        database.update("UPDATE site_command SET outcome = ? WHERE id = ?", outcome, id);
    }

    /** Earliest first. */
    public List<LoggedCommand> log() {
        return database.query(
                "SELECT run_at, author, command, outcome FROM site_command ORDER BY id",
                row -> new LoggedCommand(Instant.ofEpochSecond(row.number(1)), row.text(2), row.text(3), row.text(4)));
    }

    public Optional<String> clusterName() {
        return database
                .query("SELECT cluster_name FROM connection WHERE cluster_name <> ''", row -> row.text(1))
                .stream()
                .findFirst();
    }
}
