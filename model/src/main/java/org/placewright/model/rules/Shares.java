package org.placewright.model.rules;

import java.util.OptionalLong;

/** An association's part of the fair share. Without a count it stands in its parent's place. */
public record Shares(OptionalLong count) {
    /** Slurm's tables and JSON print this number for {@code parent} in some versions. */
    private static final String PARENT_AS_NUMBER = "2147483647";

    static Shares parse(String text) {
        return new Shares(
                text.equalsIgnoreCase("parent") || text.equals(PARENT_AS_NUMBER)
                        ? OptionalLong.empty()
                        : OptionalLong.of(RuleType.count(text)));
    }

    @Override
    public String toString() {
        return count.isPresent() ? Long.toString(count.getAsLong()) : "parent";
    }
}
