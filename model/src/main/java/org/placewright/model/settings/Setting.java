package org.placewright.model.settings;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.placewright.model.text.Words;

/** All that is known of one setting, apart from its effect. Each is declared in {@link Settings}. */
public final class Setting<T> {
    /** Where a setting may be made. If both may have it, a queue that leaves it at its default has the cluster's value. */
    public enum Owner {
        CLUSTER,
        QUEUE
    }

    /** Settings that are shown together. */
    public enum Section {
        GENERAL,
        LIMITS,
        SCHEDULING,
        /** What only a cluster as a whole has. */
        SITE
    }

    /** Its row in the inspector. */
    public record Row(String id, String caption, String prompt, Predicate<SettingValues> isShown) {}

    private static final Pattern CAPITAL = Pattern.compile("(?=[A-Z])");

    private final int index;
    private final String word;
    private final String key;
    private final SettingType<T> type;
    private final T defaultValue;
    private final Section section;
    private final Set<Owner> owners;
    private final String label;
    private final String help;
    private final String paramLabel;
    private final Row row;

    private Setting(int index, Builder<T> from) {
        this.index = index;
        key = from.key;
        word = hyphenated(key);
        type = from.type;
        defaultValue = type.defaultValue();
        section = from.section;
        owners = from.owners;
        label = from.label;
        help = from.help;
        paramLabel = from.paramLabel;
        row = new Row(
                from.rowId,
                from.caption.isEmpty() ? Words.capitalised(label) : from.caption,
                from.prompt,
                from.isShown);
    }

    int index() {
        return index;
    }

    /** Its name in the cluster file, as {@code maxTime}. */
    public String key() {
        return key;
    }

    /** Its name on the command line, as {@code max-time}. */
    public String word() {
        return word;
    }

    public String flag() {
        return "--" + word();
    }

    public SettingType<T> type() {
        return type;
    }

    public T defaultValue() {
        return defaultValue;
    }

    public Section section() {
        return section;
    }

    public boolean belongsTo(Owner owner) {
        return owners.contains(owner);
    }

    /** Its name within a sentence, as in a diff or a conflict. */
    public String label() {
        return label;
    }

    /** What it means, for the command's help and the schema. */
    public String help() {
        return help;
    }

    /** What stands for its value in the command's help; empty if its type's word will do. */
    public String paramLabel() {
        return paramLabel;
    }

    public Row row() {
        return row;
    }

    /** This setting with its type of value known, once {@code type() instanceof} has found that out. */
    @SuppressWarnings("unchecked")
    public <V> Setting<V> as(SettingType<V> known) {
        if (!known.equals(type)) {
            throw new IllegalArgumentException(key + " is not of the type " + known);
        }
        return (Setting<V>) this;
    }

    @Override
    public String toString() {
        return key;
    }

    private static String hyphenated(String key) {
        return CAPITAL.matcher(key).replaceAll("-").toLowerCase(Locale.ROOT);
    }

    /** What a declaration leaves out follows from its key. */
    static final class Builder<T> {
        private final String key;
        private final SettingType<T> type;
        private final Section section;
        private final Set<Owner> owners;
        private String label;
        private String rowId;
        private String help = "";
        private String paramLabel = "";
        private String caption = "";
        private String prompt = "";
        private Predicate<SettingValues> isShown = values -> true;

        Builder(String key, SettingType<T> type, Section section, Owner... owners) {
            this.key = key;
            this.type = type;
            this.section = section;
            this.owners = Set.of(owners);
            rowId = hyphenated(key);
            label = rowId.replace('-', ' ');
        }

        Builder<T> label(String value) {
            label = value;
            return this;
        }

        Builder<T> help(String value) {
            help = value;
            return this;
        }

        Builder<T> paramLabel(String value) {
            paramLabel = value;
            return this;
        }

        Builder<T> caption(String value) {
            caption = value;
            return this;
        }

        Builder<T> prompt(String value) {
            prompt = value;
            return this;
        }

        Builder<T> rowId(String value) {
            rowId = value;
            return this;
        }

        Builder<T> shownWhen(Predicate<SettingValues> condition) {
            isShown = condition;
            return this;
        }

        Setting<T> build(int index) {
            return new Setting<>(index, this);
        }
    }
}
