package org.placewright.model.format.clusterfile;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.node.Attribute;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;

/** Spells a new value as the file spells the old one, or others of its kind: {@code 48h} or {@code 2d}, {@code yes} or {@code true}. */
final class ValueStyle {
    /** The keys whose own keys are the user's names, and mean nothing here. */
    private static final Set<String> FREE_KEYS = Set.of("attributes", "kept");

    private static final Set<String> NAMED_SECTIONS = Set.of("tags", "tagGroups", "queues", "sets", "positions");

    private static final Pattern SIZE = Pattern.compile("(?i)[0-9.]+( *)([kmgtp]?)(i?b|)");
    private static final Pattern ONE_UNIT = Pattern.compile("(?i)[0-9]+(h|m|min|s)");

    private enum Kind {
        SIZE,
        TIME,
        FLAG,
        SPEED,
        DEVICES,
        HOSTS,
        OTHER;

        static Kind of(String key) {
            return switch (key) {
                case "memory" -> SIZE;
                case "speed" -> SPEED;

                case "children" -> HOSTS;
                default ->
                    Settings.withKey(key)
                            .map(setting -> of(setting.type()))
                            .orElse(HardwareCodec.listsDevices(key) ? DEVICES : OTHER);
            };
        }

        private static Kind of(SettingType<?> type) {
            if (type instanceof SettingType.Flag) {
                return FLAG;
            }
            return type instanceof SettingType.Time || type instanceof SettingType.OptionalTime ? TIME : OTHER;
        }
    }

    private final Map<Kind, Doc> examples = new EnumMap<>(Kind.class);

    ValueStyle(Editable root) {
        collectExamples(root);
    }

    /** For a value that has no old one. */
    Doc of(String key, Doc value) {
        Doc example = examples.get(Kind.of(key));
        return like(key, value, example == null ? Doc.none() : example);
    }

    /** A new entry of a section. */
    Doc of(Doc entry) {
        return like("", entry, Doc.none());
    }

    Doc like(String key, Doc value, Doc example) {
        if (FREE_KEYS.contains(key)) {
            return value;
        }
        if (value instanceof Doc.Fields fields) {
            Doc.Fields spelt = Doc.mapping();
            fields.fields().forEach((name, field) -> spelt.put(name, of(name, field)));
            return spelt;
        }
        if (value instanceof Doc.Items list) {
            return Kind.of(key) == Kind.DEVICES
                            && isShortForm(example)
                            && list.items().stream().allMatch(ValueStyle::fitsShortForm)
                    ? shortForm(list, example)
                    : Doc.list(list.items().stream().map(this::of));
        }
        if (!(example instanceof Doc.Scalar model)) {
            return Kind.of(key) == Kind.HOSTS ? HostListPatch.asList(value.text()) : value;
        }
        Doc spelt = model.kind() == Doc.Kind.NULL ? value : scalar(Kind.of(key), value, model.text());
        boolean quotesNumbers = model.kind() == Doc.Kind.STRING && model.text().matches("0|[1-9][0-9]*|true|false");
        return quotesNumbers ? Doc.of(spelt.text()) : spelt;
    }

    /** A changed attribute keeps the unit of its size. */
    static Doc ofAttribute(Doc value, Doc old) {
        if (!(value instanceof Doc.Scalar && old instanceof Doc.Scalar)
                || !Attribute.Size.isSpelt(value.text())
                || !Attribute.Size.isSpelt(old.text())) {
            return value;
        }
        Doc spelt = size(value, old.text());
        return Attribute.Size.isSpelt(spelt.text()) ? spelt : value;
    }

    /** A rule keeps its text where only names change or something is added round it, and else its operators. */
    static Doc ofRule(Doc value, String old) {
        Selection wanted = Selection.parse(value.text());
        Selection was = Selection.parse(old);
        return Stream.of(
                        withNewNames(old, was, wanted),
                        value.text().contains(was.toString()) ? value.text().replace(was.toString(), old.strip()) : "",
                        withOperatorOf(old, "&", withOperatorOf(old, "|", value.text())))
                .filter(text -> means(text, wanted))
                .findFirst()
                .map(Doc::of)
                .orElse(value);
    }

    private static String withNewNames(String rule, Selection was, Selection wanted) {
        List<Selection> before = was.terms().toList();
        List<Selection> after = wanted.terms().toList();
        String text = rule;
        for (int i = 0; before.size() == after.size() && i < before.size(); i++) {
            if (!before.get(i).equals(after.get(i))) {
                text = text.replaceAll(
                        "(?<![^\\s!&|()])" + Pattern.quote(before.get(i).toString()) + "(?![^\\s&|()])",
                        Matcher.quoteReplacement(after.get(i).toString()));
            }
        }
        return text;
    }

    private static String withOperatorOf(String example, String operator, String rule) {
        Matcher spelt = Pattern.compile(" ?[" + operator + "]+ ?").matcher(example);
        return spelt.find() ? rule.replace(" " + operator + " ", spelt.group()) : rule;
    }

