package org.placewright.model.resource;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/**
 * An immutable vector of amounts by kind and type: what a node has, a job asks for or holds, or many nodes come to. Only the
 * amounts above 0 are kept, in the order of their kinds. There are few, so a look-up is a scan that allocates nothing.
 */
public final class Resources {
    public static final Resources NONE = of(List.of());
    public static final Resources ONE_CORE = ofCores(1);

    private final List<Amount> amounts;
    private final int cores;

    private Resources(List<Amount> amounts) {
        this.amounts = amounts;
        cores = (int) capped(ResourceKind.CORES, amount(ResourceKind.CORES));
    }

    /** The amounts of one kind stay apart, and in their order. */
    public static Resources of(List<Amount> amounts) {
        if (amounts.size() == 1 && amounts.get(0).count() > 0) {
            return new Resources(List.copyOf(amounts));
        }
        List<Amount> kept = new ArrayList<>(amounts);
        kept.removeIf(amount -> amount.count() == 0);
        kept.sort(Comparator.comparing(Amount::kind));
        return new Resources(List.copyOf(kept));
    }

    /** Of no type. */
    public static Resources of(Collection<ResourceKind> kinds, ToLongFunction<ResourceKind> count) {
        return of(kinds.stream()
                .map(kind -> new Amount(kind, "", count.applyAsLong(kind), 0))
                .toList());
    }

    public static Resources ofCores(int cores) {
        return ResourceKind.CORES.of(cores);
    }

    public List<Amount> amounts() {
        return amounts;
    }

    public List<Amount> amounts(ResourceKind kind) {
        return amounts.stream().filter(amount -> amount.kind().equals(kind)).toList();
    }

    /** Those that it has some of. */
    public Stream<ResourceKind> kinds() {
        return amounts.stream().map(Amount::kind).distinct();
    }

    public boolean isEmpty() {
        return amounts.isEmpty();
    }

    /** Of all types together. */
    public long amount(ResourceKind kind) {
        long sum = 0;
        for (int i = 0; i < amounts.size(); i++) {
            sum += amounts.get(i).kind().equals(kind) ? amounts.get(i).count() : 0;
        }
        return sum;
    }

    public int cores() {
        return cores;
    }

    /** The first type that it has of a kind, or an empty text. */
    public String type(ResourceKind kind) {
        for (int i = 0; i < amounts.size(); i++) {
            if (amounts.get(i).kind().equals(kind)) {
                return amounts.get(i).type();
            }
        }
        return "";
    }

    /** Whether it has as much of every kind, of whatever type. An unknown amount is enough. */
    public boolean covers(Resources needed) {
        return needed.kinds()
                .allMatch(kind -> amount(kind) >= needed.amount(kind) || (kind.mayBeUnknown() && amount(kind) == 0));
    }

    /** With these in place of all that it has of a kind. */
    public Resources with(ResourceKind kind, List<Amount> values) {
        return of(Stream.concat(amounts.stream().filter(amount -> !amount.kind().equals(kind)), values.stream())
                .toList());
    }

    /** With these amounts too, each apart from those that it has. */
    public Resources and(List<Amount> more) {
        return of(Stream.concat(amounts.stream(), more.stream()).toList());
    }

    /** The sum has one amount of each kind, of the first type that is named, since a request names one type of a kind. */
    public Resources plus(Resources other) {
        return of(Stream.concat(kinds(), other.kinds())
                .distinct()
                .map(kind -> new Amount(
                        kind,
                        type(kind).isEmpty() ? other.type(kind) : type(kind),
                        capped(kind, amount(kind) + other.amount(kind)),
                        0))
                .toList());
    }

    public Resources times(int factor) {
        return of(amounts.stream()
                .map(amount -> amount.part(capped(amount.kind(), product(amount.count(), factor))))
                .toList());
    }

    /** A product that stops growing where a few of them can still be added. */
    public static long product(long amount, int factor) {
        return factor > 0 && amount > Long.MAX_VALUE / 4 / factor ? Long.MAX_VALUE / 4 : amount * factor;
    }

    /** No node has this much, so a request that overflows stays one that cannot be met. */
    private static long capped(ResourceKind kind, long amount) {
        return Math.min(kind.form() == ResourceKind.Form.SIZE ? Long.MAX_VALUE / 4 : Integer.MAX_VALUE, amount);
    }

    @Override
    public boolean equals(Object other) {
        return this == other || (other instanceof Resources resources && amounts.equals(resources.amounts));
    }

    @Override
    public int hashCode() {
        return amounts.hashCode();
    }

    @Override
    public String toString() {
        return amounts.stream()
                .map(amount -> amount.type().isEmpty()
                        ? amount.kind().describe(amount.count())
                        : Words.count(
                                amount.count(),
                                amount.type() + " " + amount.kind().noun()))
                .collect(Collectors.joining(", "));
    }
}
