package org.placewright.model.resource;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Amounts as a real scheduler gives them, which may leave some kinds out. A kind that is given as 0 is known.
 *
 * @param kinds those that are known
 */
public record KnownAmounts(Resources resources, Set<ResourceKind> kinds) {
    public static final KnownAmounts UNKNOWN = new KnownAmounts(Resources.NONE, Set.of());
    private static final Set<ResourceKind> DECLARED = Set.copyOf(ResourceKind.DECLARED);

    public KnownAmounts {
        kinds = kinds.equals(DECLARED) ? DECLARED : Set.copyOf(kinds);
    }

    /** Every declared kind is known, and is 0 if the amounts lack it. */
    public static KnownAmounts all(Resources resources) {
        return new KnownAmounts(resources, DECLARED);
    }

    public boolean knows(ResourceKind kind) {
        return kinds.contains(kind);
    }

    public OptionalLong amount(ResourceKind kind) {
        return knows(kind) ? OptionalLong.of(resources.amount(kind)) : OptionalLong.empty();
    }

    public KnownAmounts with(ResourceKind kind, long count) {
        return with(kind, List.of(new Amount(kind, "", count, 0)));
    }

    /** With the amount of each type of a kind. */
    public KnownAmounts with(ResourceKind kind, List<Amount> amounts) {
        Set<ResourceKind> more = new HashSet<>(kinds);
        more.add(kind);
        return new KnownAmounts(resources.with(kind, amounts), more);
    }
}
