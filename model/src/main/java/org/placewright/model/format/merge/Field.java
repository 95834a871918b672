package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.placewright.model.format.exchange.FieldKey;

/** One setting of a node, a group or the cluster, and the rule by which it is merged. */
record Field<T, V>(
        FieldKey setting, String label, Function<T, V> reader, BiFunction<T, V, T> writer, Function<V, String> text) {
    /** The user's value of a setting, and the site's that replaces it. */
    record Clash(String label, String yours, String site) {}

    record Merged<T>(T value, List<Clash> clashes) {}

    /** The blank has every setting at its default, and stands for a version that is absent. */
    static <T> Merged<T> merge(
            List<Field<T, ?>> fields, Versions<T> versions, T blank, StatedSettings.Of statedSettings) {
        List<Clash> clashes = new ArrayList<>();
        T merged = versions.mine();
        for (Field<T, ?> field : fields) {
            merged = field.mergeInto(merged, versions, blank, statedSettings, clashes);
        }
        return new Merged<>(merged, clashes);
    }

    /** Whether the user's value came from no import. */
    boolean isEdited(Versions<T> versions) {
        Versions<V> values = versions.map(reader);
        return !values.mine().equals(values.base()) && !values.mine().equals(values.lastImport());
    }

    /** This setting of a part, as one of the whole. */
    <W> Field<W, V> within(Function<W, T> part, BiFunction<W, T, W> withPart) {
        return new Field<>(
                setting,
                label,
                part.andThen(reader),
                (whole, value) -> withPart.apply(whole, writer.apply(part.apply(whole), value)),
                text);
    }

    private T mergeInto(
            T merged, Versions<T> versions, T blank, StatedSettings.Of statedSettings, List<Clash> clashes) {
        Versions<V> values = versions.map(reader);
        V unset = reader.apply(blank);
        boolean silent = values.site().equals(unset) && !statedSettings.now().has(setting);
        boolean known = !values.base().equals(unset) || statedSettings.before().has(setting);
        boolean changedAtSite = known
                ? !values.site().equals(values.base())
                : !silent
                        && !(statedSettings.inOtherForm().has(setting)
                                && values.site().equals(values.lastImport()));
        V taken = silent ? values.otherSources() : values.site();
        V mine = values.mine();
        if (!changedAtSite || taken.equals(mine)) {
            return merged;
        }
        boolean imported = (known && mine.equals(values.base()))
                || mine.equals(values.lastImport())
                || (mine.equals(values.otherSources()) && !mine.equals(unset));
        if (!imported) {
            clashes.add(new Clash(label, text.apply(mine), text.apply(taken)));
        }
        return writer.apply(merged, taken);
    }
}
