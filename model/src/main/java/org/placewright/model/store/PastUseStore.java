package org.placewright.model.store;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.past.UsePeriod.Measure;

/** The real cluster's use over time, which also tells when there were readings. Calls belong inside a transaction. */
public record PastUseStore(Database database) {

    private static final List<Measure> MEASURES = List.of(Measure.values());
    private static final String SELECT = MEASURES.stream()
            .map(measure -> "coalesce(" + measure.name().toLowerCase(Locale.ROOT) + ", -1)")
            .collect(Collectors.joining(", ", "SELECT starts, ends, ", " FROM past_use "));

    /** A reading's figures hold until the next, unless a gap lies between them. Equal figures add no row. */
    public void add(long time, Map<Measure, Double> figures, boolean followsGap) {
        Optional<UsePeriod> last = followsGap
                ? Optional.empty()
                : select("ORDER BY starts DESC, id DESC LIMIT 1").stream().findFirst();
        if (last.isPresent()) {
            database.update(
                    "UPDATE past_use SET ends = ? WHERE id = (SELECT id FROM past_use ORDER BY starts DESC, id DESC LIMIT 1)",
                    time);
        }
        if (last.isEmpty() || !last.get().figures().equals(figures)) {
            insert(new UsePeriod(time, time, figures));
        }
    }

    /** Those that reach into a time, earliest first. */
    public List<UsePeriod> between(long from, long until) {
        return select(
                "WHERE starts BETWEEN coalesce((SELECT max(starts) FROM past_use WHERE starts <= ?1), 0) AND ?2 AND ends >= ?1 ORDER BY starts, id",
                from,
                until);
    }

    /** The last that began by a time. */
    public Optional<UsePeriod> lastBy(long time) {
        return select("WHERE starts <= ? ORDER BY starts DESC, id DESC LIMIT 1", time).stream()
                .findFirst();
    }

    /** Turns a day of readings into hourly means, and says whether there is more. */
    boolean joinSomeBefore(long limit) {
        long end = limit / 3600 * 3600;
        long from = database.number(
                        "SELECT coalesce(min(starts), ?) FROM past_use WHERE starts >= (SELECT hourly_until FROM past_state)",
                        end)
                / 3600
                * 3600;
        long until = Math.min(end, from + 86_400);
        if (from >= until) {
            return false;
        }
        List<UsePeriod> periods = select("WHERE starts >= ? AND starts < ? ORDER BY starts, id", from, until);
        database.update("DELETE FROM past_use WHERE starts >= ? AND starts < ?", from, until);
        UsePeriod.byHour(periods).stream().map(UsePeriod::meanOf).forEach(this::insert);
        database.update("UPDATE past_state SET hourly_until = ?", until);
        return until < end;
    }

    void removeBefore(long limit) {
        database.update("DELETE FROM past_use WHERE starts < ?1 AND ends < ?1", limit);
    }

    private void insert(UsePeriod period) {
        database.update(
                "INSERT INTO past_use VALUES (NULL, ?, ?" + ", nullif(?, -1)".repeat(MEASURES.size()) + ")",
                Stream.<Object>concat(
                                Stream.of(period.starts(), period.ends()),
                                MEASURES.stream()
                                        .map(measure -> period.figures().getOrDefault(measure, -1.0)))
                        .toArray());
    }

    private List<UsePeriod> select(String condition, Object... arguments) {
        return database.query(
                SELECT + condition,
                row -> {
                    Map<Measure, Double> figures = new EnumMap<>(Measure.class);
                    for (int at = 0; at < MEASURES.size(); at++) {
                        double value = row.real(at + 3);
                        if (value >= 0) {
                            figures.put(MEASURES.get(at), value);
                        }
                    }
                    return new UsePeriod(row.number(1), row.number(2), figures);
                },
                arguments);
    }
}
