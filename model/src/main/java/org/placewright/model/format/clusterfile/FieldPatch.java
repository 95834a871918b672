package org.placewright.model.format.clusterfile;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;

/** Changes the keys of a mapping in which two encoded values differ. The others stay, however they are written. */
record FieldPatch(ValueStyle spelling, InferredRenames tags, InferredRenames switches) {
    /** What a key with a comment becomes when its setting is taken back. Any other key goes. */
    private static final Map<String, Doc> DEFAULTS = defaults();

    private static Map<String, Doc> defaults() {
        Map<String, Doc> defaults = new HashMap<>(Map.of("count", Doc.of(1), "state", Doc.of("up")));
        for (Setting<?> setting : Settings.all()) {
            if (setting.type() instanceof SettingType.Flag || setting.type() instanceof SettingType.Bounded) {
                defaults.put(setting.key(), SettingsCodec.encode(setting, SettingValues.DEFAULTS));
            }
        }
        return Map.copyOf(defaults);
    }

    static Doc.Fields without(Doc fields, String... keys) {
        Map<String, Doc> rest = new LinkedHashMap<>(fields.asFields().fields());
        rest.keySet().removeAll(List.of(keys));
        return new Doc.Fields(rest, Doc.NOWHERE);
    }

    /** Sets a key, or adds it after the last of those that come before it in the given order. */
    static Editable put(Editable mapping, String key, Doc value, List<String> order) {
        Optional<Editable> written = mapping.get(key);
        if (written.isPresent()) {
            written.get().set(value);
            return written.get();
        }
        List<String> earlier = order.subList(0, order.indexOf(key));
        return mapping.insert(
                mapping.children().stream()
                        .filter(field -> earlier.contains(field.key()))
                        .reduce((first, second) -> second),
                key,
                value);
    }

    /** @param leading the order of the first keys, which may be ones that the caller sees to */
    void merge(Editable mapping, Doc.Fields before, Doc.Fields after, List<String> leading) {
        List<String> order = Stream.of(leading, after.fields().keySet())
                .flatMap(Collection::stream)
                .toList();
        after.fields().forEach((key, value) -> {
            if (!value.equals(before.fields().get(key))) {
                Optional<Editable> written = mapping.get(key).filter(field -> !field.isNull());
                if (written.isPresent()) {
                    change(written.get(), before.get(key).orElse(Doc.none()), value);
                } else {
                    put(mapping, key, spelling.of(key, value), order);
                }
            }
        });
        for (String key : without(before, after.fields().keySet().toArray(String[]::new))
                .fields()
                .keySet()) {
            mapping.get(key).ifPresent(this::unset);
        }
    }

    /** Changes a list whose order means nothing: its items stay where they are, and new ones come last. */
    static void words(Editable written, InferredRenames renames, List<String> wanted) {
        if (!written.isList()) {
            if (wanted.size() != 1 || !wanted.get(0).equals(written.text())) {
                written.set(wanted.size() == 1 && !written.isNull() ? Doc.of(wanted.get(0)) : Doc.texts(wanted));
            }
            return;
        }
        Set<String> missing = new LinkedHashSet<>(wanted);
        for (Editable item : written.children()) {
            String word = renames.apply(item.text());
            missing.remove(word);
            if (!wanted.contains(word)) {
                item.delete();
            } else if (!word.equals(item.text())) {
                item.set(Doc.of(word));
            }
        }
        missing.forEach(word -> written.append("", Doc.of(word)));
    }

    /** Changes a list whose order counts by the fewest items, and replaces any other value. */
    static void set(Editable written, Doc value) {
        if (!written.isList()
                || !(value instanceof Doc.Items list)
                || written.children().stream().anyMatch(item -> !item.isScalar())) {
            written.set(value);
            return;
        }
        List<Editable> items = written.children();
        for (AbstractDelta<String> delta : DiffUtils.diff(
                        items.stream().map(Editable::text).toList(), texts(list))
                .getDeltas()) {
            int from = delta.getSource().getPosition();
            Optional<Editable> last = from == 0 ? Optional.empty() : Optional.of(items.get(from - 1));
            for (int i = 0;
                    i < Math.max(delta.getSource().size(), delta.getTarget().size());
                    i++) {
                if (i >= delta.getTarget().size()) {
                    items.get(from + i).delete();
                    continue;
                }
                Doc item = list.items().get(delta.getTarget().getPosition() + i);
                if (i < delta.getSource().size()) {
                    items.get(from + i).set(item);
                    last = Optional.of(items.get(from + i));
                } else {
                    last = Optional.of(written.insert(last, "", item));
                }
            }
        }
    }

