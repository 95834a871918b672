package org.placewright.model.store;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.OptionalLong;

/** The row that a query stands on. Columns count from 1. */
final class Row {
    private final ResultSet results;

    Row(ResultSet results) {
        this.results = results;
    }

    /** Carries a failure out of a reader, to the query that names the file. */
    static final class Unreadable extends RuntimeException {
        final SQLException failure;

        Unreadable(SQLException failure) {
            super(failure);
            this.failure = failure;
        }
    }

    long number(int column) {
        try {
            return results.getLong(column);
        } catch (SQLException e) {
            throw new Unreadable(e);
        }
    }

    int count(int column) {
        return Math.toIntExact(number(column));
    }

    double real(int column) {
        try {
            return results.getDouble(column);
        } catch (SQLException e) {
            throw new Unreadable(e);
        }
    }

    byte[] bytes(int column) {
        try {
            return Objects.requireNonNull(results.getBytes(column));
        } catch (SQLException e) {
            throw new Unreadable(e);
        }
    }

    /** By way of the bytes, which the driver hands over several times faster than a string. */
    String text(int column) {
        byte[] bytes = bytes(column);
        return bytes.length == 0 ? "" : new String(bytes, StandardCharsets.UTF_8);
    }

    /** For a column in which a negative number stands for none. */
    OptionalLong unlessNegative(int column) {
        long value = number(column);
        return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
