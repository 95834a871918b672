package org.placewright.model.past;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which changes are wanted. No nodes, or no user, is any. */
public record ChangeFilter(long since, Set<Change.Kind> kinds, List<String> nodes, Optional<String> user) {

    public static ChangeFilter since(long time) {
        return new ChangeFilter(time, EnumSet.allOf(Change.Kind.class), List.of(), Optional.empty());
    }

    public ChangeFilter ofKinds(Set<Change.Kind> value) {
        return new ChangeFilter(since, value, nodes, user);
    }

    public ChangeFilter onNodes(List<String> value) {
        return new ChangeFilter(since, kinds, value, user);
    }

    public ChangeFilter ofUser(Optional<String> value) {
        return new ChangeFilter(since, kinds, nodes, value);
    }
}
