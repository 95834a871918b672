package org.placewright.model.edit;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.RackAttributes;
import org.placewright.model.cluster.Selector;
import org.placewright.model.rack.FloorPlan;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of racks, and of what stands in them. */
public final class RackEdits {
    private RackEdits() {}

    /** What is not given stays as each thing has it. */
    public record Size(OptionalInt height, OptionalInt columns) {
        public static final Size AS_IT_IS = new Size(OptionalInt.empty(), OptionalInt.empty());

        /** A blank text is not given. */
        public static Size parse(String height, String width) {
            return new Size(
                    height.isBlank() ? OptionalInt.empty() : OptionalInt.of(Words.integer(height, 1, Rack.MAX_UNITS)),
                    width.isBlank() ? OptionalInt.empty() : OptionalInt.of(Mount.columnsOf(width)));
        }

        Mount of(String rack, Optional<Mount> now) {
            return new Mount(
                    rack,
                    0,
                    height.orElse(now.map(Mount::height).orElse(1)),
                    columns.orElse(now.map(Mount::columns).orElse(1)),
                    0,
                    false);
        }
    }

    /** Creates those that do not exist. The change must keep the name. */
    public static Edit change(List<String> names, UnaryOperator<Rack> change) {
        return new Edit("Change " + label(names), cluster -> {
            Map<String, Rack> all =
                    cluster.drawing().racks().racks().stream().collect(Collectors.toMap(Rack::name, rack -> rack));
            names.forEach(name ->
                    all.put(name, change.apply(cluster.racks().find(name).orElseGet(() -> Rack.named(name)))));
            return cluster.withRacks(cluster.drawing().racks().withRacks(List.copyOf(all.values())));
        });
    }

    /** The other racks of its room stay where they are shown. */
    public static Edit move(String name, int right, int down) {
        return new Edit("Move rack " + name, cluster -> {
            Rack moved = cluster.racks().require(name);
            Map<Rack, Rack.Spot> spots = FloorPlan.of(cluster.racks()).stream()
                    .map(FloorPlan::spots)
                    .filter(room -> room.containsKey(moved))
                    .findFirst()
                    .orElseThrow();
            return change(spots.keySet().stream().map(Rack::name).toList(), rack -> {
                        Rack.Spot spot = Objects.requireNonNull(spots.get(rack));
                        return rack.at(
                                rack.equals(moved)
                                        ? new Rack.Spot(spot.x() + right, spot.y() + down, spot.turn())
                                        : spot);
                    })
                    .applyTo(cluster);
        });
    }

    /**
     * Puts things into a rack, side by side and then upwards from a position, or with 0 just somewhere in it.
     *
     * @param across where the first one stands, as a share of the rack's width from the left
     */
    public static Edit mount(List<String> things, String rack, int position, double across, Size size) {
        return new Edit("Put " + Edit.nodesLabel(things) + " in rack " + rack, cluster -> {
            Map<String, Mount> mounts = new HashMap<>();
            Mount last = null;
            for (String thing : things) {
                Mount own = size.of(rack, cluster.racks().mountOf(Names.checked("node, switch or other thing", thing)));
                last = position == 0
                        ? own
                        : last == null
                                ? own.at(position, (int)
                                        Math.min(own.columns() - 1, Math.max(0, across * own.columns())))
                                : last.at(0, 0).equals(own) ? last.next() : own.at(last.top() + 1, 0);
                mounts.put(thing, last);
            }
            Racks stated = cluster.drawing().racks();
            Map<String, Mount> all = new HashMap<>(stated.mounts());
            all.putAll(mounts);
            return withoutAttributes(cluster, things)
                    .withRacks(new Racks(cluster.racks().find(rack).stream().toList(), Map.of())
                            .overlaidWith(stated)
                            .withMounts(all));
        });
    }

    public static Edit unmount(List<String> things) {
        Set<String> gone = Set.copyOf(things);
        return new Edit(
                "Take " + Edit.nodesLabel(things) + " out of the racks",
                cluster -> withoutAttributes(cluster, things)
                        .withRacks(cluster.drawing()
                                .racks()
                                .renamed(thing -> gone.contains(thing) ? List.of() : List.of(thing))));
    }

    /** What it held stays, in no rack. */
    public static Edit delete(List<String> names) {
        return new Edit("Delete " + label(names), cluster -> {
            names.forEach(cluster.racks()::require);
            Map<String, List<String>> contents = cluster.racks().contents();
            Cluster emptied = unmount(names.stream()
                            .flatMap(name -> contents.getOrDefault(name, List.of()).stream())
                            .toList())
                    .applyTo(cluster);
            Racks left = emptied.drawing().racks();
            return withRules(
                            emptied,
                            term -> names.contains(term.value())
                                    ? MemberEdits.asSelection(new Members.Listed(cluster.nodes()
                                            .names(Selector.lenient(cluster).select(term))))
                                    : term)
                    .withRacks(left.withRacks(left.racks().stream()
                            .filter(rack -> !names.contains(rack.name()))
                            .toList()));
        });
    }

