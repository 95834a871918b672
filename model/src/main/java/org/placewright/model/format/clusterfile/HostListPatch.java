package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;

/** Changes a host list, or a list of them, an item at a time: {@code c[1-4], login1} has two, and one that keeps its names keeps its spelling. */
final class HostListPatch {
    /** Up to this many new names are spelt out in a list that has no brackets, however short it is. */
    private static final int SPELT_OUT = 16;

    private static final class Item {
        final String text;
        final List<String> written;
        final List<String> names = new ArrayList<>();
        final List<String> itemsBefore = new ArrayList<>();
        final List<String> itemsAfter = new ArrayList<>();
        String separator = "";

        /** A comment on its line may not be true of new names, so they get an item of their own. */
        boolean hasComment;

        Item(String text) {
            this.text = text;
            written = HostList.expand(text);
        }

        String newText() {
            return names.equals(written) ? text : HostList.fold(names);
        }

        Stream<String> texts() {
            return Stream.of(itemsBefore, List.of(newText()), itemsAfter)
                    .flatMap(List::stream)
                    .filter(item -> !item.isEmpty());
        }
    }

    private HostListPatch() {}

    /** Makes the value name the wanted names, of which there is at least one. */
    static void apply(Editable value, InferredRenames renames, Collection<String> wanted) {
        Set<String> all = new HashSet<>(wanted);
        Set<String> missing = new LinkedHashSet<>(wanted);
        Map<Editable, List<Item>> lists = new LinkedHashMap<>();
        value.items().forEach(list -> lists.put(list, items(list.text())));
        lists.forEach((list, own) -> own.forEach(item -> item.hasComment = value.isList() && list.hasComment()));
        List<Item> items = lists.values().stream().flatMap(List::stream).toList();
        if (items.isEmpty()) {
            value.set(value.isList() ? asList(HostList.fold(wanted)) : Doc.of(HostList.fold(wanted)));
            return;
        }
        for (Item item : items) {
            renames.applyToAll(item.written).stream().filter(all::contains).forEach(item.names::add);
            item.names.forEach(missing::remove);
        }
        add(NaturalOrder.sortedDistinct(missing), items);
        lists.forEach((list, own) -> write(value, list, own));
    }

    /** For a list whose order counts. */
    static void setInOrder(Editable value, List<String> wanted) {
        if (!ClusterDecoder.hosts(value.doc()).equals(wanted)) {
            String folded = HostList.foldInOrder(wanted);
            value.set(value.isList() ? asList(folded) : Doc.of(folded));
        }
    }

    static Doc asList(String hostList) {
        return Doc.list(items(hostList).stream().map(item -> Doc.of(item.text)));
    }

    private static void add(List<String> names, List<Item> items) {
        if (names.isEmpty()) {
            return;
        }
        InsertionOrder<Item> neighbours = new InsertionOrder<>();
        items.forEach(item -> neighbours.see(item.names.isEmpty() ? item.written.get(0) : item.names.get(0), item));
        boolean spellOut = names.size() <= Math.max(SPELT_OUT, items.size())
                && items.stream().allMatch(item -> item.written.size() == 1)
                && items.stream()
                                .map(item -> InsertionOrder.series(item.text))
                                .distinct()
                                .count()
                        < items.size();
        List<String> others = new ArrayList<>();
        for (String name : names) {
            Optional<Item> before = neighbours.before(name);
            Item item = before.or(() -> neighbours.after(name)).orElse(null);
            if (item == null || (item.hasComment && !spellOut)) {
                others.add(name);
            } else if (spellOut) {
                (before.isPresent() ? item.itemsAfter : item.itemsBefore).add(HostList.fold(List.of(name)));
            } else {
                item.names.add(name);
            }
        }
        (spellOut ? others.stream().map(List::of) : Stream.of(others))
                .flatMap(some -> items(HostList.fold(some)).stream())
                .forEach(item -> items.get(items.size() - 1).itemsAfter.add(item.text));
    }

    private static void write(Editable value, Editable list, List<Item> items) {
        if (items.stream().allMatch(item -> item.texts().toList().equals(List.of(item.text)))) {
            return;
        }
        if (value.isList() && items.size() == 1) {
            writeAsItems(value, list, items.get(0));
            return;
        }
        String separator = items.size() > 1 ? items.get(0).separator : ",";
        StringBuilder text = new StringBuilder();
        String pending = "";
        for (Item item : items) {
            String own = item.texts().collect(Collectors.joining(separator));
            if (!own.isEmpty()) {
                text.append(pending).append(own);
                pending = item.separator;
            } else if (item.separator.contains("\n") && !text.isEmpty()) {
                pending = item.separator;
            }
        }
        if (text.isEmpty()) {
            list.delete();
        } else {
            list.set(Doc.of(text + items.get(items.size() - 1).separator));
        }
    }

    private static void writeAsItems(Editable value, Editable element, Item item) {
        item.itemsBefore.forEach(text -> value.insert(element.previous(), "", Doc.of(text)));
        Editable last = element;
        for (String text : item.itemsAfter) {
            last = value.insert(Optional.of(last), "", Doc.of(text));
        }
        if (item.names.isEmpty()) {
            element.delete();
        } else if (!item.newText().equals(item.text)) {
            element.set(Doc.of(item.newText()));
        }
    }

    private static List<Item> items(String hostList) {
        List<Item> items = new ArrayList<>();
        int at = 0;
        while (at < hostList.length()) {
            int start = at;
            while (at < hostList.length() && !separates(hostList.charAt(at))) {
                char c = hostList.charAt(at);
                at = c == '[' ? hostList.indexOf(']', at) + 1 : Math.min(hostList.length(), at + (c == '\\' ? 2 : 1));
            }
            int end = at;
            while (at < hostList.length() && separates(hostList.charAt(at))) {
                at++;
            }
            if (end > start) {
                Item item = new Item(hostList.substring(start, end));
                item.separator = hostList.substring(end, at);
                items.add(item);
            }
        }
        return items;
    }

    private static boolean separates(char c) {
        return c == ',' || Character.isWhitespace(c);
    }
}
