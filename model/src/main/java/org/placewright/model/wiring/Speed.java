package org.placewright.model.wiring;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A link's speed: the name that it was given, and the data rate that the name stands for. */
public record Speed(String label, double gigabits) {
    public static final Speed UNKNOWN = new Speed("", 0);

    private static final Pattern INFINIBAND = Pattern.compile("(?:(1|2|4|8|12)X ?)?([A-Z]DR(?:10)?)");
    private static final Pattern RATE =
            Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,3})?) ?([MG])(?:BE?|BPS|B/S|BIT/S|BIT)?");
    private static final Map<String, Double> GIGABITS_PER_LANE = Map.of(
            "SDR", 2.0, "DDR", 4.0, "QDR", 8.0, "FDR10", 10.0, "FDR", 13.64, "EDR", 25.0, "HDR", 50.0, "NDR", 100.0,
            "XDR", 200.0);

    public static Speed parse(String text) {
        return recognise(text)
                .orElseThrow(() -> new Refusal(Words.quote(text) + " is not a speed such as 100G, EDR or 4xQDR"));
    }

    public static Optional<Speed> recognise(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        if (upper.isEmpty()) {
            return Optional.of(UNKNOWN);
        }
        Matcher infiniband = INFINIBAND.matcher(upper);
        if (infiniband.matches()) {
            int lanes = infiniband.group(1) == null ? 4 : Integer.parseInt(infiniband.group(1));
            return Optional.ofNullable(GIGABITS_PER_LANE.get(infiniband.group(2)))
                    .map(lane -> new Speed(lanes + "x" + infiniband.group(2), lanes * lane));
        }
        Matcher rate = RATE.matcher(upper);
        if (!rate.matches()) {
            return Optional.empty();
        }
        double gigabits = Double.parseDouble(rate.group(1)) / (rate.group(2).equals("M") ? 1000 : 1);
        return Optional.of(new Speed(rate.group(1) + rate.group(2), gigabits));
    }

    public boolean isKnown() {
        return !label.isEmpty();
    }

    /** The width of an InfiniBand link, or else 0. */
    public int lanes() {
        return label.contains("x") ? Integer.parseInt(label.substring(0, label.indexOf('x'))) : 0;
    }
}
