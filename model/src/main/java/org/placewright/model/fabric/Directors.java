package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Director switches, which a scan shows as one switch for each chip. Their chips' descriptions name the chassis. */
public final class Directors {
    /** NVIDIA's {@code MF0;core1:CS7500/L01/U1}, and Omni-Path's {@code core1 L101A}. */
    private static final Pattern CHIP = Pattern.compile("MF\\d+;([^:]+):[^/]+/[LS]\\d+/U\\d+|(\\S+) [LS]\\d{3}[AB]");

    private Directors() {}

    /** The chips of each chassis that has several. */
    public static Map<String, List<String>> of(Wiring wiring) {
        Map<String, List<String>> chips = new TreeMap<>(NaturalOrder.NAMES);
        for (Switch chip : wiring.switches()) {
            Matcher parts = CHIP.matcher(chip.description());
            if (parts.matches()) {
                chips.computeIfAbsent(parts.group(parts.group(1) == null ? 2 : 1), chassis -> new ArrayList<>())
                        .add(chip.name());
            }
        }
        chips.values().removeIf(own -> own.size() < 2);
        return chips;
    }
}
