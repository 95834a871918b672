package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.CORES;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Slurm's lists of trackable resources, as {@code cpu=4,mem=62.50G,gres/gpu=2}, and its lists of GPUs in their several spellings. */
public final class TresText {
    /** As {@code gres/gpu:a100=2}, {@code gres:gpu:2}, {@code gpu} or {@code gpu:a100(CNT:2)}. */
    private static final Pattern GPU_ITEM = Pattern.compile("(?:gres[:/])?gpu(?::(.+?))??(?:[:=](\\d{1,9}))?");

    private static final Pattern COUNT_IN_BRACKETS = Pattern.compile("\\(CNT:(\\d+)[^)]*\\)");
    private static final Pattern BRACKETS = Pattern.compile("\\([^)]*\\)");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)([KMGTP]?)");

    private TresText() {}

    /** A kind that the list does not name is not known, since a site chooses which it tracks. */
    public static KnownAmounts amounts(String list) {
        KnownAmounts amounts = KnownAmounts.UNKNOWN;
        for (String item : Words.list(list)) {
            if (item.startsWith("cpu=")) {
                amounts = amounts.with(CORES, SlurmValues.nodeCount(item.substring("cpu=".length())));
            } else if (item.startsWith("mem=")) {
                amounts = amounts.with(MEMORY, mebibytes(item.substring("mem=".length())));
            }
        }
        // The figure without a type is the sum. A site may track only some types beside it, or only types.
        List<Amount> gpus = gpus(list);
        List<Amount> typed =
                gpus.stream().filter(some -> !some.type().isEmpty()).toList();
        long sum = count(gpus) - count(typed);
        return gpus.isEmpty() ? amounts : sum > count(typed) ? amounts.with(GPUS, sum) : amounts.with(GPUS, typed);
    }

    /** The GPUs among the items of a list. An item that is repeated counts once. */
    public static List<Amount> gpus(String list) {
        if (!list.contains("gpu")) {
            return List.of();
        }
        String plain = BRACKETS.matcher(COUNT_IN_BRACKETS.matcher(list).replaceAll(":$1"))
                .replaceAll("");
        return Words.list(plain).stream()
                .distinct()
                .map(GPU_ITEM::matcher)
                .filter(Matcher::matches)
                .map(item -> new Amount(
                        GPUS,
                        Objects.requireNonNullElse(item.group(1), "").replaceFirst(":$", ""),
                        item.group(2) == null ? 1 : Long.parseLong(item.group(2)),
                        0))
                .toList();
    }

    public static long count(List<Amount> amounts) {
        return amounts.stream().mapToLong(Amount::count).sum();
    }

    /** A number without a unit is in MiB. */
    public static long mebibytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new Refusal(Words.quote(text) + " is not an amount of memory such as 4000M");
        }
        int power = size.group(2).isEmpty() ? 0 : "KMGTP".indexOf(size.group(2)) - 1;
        return Math.round(Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    }
}
