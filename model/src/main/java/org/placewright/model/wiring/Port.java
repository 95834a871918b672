package org.placewright.model.wiring;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A switch's port: a plain number, or a name such as {@code 2/1} or {@code Eth1/1}.
 *
 * @param number what a scan of the fabric calls it, or 0 if that is not known
 * @param name empty for a plain number
 */
public record Port(int number, String name) implements Comparable<Port> {
    public static final Port UNKNOWN = new Port(0, "");
    public static final int MAX_NUMBER = 65_535;

    private static final Pattern NAME =
            Pattern.compile("(?!.*\\d-\\d|[\\d-]*$)(?=.*\\d)[\\p{L}\\d][\\p{L}\\d/:._-]{0,63}");
    /** Only in the first slot does the last number count the switch's ports. */
    private static final Pattern IN_THE_FIRST_SLOT = Pattern.compile("\\p{L}*(?:0?1/)*(\\d{1,4})");

    public static Port of(int number) {
        return number == 0 ? UNKNOWN : new Port(number, "");
    }

    public static Port parse(String text) {
        if (text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return of(Words.integer(text, 1, MAX_NUMBER));
        }
        if (!NAME.matcher(text).matches()) {
            throw new Refusal(Words.quote(text) + " is not a port such as 17, 2/1 or Eth1/1");
        }
        Matcher first = IN_THE_FIRST_SLOT.matcher(text);
        return new Port(first.matches() ? Integer.parseInt(first.group(1)) : 0, text);
    }

    public boolean isKnown() {
        return number > 0 || isNamed();
    }

    public boolean isNamed() {
        return !name.isEmpty();
    }

    /** Whether they are surely two ports. A list may say {@code 1/17} where a scan says 17. */
    public boolean differsFrom(Port other) {
        return (isNamed() && other.isNamed())
                ? !name.equals(other.name)
                : number > 0 && other.number > 0 && number != other.number;
    }

    @Override
    public int compareTo(Port other) {
        return isNamed() || other.isNamed()
                ? NaturalOrder.compare(name, other.name)
                : Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
        return isNamed() ? name : Integer.toString(number);
    }
}