    private void change(Editable written, Doc before, Doc after) {
        String key = written.key();
        if (HardwareCodec.listsDevices(key)) {
            devices(written, before, after);
            return;
        }
        if (RulesCodec.KEYS.contains(key)) {
            mergeUserKeys(written, before, after);
            return;
        }
        switch (key) {
            case "attributes", "kept" -> mergeUserKeys(written, before, after);
            case "rule", "scope" -> written.set(ValueStyle.ofRule(after, written.text()));
            case "tags" -> words(written, tags, texts(after));
            case "aliases" -> words(written, InferredRenames.NONE, texts(after));
            case "holds" -> entries(written, before, after);
            case "link" -> words(written, switches, texts(after));

            default ->
                set(
                        written,
                        written.isScalar()
                                        && after instanceof Doc.Items list
                                        && list.items().size() == 1
                                ? list.items().get(0)
                                : spelling.like(key, after, written.doc()));
        }
    }

    /** Changes a list of mappings by the fewest entries, if it is written as it would be encoded. */
    private void entries(Editable written, Doc before, Doc after) {
        List<Editable> items = written.children();
        if (!written.isList()
                || before.isEmpty()
                || items.size() != before.asList().size()) {
            written.set(after);
            return;
        }
        for (AbstractDelta<Doc> delta :
                DiffUtils.diff(before.asList(), after.asList()).getDeltas()) {
            int from = delta.getSource().getPosition();
            Optional<Editable> last = from == 0 ? Optional.empty() : Optional.of(items.get(from - 1));
            List<Doc> was = delta.getSource().getLines();
            List<Doc> now = delta.getTarget().getLines();
            for (int at = 0; at < Math.max(was.size(), now.size()); at++) {
                if (at >= now.size()) {
                    items.get(from + at).delete();
                } else if (at >= was.size()) {
                    last = Optional.of(written.insert(last, "", spelling.of(now.get(at))));
                } else {
                    Editable item = items.get(from + at);
                    if (!item.isMapping()) {
                        item.wrapInMapping("names");
                    }
                    merge(item, was.get(at).asFields(), now.get(at).asFields(), List.of());
                    last = Optional.of(item);
                }
            }
        }
    }

    private void devices(Editable written, Doc before, Doc after) {
        List<Editable> items = written.items();
        List<Doc> was = before.isEmpty() ? List.of() : before.asList();
        List<Doc> now = after.asList();
        if (items.isEmpty() || !items.stream().allMatch(Editable::isMapping) || (!written.isList() && now.size() > 1)) {
            Doc spelt = spelling.like(written.key(), after, written.doc());
            if (spelt.asList().stream().allMatch(Doc.Scalar.class::isInstance)) {
                set(written, spelt);
            } else {
                written.set(spelt);
            }
            return;
        }
        int next = 0;
        int surplus = was.size() - now.size();
        for (int at = 0; at < was.size(); at++) {
            if (surplus > 0 && (next == now.size() || !was.get(at).equals(now.get(next)))) {
                items.get(at).delete();
                surplus--;
            } else {
                merge(items.get(at), was.get(at).asFields(), now.get(next++).asFields(), List.of());
            }
        }
        now.subList(next, now.size()).forEach(device -> written.append("", spelling.of(device)));
    }

    /** For attributes, passthrough settings and the site's rules, whose keys are the user's. */
    private static void mergeUserKeys(Editable written, Doc before, Doc after) {
        if (!written.isMapping() || !(before instanceof Doc.Fields was) || !(after instanceof Doc.Fields now)) {
            set(written, ValueStyle.ofAttribute(after, written.doc()));
            return;
        }
        now.fields().forEach((key, value) -> {
            if (!value.equals(was.fields().get(key))) {
                written.get(key)
                        .ifPresentOrElse(
                                field -> mergeUserKeys(field, was.get(key).orElse(Doc.none()), value),
                                () -> written.append(key, value));
            }
        });
        was.fields().keySet().stream()
                .filter(key -> !now.fields().containsKey(key))
                .forEach(key -> written.get(key).ifPresent(Editable::remove));
    }

    private void unset(Editable field) {
        Doc defaultValue = DEFAULTS.get(field.key());
        if (defaultValue != null && field.hasComment()) {
            field.set(spelling.like(field.key(), defaultValue, field.doc()));
        } else {
            field.remove();
        }
    }

    private static List<String> texts(Doc list) {
        return list.asList().stream().map(Doc::text).toList();
    }
}
