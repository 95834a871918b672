package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;

/** The objects of a PBS or Torque server with their attributes, as qmgr sees them. Attribute names match in any case. */
final class ServerState {
    /** In the order in which a script must create them. */
    enum Kind {
        RESOURCE,
        QUEUE,
        NODE,
        SERVER,
        SCHED
    }

    record Setting(String key, String value, Place place) {
        <T> T as(Function<String, T> parser) {
            try {
                return parser.apply(value);
            } catch (Refusal refusal) {
                throw new InputError(place, key + ": " + refusal.reason(), refusal);
            }
        }

        /** The resource's name, if this is such an attribute as {@code default_chunk.NAME}. */
        Optional<String> under(String attribute) {
            return Optional.of(key)
                    .filter(name -> name.regionMatches(true, 0, attribute + ".", 0, attribute.length() + 1))
                    .map(name -> name.substring(attribute.length() + 1));
        }
    }

    static final class Entry {
        private final String name;
        private final Place place;
        private final Map<String, Setting> settings = new LinkedHashMap<>();

        /** What has been appended to values since they were last looked at, so that many lines are joined only once. */
        private Map<String, StringBuilder> appended = Map.of();

        Entry(String name, Place place) {
            this.name = name;
            this.place = place;
        }

        String name() {
            return name;
        }

        Place place() {
            return place;
        }

        Collection<Setting> settings() {
            joinAppended();
            return settings.values();
        }

        Optional<Setting> get(String key) {
            joinAppended();
            return Optional.ofNullable(settings.get(key.toLowerCase(Locale.ROOT)));
        }

        String text(String key) {
            return get(key).map(Setting::value).orElse("");
        }

        boolean isTrue(String key) {
            return get(key).map(setting -> setting.as(PbsValues::flag)).orElse(false);
        }

        Entry set(String key, String value) {
            return set(new Setting(key, value, place));
        }

        Entry set(Setting setting) {
            joinAppended();
            settings.put(setting.key().toLowerCase(Locale.ROOT), setting);
            return this;
        }

        /** Lengthens a list. */
        void add(Setting more) {
            if (settings.containsKey(more.key().toLowerCase(Locale.ROOT))) {
                append(more.key(), "," + more.value());
            } else {
                set(more);
            }
        }

        /** Lengthens the value of a setting that is there. */
        void append(String key, String more) {
            appended = appended.isEmpty() ? new HashMap<>() : appended;
            appended.computeIfAbsent(key.toLowerCase(Locale.ROOT), any -> new StringBuilder())
                    .append(more);
        }

        private void joinAppended() {
            if (!appended.isEmpty()) {
                appended.forEach((key, more) -> settings.computeIfPresent(
                        key, (same, old) -> new Setting(old.key(), old.value() + more, old.place())));
                appended = Map.of();
            }
        }

        void unset(String key) {
            joinAppended();
            settings.remove(key.toLowerCase(Locale.ROOT));
        }
    }

    private final Map<Kind, Map<String, Entry>> entries = new EnumMap<>(Kind.class);

    Collection<Entry> all(Kind kind) {
        return of(kind).values();
    }

    Optional<Entry> find(Kind kind, String name) {
        return Optional.ofNullable(of(kind).get(key(kind, name)));
    }

    /** The entry, made if it is not there yet. */
    Entry entry(Kind kind, String name, Place place) {
        return of(kind).computeIfAbsent(key(kind, name), key -> {
            place.check(() -> NodeTable.checkSize(of(kind).size() + 1L));
            return new Entry(name, place);
        });
    }

    Entry entry(Kind kind, String name) {
        return entry(kind, name, Doc.NOWHERE);
    }

    /** The server or its default scheduler; empty of settings if the files had none. */
    Entry only(Kind kind) {
        return find(kind, "").orElseGet(() -> new Entry("", Doc.NOWHERE));
    }

    void delete(Kind kind, String name) {
        of(kind).remove(key(kind, name));
    }

    /** Lays a later file's objects over these, and warns where the two disagree on what a node has. */
    void addAll(ServerState later, ImportBuilder builder) {
        UnaryOperator<String> known = new HostNames(of(Kind.NODE).keySet())
                .resolverAmong(later.of(Kind.NODE).keySet());
        Map<String, List<String>> disagreements = new TreeMap<>();
        later.entries.forEach((kind, objects) -> objects.values().forEach(object -> {
            Entry entry = entry(kind, kind == Kind.NODE ? known.apply(object.name()) : object.name(), object.place());
            for (Setting setting : object.settings()) {
                entry.get(setting.key())
                        .filter(old -> kind == Kind.NODE
                                && !old.value().equals(setting.value())
                                && setting.key().matches("np|gpus|properties|queue|resources_available\\..*"))
                        .ifPresent(old -> disagreements
                                .computeIfAbsent(
                                        setting.place().file() + " gives another " + setting.key() + " than "
                                                + old.place().file(),
                                        key -> new ArrayList<>())
                                .add(entry.name()));
                entry.set(setting);
            }
        }));
        disagreements.forEach((words, nodes) -> builder.warn(words + " for " + HostList.brief(nodes) + ", and counts"));
    }

    private Map<String, Entry> of(Kind kind) {
        return entries.computeIfAbsent(kind, key -> new LinkedHashMap<>());
    }

    private static String key(Kind kind, String name) {
        return kind == Kind.RESOURCE ? name.toLowerCase(Locale.ROOT) : name;
    }
}
