package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Director switches, which a scan shows as one switch for each chip. The chips share a system GUID. Where a scan does not give that, their descriptions tell which belong together. */
public final class Directors {
    /** NVIDIA's {@code MF0;core1:CS7500/L01/U1}, and Omni-Path's {@code core1 L101A}. */
    private static final Pattern CHIP = Pattern.compile("MF\\d+;([^:]+):[^/]+/[LS]\\d+/U\\d+|(\\S+) [LS]\\d{3}[AB]");

    private Directors() {}

    /** The chips of each chassis that has several. */
    public static Map<String, List<String>> of(Wiring wiring) {
        Map<String, List<String>> chips = new TreeMap<>(NaturalOrder.NAMES);
        Map<String, String> names = new HashMap<>();
        for (Switch chip : wiring.switches()) {
            String described = describedChassis(chip);
            String name = chip.chassis().isEmpty()
                    ? described
                    : names.computeIfAbsent(
                            chip.chassis(),
                            guid -> described.isEmpty() || names.containsValue(described)
                                    ? "chassis-" + guid
                                    : described);
            if (!name.isEmpty()) {
                chips.computeIfAbsent(name, any -> new ArrayList<>()).add(chip.name());
            }
        }
        chips.values().removeIf(own -> own.size() < 2);
        return chips;
    }

    private static String describedChassis(Switch chip) {
        Matcher parts = CHIP.matcher(chip.description());
        return parts.matches() ? parts.group(parts.group(1) == null ? 2 : 1) : "";
    }

    /** The name of each chip's chassis. */
    public static Map<String, String> byChip(Wiring wiring) {
        Map<String, String> chassis = new HashMap<>();
        of(wiring).forEach((name, chips) -> chips.forEach(chip -> chassis.put(chip, name)));
        return chassis;
    }
}
