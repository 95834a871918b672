package org.placewright.model.rack;

import java.util.Locale;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Where one node, switch or other thing is in a rack.
 *
 * @param position its lowest unit, counted from 1 at the bottom; 0 if only the rack is known
 * @param columns how many of its width fit side by side
 * @param column which of those it is, from 0 at the left
 */
public record Mount(String rack, int position, int height, int columns, int column, boolean isAtTheRear) {
    public static final int MAX_COLUMNS = 32;

    public Mount {
        if (column >= columns) {
            throw new Refusal(
                    "something that is 1/" + columns + " of a rack wide cannot stand in column " + (column + 1));
        }
        if (position + height - 1 > Rack.MAX_UNITS) {
            throw new Refusal("this would reach above U" + Rack.MAX_UNITS + " of rack " + Words.quote(rack));
        }
    }

    public static Mount somewhereIn(String rack) {
        return new Mount(rack, 0, 1, 1, 0, false);
    }

    /** How many fit side by side, from a width such as {@code full}, {@code 1/2} or {@code 0.25}. */
    public static int columnsOf(String width) {
        String text =
                width.strip().toLowerCase(Locale.ROOT).replace("full", "1").replace("half", "1/2");
        double share = text.matches("\\d{1,2}/\\d{1,2}")
                ? Double.parseDouble(text.replaceFirst("/.*", "")) / Double.parseDouble(text.replaceFirst(".*/", ""))
                : text.matches("\\d([.,]\\d{1,20})?") ? Double.parseDouble(text.replace(',', '.')) : 0;
        if (!(share >= 1.0 / (MAX_COLUMNS + 0.5) && share <= 1)) {
            throw new Refusal(Words.quote(width) + " is not a share of a rack's width, such as full, 1/2 or 0.25");
        }
        // A rounded 1/7 is a little over or under.
        return (int) (1 / share + 0.2);
    }

    public String width() {
        return columns == 1 ? "full" : "1/" + columns;
    }

    public boolean hasPosition() {
        return position > 0;
    }

    public int top() {
        return position + height - 1;
    }

    /** Where a further thing of this size goes: beside it, or else above. */
    public Mount next() {
        return !hasPosition() ? this : column + 1 < columns ? at(position, column + 1) : at(position + height, 0);
    }

    /** As {@link #next}, also at the very top. */
    public boolean isFollowedBy(Mount other) {
        return (column + 1 < columns || top() + height <= Rack.MAX_UNITS) && next().equals(other);
    }

    public Mount at(int newPosition, int newColumn) {
        return new Mount(rack, newPosition, height, columns, newColumn, isAtTheRear);
    }

    public Mount in(String other) {
        return new Mount(other, position, height, columns, column, isAtTheRear);
    }

    public boolean overlaps(Mount other) {
        return hasPosition()
                && other.hasPosition()
                && rack.equals(other.rack)
                && isAtTheRear == other.isAtTheRear
                && position <= other.top()
                && other.position <= top()
                && column * other.columns < (other.column + 1) * columns
                && other.column * columns < (column + 1) * other.columns;
    }

    /** As "U12-13, 2 of 4 from the left"; empty without a position. */
    public String slot() {
        return !hasPosition()
                ? ""
                : "U" + position + (height > 1 ? "-" + top() : "")
                        + (columns == 1
                                ? ""
                                : columns == 2
                                        ? (column == 0 ? ", left" : ", right")
                                        : ", " + (column + 1) + " of " + columns + " from the left")
                        + (isAtTheRear ? ", at the rear" : "");
    }
}
