package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.classad.Expression;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/**
 * Finds what keeps condor_startd from starting in an exported configuration that has been edited. What depends on other files,
 * such as a macro that this one does not set, is taken to be sound.
 */
final class ConfigurationFaults {
    private static final Pattern OTHER_MACRO = Pattern.compile("\\$\\w*+\\(");
    private static final Pattern NO_NUMBER = Pattern.compile("(?i)(?!true$|false$)(?:[a-z_]\\w*+|\"[^\"]*+\")");
    private static final Pattern SLOT_COUNT = Pattern.compile("(?i)NUM_SLOTS_TYPE_(\\d++)");
    private static final Pattern SHARE = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\s*+(%|/\\s*+([1-9]\\d{0,8}))?");

    /** The expressions that the daemon cannot do without. */
    private static final List<String> NEEDED =
            List.of("START", "PREEMPT", "SUSPEND", "CONTINUE", "KILL", "WANT_SUSPEND", "WANT_VACATE");

    private static final List<String> OPTIONAL = List.of(
            "RANK",
            "WANT_HOLD",
            "IS_OWNER",
            "MAXJOBRETIREMENTTIME",
            "MachineMaxVacateTime",
            "CLAIM_WORKLIFE",
            "PERIODIC_CHECKPOINT",
            "SLOT_WEIGHT",
            "START_BACKFILL",
            "RUNBENCHMARKS");

    private record Setting(String name, Place place, String text) {}

    private final Macros macros;
    private final ImportBuilder builder;

    private ConfigurationFaults(Macros macros, ImportBuilder builder) {
        this.macros = macros;
        this.builder = builder;
    }

    /** The published names are those of STARTD_ATTRS. */
    static void report(Macros macros, List<String> published, ImportBuilder builder) {
        macros.faults().forEach(fault -> builder.refused(fault.place(), fault.cause()));
        macros.values().forEach((name, value) -> {
            if (value.isCertain() && value.text().contains(Macros.FORBIDDEN)) {
                builder.refused(value.place(), "HTCondor does not run while " + name + " holds " + Macros.FORBIDDEN);
            }
        });
        ConfigurationFaults faults = new ConfigurationFaults(macros, builder);
        faults.checkExpressions(published);
        faults.checkAmounts();
    }

    private void checkExpressions(List<String> published) {
        Stream.concat(NEEDED.stream(), OPTIONAL.stream())
                .flatMap(name -> setting(name).stream())
                .filter(policy -> !policy.text().isEmpty() || NEEDED.contains(policy.name()))
                .filter(policy -> isMalformed(policy.text()))
                .forEach(policy -> refuse(policy, "is not an expression"));
        published.stream()
                .flatMap(name -> setting(name).stream())
                .filter(attribute -> !attribute.text().isEmpty() && isMalformed(attribute.text()))
                .forEach(attribute -> builder.mistake(
                        attribute.place(),
                        "HTCondor does not publish " + attribute.name() + ", since " + Words.quote(attribute.text())
                                + " is not an expression; a text needs double quotes"));
    }

    private void checkAmounts() {
        OptionalLong cores = number("NUM_CPUS", 1);
        OptionalLong memory =
                number("MEMORY", 0).stream().filter(stated -> stated > 0).findAny();
        setting("RESERVED_MEMORY")
                .filter(reserve -> ClassAd.number(reserve.text()).orElse(0) > memory.orElse(Long.MAX_VALUE))
                .ifPresent(reserve -> refuse(reserve, "is more than MEMORY"));
        List<String> types = macros.values().keySet().stream()
                .map(SLOT_COUNT::matcher)
                .filter(Matcher::matches)
                .map(count -> count.group(1))
                .filter(type -> !macros.values().containsKey("SLOT_TYPE_" + type + "_BACKFILL"))
                .toList();
        if (types.isEmpty() && number("NUM_SLOTS", 0).orElse(0) > cores.orElse(Long.MAX_VALUE)) {
            setting("NUM_SLOTS").ifPresent(slots -> refuse(slots, "is more than NUM_CPUS"));
        }
        checkSlotTypes(types, "c|cpus?", cores, "cores");
        checkSlotTypes(types, "r|ram|m|mem|memory", memory, "memory");
    }

    private void checkSlotTypes(List<String> types, String names, OptionalLong total, String resource) {
        double taken = 0;
        for (String type : types) {
            long count = number("NUM_SLOTS_TYPE_" + type, 0).orElse(0);
            Optional<Setting> slot = setting("SLOT_TYPE_" + type);
            if (slot.isPresent() && total.isPresent()) {
                taken += count * Math.floor(share(slot.get().text(), names, total.getAsLong()));
                if (taken > total.getAsLong()) {
                    refuse(slot.get(), "brings the slots to more " + resource + " than the machine has");
                    return;
                }
            }
        }
    }

    /** What a slot of this type takes of the total, or 0 where it takes what is left. */
    private static double share(String type, String names, long total) {
        double share = 0;
        for (String part : type.split("[,\n]", -1)) {
            String[] pair = part.strip().toLowerCase(Locale.ROOT).split("\\s*+=\\s*+", 2);
            Matcher amount = SHARE.matcher(pair[pair.length - 1]);
            boolean isOwn = pair.length == 2 && pair[0].matches(names);
            if (isOwn) {
                return amount.matches() ? amount(amount, total) : 0;
            }
            share = pair.length == 1 && amount.matches() && amount.group(2) != null ? amount(amount, total) : share;
        }
        return share;
    }

    private static double amount(Matcher share, long total) {
        double number = Double.parseDouble(share.group(1));
        return share.group(2) == null
                ? number
                : number * total / (share.group(3) == null ? 100 : Long.parseLong(share.group(3)));
    }

    /** None if the knob is not set, is refused, or has to be evaluated on the machine. */
    private OptionalLong number(String name, long least) {
        Optional<Setting> found = setting(name).filter(knob -> !knob.text().isEmpty() || least > 0);
        if (found.isEmpty()) {
            return OptionalLong.empty();
        }
        String text = found.get().text();
        OptionalLong number = ClassAd.number(text).isPresent()
                ? ClassAd.number(text)
                : Expression.parseOrUnknown(text.matches("[-+*/()\\d\\s]+") ? text : "")
                        .constant()
                        .whole();
        if (number.orElse(least) < least
                || number.orElse(least) > Integer.MAX_VALUE
                || isMalformed(text)
                || NO_NUMBER.matcher(text).matches()) {
            refuse(
                    found.get(),
                    "is not a number from " + least + " to " + Words.number(Integer.MAX_VALUE) + " without a unit");
            return OptionalLong.empty();
        }
        return number;
    }

    private Optional<Setting> setting(String name) {
        return macros.ofStartd(name).flatMap(value -> {
            Optional<String> text = macros.expanded(name, value);
            if (text.isEmpty()) {
                refuse(new Setting(name, value.place(), value.text()), "uses macros that use each other");
            }
            return text.map(whole -> new Setting(name, value.place(), whole.strip()));
        });
    }

    /** A macro of another file is taken for one operand. Its default, or a function's arguments, may be any text. */
    private static boolean isMalformed(String expression) {
        String known = expression.replaceAll("\\$\\([\\w.]++\\)", "other");
        return !OTHER_MACRO.matcher(known).find() && Expression.isMalformed(known);
    }

    private void refuse(Setting setting, String fault) {
        builder.refused(
                setting.place(),
                "condor_startd does not start, since " + setting.name() + " " + fault + ": "
                        + Words.quote(setting.text()));
    }
}
