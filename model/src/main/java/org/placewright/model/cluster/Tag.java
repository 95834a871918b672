package org.placewright.model.cluster;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/** A node feature that jobs can ask for. An alias is an old spelling that still works; an empty replacement is none. */
public record Tag(
        String name, Members members, String description, Status status, String replacement, List<String> aliases)
        implements NodeGroup {
    public enum Status {
        UNRATED,
        RECOMMENDED,
        DISCOURAGED,
        DEPRECATED
    }

    public Tag {
        Names.checked("tag", name);
        aliases.forEach(alias -> Names.checked("tag", alias));
        aliases = NaturalOrder.sortedDistinct(aliases);
    }

    public static Tag of(String name, Members members) {
        return new Tag(name, members, "", Status.UNRATED, "", List.of());
    }

    @Override
    public String kind() {
        return "tag";
    }

    @Override
    public Selection selection() {
        return new Selection.Named(Selection.Space.TAG, name);
    }

    /** The name, then the aliases. */
    public List<String> spellings() {
        return Stream.concat(Stream.of(name), aliases.stream()).toList();
    }

    public Tag withName(String value) {
        return new Tag(value, members, description, status, replacement, aliases);
    }

    public Tag withMembers(Members value) {
        return new Tag(name, value, description, status, replacement, aliases);
    }

    public Tag withDescription(String value) {
        return new Tag(name, members, value, status, replacement, aliases);
    }

    public Tag withStatus(Status value, String successor) {
        return new Tag(name, members, description, value, successor, aliases);
    }

    public Tag withAliases(List<String> value) {
        return new Tag(name, members, description, status, replacement, value);
    }
}
