package org.placewright.model.store;

import java.util.List;
import java.util.function.Function;
import org.placewright.model.past.Change;
import org.placewright.model.past.HistoryCursor;
import org.placewright.model.past.LastReading;
import org.placewright.model.past.Retention;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The real cluster's past: where recording stands, and the way to the other tables. Calls belong inside a transaction. */
public record PastStore(Database database) {

    /** How the store is reached, a transaction at a time. Each must be short, since other writers wait for it. */
    public interface Access {

        <T> T read(Function<PastStore, T> work);

        /** It first makes the file private, and raises the store's change counter by one. */
        <T> T write(Function<PastStore, T> work);
    }

    public PastJobStore jobs() {
        return new PastJobStore(database);
    }

    public PastStepStore steps() {
        return new PastStepStore(database);
    }

    public PastNodeStore nodes() {
        return new PastNodeStore(database);
    }

    public PastConfigurationStore configurations() {
        return new PastConfigurationStore(database);
    }

    public PastUseStore use() {
        return new PastUseStore(database);
    }

    public long version() {
        return database.number("SELECT version FROM past_state");
    }

    public void raiseVersion() {
        database.update("UPDATE past_state SET version = version + 1");
    }

    public boolean isEmpty() {
        return database.number("SELECT read_at = 0 AND NOT EXISTS (SELECT 1 FROM past_job) FROM past_state") != 0;
    }

    public LastReading lastReading() {
        return database.one(
                "SELECT read_at, answered_millis, next_due, is_failing, accounting_read_at FROM past_state",
                row -> new LastReading(row.number(1), row.number(2), row.number(3), row.number(4) != 0, row.number(5)));
    }

    public void put(LastReading last) {
        database.update(
                "UPDATE past_state SET read_at = ?, answered_millis = ?, next_due = ?, is_failing = ?, accounting_read_at = ?",
                last.time(),
                last.answeredMillis(),
                last.nextDue(),
                last.isFailing(),
                last.accountingReadAt());
    }

    public HistoryCursor historyCursor() {
        return database.one(
                "SELECT history_from, history_until, history_period, history_not_before FROM past_state",
                row -> new HistoryCursor(row.number(1), row.number(2), row.number(3), row.number(4)));
    }

    public void put(HistoryCursor cursor) {
        database.update(
                "UPDATE past_state SET history_from = ?, history_until = ?, history_period = ?, history_not_before = ?",
                cursor.from(),
                cursor.until(),
                cursor.periodSeconds(),
                cursor.notBefore());
    }

    public Retention retention() {
        return database.one(
                "SELECT coalesce(keep_detail, -1), coalesce(keep_jobs, -1), coalesce(keep_events, -1) FROM past_state",
                row -> new Retention(row.unlessNegative(1), row.unlessNegative(2), row.unlessNegative(3)));
    }

    public void put(Retention rule) {
        database.update(
                "UPDATE past_state SET keep_detail = nullif(?, -1), keep_jobs = nullif(?, -1), keep_events = nullif(?, -1), thinned_at = 0",
                rule.detail().orElse(-1),
                rule.jobs().orElse(-1),
                rule.events().orElse(-1));
    }

    /** The time from which the whole cluster can be shown as it was, or 0 before the first reading. */
    public long wholeSince() {
        return database.number(
                "SELECT coalesce((SELECT max(min(starts), (SELECT min(jobs_since, read_at) FROM past_state)) FROM past_use), 0)");
    }

    public void add(Change change) {
        database.update(
                "INSERT INTO past_event VALUES (NULL, ?, ?, ?, ?, ?)",
                change.time(),
                change.isExact(),
                Words.of(change.kind()),
                HostList.fold(change.nodes()),
                change.message());
    }

    /** All changes but those of jobs, earliest first. */
    public List<Change> events(long since) {
        return database.query(
                "SELECT time, is_exact, kind, nodes, message FROM past_event WHERE time >= ? ORDER BY time, id",
                row -> Change.of(
                        row.number(1),
                        row.number(2) != 0,
                        Words.constant(Change.Kind.class, row.text(3)),
                        HostList.expand(row.text(4)),
                        row.text(5)),
                since);
    }

    public boolean isThinningDue(long now) {
        return Math.abs(now - database.number("SELECT thinned_at FROM past_state")) >= 3600;
    }

    /** Removes some of what the rule no longer keeps, and says whether there is more. */
    public boolean thin(long now) {
        Retention rule = retention();
        long jobLimit = Retention.limit(rule.jobs(), now);
        long eventLimit = Retention.limit(rule.events(), now);
        database.update("UPDATE past_state SET jobs_since = max(jobs_since, ?, ?)", jobLimit, eventLimit);
        if (jobs().removeSomeEndedBefore(jobLimit) || use().joinSomeBefore(Retention.limit(rule.detail(), now))) {
            return true;
        }
        database.update("DELETE FROM past_event WHERE time < ?", eventLimit);
        use().removeBefore(eventLimit);
        nodes().removeBefore(eventLimit);
        configurations().removeBefore(eventLimit);
        database.update("UPDATE past_state SET thinned_at = ?", now);
        return false;
    }
}