    public static Edit rename(String name, String newName) {
        return new Edit("Rename rack " + name + " to " + newName, cluster -> {
            Rack old = cluster.racks().require(name);
            if (cluster.racks()
                    .find(newName)
                    .filter(other -> !other.equals(old))
                    .isPresent()) {
                throw new Refusal("there is already a rack named " + Words.quote(newName));
            }
            List<String> things = cluster.racks().contents().getOrDefault(name, List.of());
            Racks stated = cluster.drawing().racks();
            Map<String, Mount> mounts = new HashMap<>(stated.mounts());
            things.forEach(thing -> mounts.put(
                    thing, cluster.racks().mountOf(thing).orElseThrow().in(newName)));
            return withRules(
                            withoutAttributes(cluster, things),
                            term -> term.value().equals(name)
                                    ? new Selection.Comparison(term.property(), term.operator(), newName)
                                    : term)
                    .withRacks(new Racks(
                            Stream.concat(
                                            stated.racks().stream()
                                                    .filter(rack -> !rack.name().equals(name)),
                                            Stream.of(old.withName(newName)))
                                    .toList(),
                            mounts));
        });
    }

    /**
     * From a pattern of the nodes' and switches' names, as {@code r{rack}u{position}}. A room, row or rack is named by the name up to the end of its field.
     * Without a position, but with a size, a rack is filled from the bottom in the order of the names.
     */
    public static Edit fromNames(String pattern, Size size) {
        NamePattern parsed = NamePattern.parse(pattern);
        if (!parsed.fields().contains("rack")) {
            throw new Refusal(
                    "the pattern needs the field {rack}, as in r{rack}n{node}; it may also have {room}, {row} and {position}");
        }
        return new Edit("Derive racks from " + pattern.strip(), cluster -> {
            Map<String, Rack> racks = new HashMap<>();
            Map<String, Mount> lastIn = new HashMap<>();
            Map<String, Mount> mounts = new HashMap<>();
            for (String name : Stream.concat(cluster.nodes().names().stream(), cluster.wiring().names().stream())
                    .toList()) {
                Matcher match = parsed.regex().matcher(name);
                if (match.matches()) {
                    UnaryOperator<String> upTo = field -> parsed.fields().contains(field)
                            ? name.substring(0, match.end(parsed.fields().indexOf(field) + 1))
                            : "";
                    Rack rack = racks.computeIfAbsent(
                            upTo.apply("rack"), own -> Rack.named(own).in("", upTo.apply("room"), upTo.apply("row")));
                    Mount own = size.of(rack.name(), Optional.empty());
                    Mount last = lastIn.get(rack.name());
                    if (parsed.fields().contains("position")) {
                        int position =
                                Words.integer(match.group(parsed.fields().indexOf("position") + 1), 0, Rack.MAX_UNITS);
                        own = own.at(
                                position,
                                last != null && last.position() == position ? (last.column() + 1) % own.columns() : 0);
                    } else if (!size.equals(Size.AS_IT_IS)) {
                        own = last == null ? own.at(1, 0) : last.next();
                    }
                    lastIn.put(rack.name(), own);
                    mounts.put(name, own);
                }
            }
            if (mounts.isEmpty()) {
                throw new Refusal("no node or switch matches");
            }
            return withoutAttributes(cluster, mounts.keySet())
                    .withRacks(cluster.drawing().racks().overlaidWith(new Racks(List.copyOf(racks.values()), mounts)));
        });
    }

    private static Cluster withoutAttributes(Cluster cluster, Collection<String> things) {
        return cluster.nodes().attributeNames().contains("rack")
                ? cluster.withNodes(cluster.nodes().changed(cluster.nodes().named(things), RackAttributes::without))
                : cluster;
    }

    private static Cluster withRules(Cluster cluster, Function<Selection.Comparison, Selection> ofRack) {
        return cluster.withGroups(cluster.groups()
                .mapRules(rule -> rule.mapTerms(term -> term instanceof Selection.Comparison comparison
                                && comparison.property().equals("rack")
                        ? ofRack.apply(comparison)
                        : term)));
    }

    private static String label(List<String> names) {
        return names.size() == 1 ? "rack " + names.get(0) : Words.count(names.size(), "rack");
    }
}