    /** A text replacement may have changed a quoted name, so the result is parsed to check it. */
    private static boolean means(String rule, Selection wanted) {
        try {
            return Selection.parse(rule).equals(wanted);
        } catch (Refusal unreadable) {
            return false;
        }
    }

    private static Doc scalar(Kind kind, Doc value, String example) {
        return switch (kind) {
            case SIZE -> size(value, example);
            case TIME ->
                new Doc.Scalar(
                        example.contains(":") ? Doc.Kind.NUMBER : Doc.Kind.STRING,
                        time(Durations.parse(value.text()), example),
                        Doc.NOWHERE);
            case FLAG -> flag(value.asFlag(), example);
            case SPEED -> example.matches("(?i)[a-z]DR.*") ? Doc.of(value.text().replaceFirst("^4x", "")) : value;
            default -> value;
        };
    }

    /** A file that counts in MB or less goes on doing so. Any other gets the largest unit that fits, spelt its way. */
    private static Doc size(Doc value, String example) {
        Matcher model = SIZE.matcher(example.strip());
        long bytes = Sizes.parseBytes(value.text(), Sizes.MIB);
        if (!model.matches()
                || bytes % Sizes.MIB != 0
                || (model.group(2).isEmpty() && !model.group(3).isEmpty())) {
            return value;
        }
        String unit = model.group(2);
        if (unit.isEmpty()) {
            return Doc.of(bytes / Sizes.MIB);
        }
        String exact = unit.equalsIgnoreCase("m") ? bytes / Sizes.MIB + "MB" : Sizes.exact(bytes);
        if (bytes == 0) {
            return value;
        }
        String letter = exact.substring(exact.length() - 2, exact.length() - 1);
        return Doc.of(exact.substring(0, exact.length() - 2)
                + model.group(1)
                + (Character.isLowerCase(unit.charAt(0)) ? letter.toLowerCase(Locale.ROOT) : letter)
                + model.group(3));
    }

    private static String time(long seconds, String example) {
        if (example.contains(":")) {
            boolean hasDays = example.contains("-");
            return (hasDays ? seconds / 86_400 + "-" : "")
                    + String.format(
                            Locale.ROOT,
                            "%02d:%02d:%02d",
                            hasDays ? seconds / 3600 % 24 : seconds / 3600,
                            seconds / 60 % 60,
                            seconds % 60);
        }
        // Only an example such as 48h, which could have been 2d, shows that its unit was chosen.
        Matcher model = ONE_UNIT.matcher(example);
        if (model.matches() && !Durations.format(Durations.parse(example)).equals(example)) {
            long unit = Durations.parse("1" + model.group(1));
            return seconds % unit == 0 ? seconds / unit + model.group(1) : Durations.format(seconds);
        }
        return Durations.format(seconds);
    }

    private static Doc flag(boolean value, String example) {
        String word = switch (example.toLowerCase(Locale.ROOT)) {
            case "yes", "no" -> value ? "yes" : "no";
            case "on", "off" -> value ? "on" : "off";
            default -> Boolean.toString(value);
        };
        String spelt = example.equals(example.toUpperCase(Locale.ROOT))
                ? word.toUpperCase(Locale.ROOT)
                : Character.isUpperCase(example.charAt(0))
                        ? Character.toUpperCase(word.charAt(0)) + word.substring(1)
                        : word;
        return new Doc.Scalar(Doc.Kind.BOOLEAN, spelt, Doc.NOWHERE);
    }

    private static boolean isShortForm(Doc example) {
        return !example.isEmpty() && example.asList().get(0) instanceof Doc.Scalar;
    }

    private static boolean fitsShortForm(Doc device) {
        return device.asFields().text("type").matches("[\\w.-]*");
    }

    private Doc shortForm(Doc.Items devices, Doc example) {
        List<String> texts = devices.items().stream()
                .map(device -> of(device).asFields())
                .map(device -> (device.fields().size() == 1 ? "" : device.text("type") + ":")
                        + device.text("count")
                        + (device.text("memory").isEmpty() ? "" : ":" + device.text("memory")))
                .toList();
        String all = String.join(",", texts);
        return example instanceof Doc.Items
                ? Doc.texts(texts)
                : all.matches("[0-9]+") ? Doc.of(Long.parseLong(all)) : Doc.of(all);
    }

    private void collectExamples(Editable value) {
        boolean holdsNames = NAMED_SECTIONS.contains(value.key());
        for (Editable child : value.children()) {
            Kind kind = holdsNames ? Kind.OTHER : Kind.of(child.key());
            if (kind != Kind.OTHER && !child.isNull()) {
                examples.computeIfAbsent(kind, first -> child.doc());
            }
            if (holdsNames || !FREE_KEYS.contains(child.key())) {
                collectExamples(child);
            }
        }
    }
}
