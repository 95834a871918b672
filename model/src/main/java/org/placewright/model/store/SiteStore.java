package org.placewright.model.store;

import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Words;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Scheduler;

/** How the real cluster is reached, and what was run on it. Calls belong inside a transaction. */
public record SiteStore(Database database) {
    /** The time is Unix time. */
    public record Run(long time, String author, String command, String outcome) {}

    public Optional<Connection> connection() {
        return database
                .query(
                        "SELECT scheduler, host, ssh_config, slurm_conf FROM connection",
                        row -> Connection.of(
                                Words.constant(Scheduler.class, row.text(1)), row.text(2), row.text(3), row.text(4)))
                .stream()
                .findFirst();
    }

    public void put(Connection connection) {
        database.update(
                "INSERT OR REPLACE INTO connection VALUES (1, ?, ?, ?, ?)",
                Words.of(connection.scheduler()),
                connection.host(),
                connection.sshConfig(),
                connection.slurmConf());
    }

    /** Returns its id. */
    public long add(Run run) {
        database.update(
                "INSERT INTO site_command VALUES (NULL, ?, ?, ?, ?)",
                run.time(),
                run.author(),
                run.command(),
                run.outcome());
        return database.number("SELECT last_insert_rowid()");
    }

    public void setOutcome(long id, String outcome) {
        database.update("UPDATE site_command SET outcome = ? WHERE id = ?", outcome, id);
    }

    /** Earliest first. */
    public List<Run> runs() {
        return database.query(
                "SELECT run_at, author, command, outcome FROM site_command ORDER BY id",
                row -> new Run(row.number(1), row.text(2), row.text(3), row.text(4)));
    }
}
