package org.placewright.model.rack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/**
 * A cluster's racks, and what is in them. A name that is neither a node nor a switch is other equipment, which only takes up room.
 *
 * @param mounts by the name of the thing. A rack that only these name is added.
 */
public record Racks(List<Rack> racks, Map<String, Mount> mounts) {
    public static final Racks NONE = new Racks(List.of(), Map.of());

    /** What a selection can compare, as in {@code rack=R1}. */
    public static final List<String> PROPERTIES = List.of("site", "room", "row", "rack", "position", "height");

    /** Things of one size that follow each other from a first place on. */
    public record Run(List<String> names, Mount first) {}

    public Racks {
        Set<String> known = racks.stream().map(Rack::name).collect(Collectors.toCollection(HashSet::new));
        racks = Names.sortedUnique(
                "rack",
                Stream.concat(
                                racks.stream(),
                                mounts.values().stream()
                                        .map(Mount::rack)
                                        .filter(known::add)
                                        .map(Rack::named))
                        .toList(),
                Rack::name);
        // Map.copyOf is slow on names that count up.
        mounts = Collections.unmodifiableMap(new HashMap<>(mounts));
    }

    public boolean isEmpty() {
        return racks.isEmpty();
    }

    public List<String> names() {
        return racks.stream().map(Rack::name).toList();
    }

    public Optional<Rack> find(String name) {
        return Names.find(racks, Rack::name, name);
    }

    public Rack require(String name) {
        return find(name).orElseThrow(() -> Names.unknown("rack", name, names()));
    }

    public Optional<Mount> mountOf(String thing) {
        return Optional.ofNullable(mounts.get(thing));
    }

    /** Where to walk to, as "U12, left, in rack A01, row A, hall 2". */
    public Optional<String> placeOf(String thing) {
        return mountOf(thing).map(mount -> (mount.hasPosition() ? mount.slot() + ", in " : "") + require(mount.rack()));
    }

    /** A line for each rack that has some of these things. */
    public List<String> placesOf(List<String> things) {
        return things.stream()
                .filter(mounts::containsKey)
                .collect(Collectors.groupingBy(
                        thing -> property(thing, "rack"), () -> new TreeMap<>(NaturalOrder.NAMES), Collectors.toList()))
                .entrySet()
                .stream()
                .map(same -> same.getValue().size() == 1
                        ? same.getValue().get(0) + ": "
                                + placeOf(same.getValue().get(0)).orElseThrow()
                        : HostList.brief(same.getValue()) + ": " + require(same.getKey()))
                .toList();
    }

    /** One of the {@link #PROPERTIES} of a thing; empty if it is not known. */
    public String property(String thing, String property) {
        return mountOf(thing)
                .map(mount -> switch (property) {
                    case "site" -> require(mount.rack()).site();
                    case "room" -> require(mount.rack()).room();
                    case "row" -> require(mount.rack()).row();
                    case "position" -> mount.hasPosition() ? Integer.toString(mount.position()) : "";
                    case "height" -> mount.hasPosition() ? Integer.toString(mount.height()) : "";
                    default -> mount.rack();
                })
                .orElse("");
    }

    /** What each rack holds, from the bottom up, and first what has no position. Every rack has an entry. */
    public Map<String, List<String>> contents() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        racks.forEach(rack -> all.put(rack.name(), new ArrayList<>()));
        mounts.entrySet().stream()
                .sorted(Map.Entry.<String, Mount>comparingByValue(Comparator.comparing(Mount::isAtTheRear)
                                .thenComparingInt(Mount::position)
                                .thenComparingInt(Mount::column))
                        .thenComparing(Map.Entry.comparingByKey(NaturalOrder.NAMES)))
                .forEach(thing ->
                        Objects.requireNonNull(all.get(thing.getValue().rack())).add(thing.getKey()));
        return all;
    }

    /** Of things in the order of {@link #contents}. The test says whether two neighbours are alike enough for one run. */
    public List<Run> runs(List<String> things, BiPredicate<String, String> alike) {
        List<Run> runs = new ArrayList<>();
        String last = "";
        for (String thing : things) {
            Mount mount = mountOf(thing).orElseThrow();
            if (mountOf(last).filter(before -> before.isFollowedBy(mount)).isEmpty() || !alike.test(last, thing)) {
                runs.add(new Run(new ArrayList<>(), mount));
            }
            runs.get(runs.size() - 1).names.add(thing);
            last = thing;
        }
        return runs;
    }

    public Racks withRacks(List<Rack> value) {
        return new Racks(value, mounts);
    }

    public Racks withMounts(Map<String, Mount> value) {
        return new Racks(racks, value);
    }

    /** Each thing maps to its new name, or to none. */
    public Racks renamed(Function<String, List<String>> names) {
        Map<String, Mount> changed = new HashMap<>();
        mounts.forEach(
                (thing, mount) -> names.apply(thing).stream().limit(1).forEach(name -> changed.put(name, mount)));
        return changed.equals(mounts) ? this : withMounts(changed);
    }

    /** With what the later description states. */
    public Racks overlaidWith(Racks later) {
        Map<String, Rack> byName = new HashMap<>();
        Stream.concat(racks.stream(), later.racks.stream())
                .forEach(rack -> byName.merge(rack.name(), rack, Rack::overlaidWith));
        Map<String, Mount> all = new HashMap<>(mounts);
        later.mounts.forEach((thing, mount) -> all.merge(
                thing,
                mount,
                (old, fresh) -> !fresh.hasPosition() && fresh.rack().equals(old.rack()) ? old : fresh));
        return new Racks(List.copyOf(byName.values()), all);
    }
}
