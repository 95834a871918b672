package org.placewright.model.format.clusterfile;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;

/** A key that holds a list of entries. It may be absent, or hold one entry without a list round it. */
final class ListField {
    private final Editable owner;
    private final String key;
    private final List<String> order;
    private final boolean wasEmpty;

    /** @param order the keys of the owner, to place this one by if it is added */
    ListField(Editable owner, String key, List<String> order) {
        this.owner = owner;
        this.key = key;
        this.order = order;
        wasEmpty = entries().isEmpty();
    }

    /** A bare host list is short for a mapping with that one key. */
    static Editable hostsOf(Editable entry, String key) {
        return entry.isMapping() ? entry.get(key).orElseThrow() : entry;
    }

    List<Editable> entries() {
        return owner.get(key).map(Editable::items).orElse(List.of());
    }

    /** The entry and then copies of it, as many as are asked for in all. With none, it is deleted. */
    List<Editable> split(Editable entry, int parts) {
        boolean isAlone = !entry.key().isEmpty();
        if (parts == 0) {
            if (isAlone) {
                entry.set(Doc.texts(List.of()));
            } else {
                entry.delete();
            }
            return List.of();
        }
        Editable first = isAlone && parts > 1 ? entry.wrapInList() : entry;
        Deque<Editable> all = new ArrayDeque<>();
        while (all.size() < parts - 1) {
            all.addFirst(first.copy());
        }
        all.addFirst(first);
        return List.copyOf(all);
    }

    /** Adds an entry after another, or else at the start. */
    Editable insert(Optional<Editable> after, Doc entry) {
        Editable list = owner.get(key)
                .filter(written -> !written.isNull())
                .orElseGet(() -> FieldPatch.put(owner, key, Doc.texts(List.of()), order));
        if (!list.isList()) {
            list.wrapInList();
        }
        return list.insert(
                after.map(other -> other.equals(list) ? list.children().get(0) : other), "", entry);
    }

    Editable append(Doc entry) {
        List<Editable> entries = entries();
        return insert(entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(entries.size() - 1)), entry);
    }

    void removeIfEmptied() {
        if (!wasEmpty && entries().isEmpty()) {
            owner.get(key).ifPresent(Editable::remove);
        }
    }
}
