package org.placewright.model.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** New names for some nodes, or for a tag, queue, switch or set, by their old names. */
public record Renaming(Selection.Space space, Map<String, String> names) {
    public Renaming {
        names = Map.copyOf(names);
    }

    /**
     * The renamings that undo these. A renaming followed by its inverse cancels out, or each undo would double the
     * list.
     */
    public static List<Renaming> reversed(List<Renaming> renamings) {
        List<Renaming> back = new ArrayList<>();
        for (Renaming one : renamings) {
            if (!back.isEmpty() && back.get(0).equals(one)) {
                back.remove(0);
            } else {
                back.add(0, one.inverse());
            }
        }
        return back;
    }

    private Renaming inverse() {
        return new Renaming(
                space, names.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey)));
    }

    public String of(Selection.Space kind, String name) {
        return kind == space ? names.getOrDefault(name, name) : name;
    }

    public List<String> of(Selection.Space kind, List<String> all) {
        return all.stream().map(name -> of(kind, name)).toList();
    }

    public Selection of(Selection selection) {
        return selection.mapTerms(
                term -> term instanceof Selection.Named named && mayConcern(named) ? renamed(named) : term);
    }

    private boolean mayConcern(Selection.Named term) {
        return term.space() == space
                || (term.space() == Selection.Space.ANY
                        && (space == Selection.Space.TAG || space == Selection.Space.NODE));
    }

    private Selection renamed(Selection.Named term) {
        boolean isHostList = space == Selection.Space.NODE || space == Selection.Space.SWITCH;
        List<String> old = isHostList && !names.containsKey(term.name()) ? hosts(term.name()) : List.of(term.name());
        List<String> now = of(space, old);
        return now.equals(old) ? term : new Selection.Named(space, isHostList ? HostList.fold(now) : now.get(0));
    }

    private static List<String> hosts(String name) {
        try {
            return HostList.expand(name);
        } catch (Refusal noHostList) {
            return List.of(name);
        }
    }
}
