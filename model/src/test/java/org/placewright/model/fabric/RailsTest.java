package org.placewright.model.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.RailFabric.Cable;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.RoutingModel;

class RailsTest {
    private static final int SEEDS = Boolean.getBoolean("placewright.long") ? 2000 : 120;

    @Test
    void everyWrongCableIsNamedAndNoSoundOne() {
        List<String> wrong = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            int rails = 2 << random.nextInt(3);
            int pods = 1 + random.nextInt(3);
            int units = 3 + random.nextInt(5);
            int size = 8 + random.nextInt(25);
            RailFabric made =
                    new RailFabric(rails, pods, units, size, 4 + random.nextInt(5), 1 << random.nextInt(4), true);
            Set<Cable> sound = Set.copyOf(made.toNodes);
            Map<Set<String>, Long> designed = bundles(made);
            List<List<Cable>> links = List.of(List.copyOf(made.toSpines), List.copyOf(made.toCores));
            double share = 0.02 * Math.min(1, 1.5 * random.nextDouble());
            Stream.of(made.toNodes, made.toSpines, made.toCores)
                    .forEach(cables -> RailFabric.damage(cables, share, random));
            Cluster cluster = made.cluster();
            Island island = Fabric.of(cluster).mainIsland();

            Map<String, String> now = made.toNodes.stream()
                    .collect(Collectors.toMap(cable -> cable.lower() + cable.adapter(), Cable::upper));
            Set<String> faults = sound.stream()
                    .filter(cable -> !cable.upper().equals(now.get(cable.lower() + cable.adapter())))
                    .map(cable -> cable.lower() + cable.adapter() + " on " + now.get(cable.lower() + cable.adapter())
                            + ", not " + cable.upper())
                    .collect(Collectors.toCollection(TreeSet::new));
            Set<String> named = island.railFaults().stream()
                    .map(fault -> fault.belongs().attachment().node()
                            + fault.belongs().attachment().adapter() + " on "
                            + fault.found().map(RailFault.Cable::leaf).orElse(null) + ", not "
                            + fault.belongs().leaf())
                    .collect(Collectors.toCollection(TreeSet::new));
            Map<Set<String>, Long> mended = bundles(made);
            island.faults().missing().forEach(link -> mended.merge(Set.of(link.from(), link.to()), 1L, Long::sum));
            island.faults().misplaced().forEach(link -> mended.merge(Set.of(link.from(), link.to()), -1L, Long::sum));
            mended.values().removeIf(count -> count == 0);

            String summary = island.shape().summary();
            // With two rails, a node whose cables are both wrong shows nothing of its unit.
            boolean isUndecidable = rails == 2
                    && faults.stream()
                                    .map(fault -> fault.substring(0, 7))
                                    .distinct()
                                    .count()
                            < faults.size();
            if (!summary.startsWith("fat tree, 3 levels")
                    || !summary.endsWith(rails + " rails, " + pods * units + " units")
                    || (!named.equals(faults) && !isUndecidable)
                    || (!mended.equals(designed)
                            && !hasHalfOfASwitchsCablesWrong(links.get(0), made.toSpines)
                            && !hasHalfOfASwitchsCablesWrong(links.get(1), made.toCores))) {
                wrong.add(seed + ": " + summary + "; " + difference(named, faults)
                        + difference(mended.entrySet(), designed.entrySet()));
            }
        }
        assertThat(wrong).isEmpty();
    }

    private static List<String> difference(Set<?> one, Set<?> other) {
        return Stream.concat(
                        one.stream().filter(item -> !other.contains(item)).map(item -> "+" + item),
                        other.stream().filter(item -> !one.contains(item)).map(item -> "-" + item))
                .limit(4)
                .toList();
    }

    private static Map<Set<String>, Long> bundles(RailFabric made) {
        return Stream.concat(made.toSpines.stream(), made.toCores.stream())
                .collect(Collectors.groupingBy(cable -> Set.of(cable.lower(), cable.upper()), Collectors.counting()));
    }

    @Test
    void severalAdaptersOnOneLeafAreNoRails() {
        RailFabric made = new RailFabric(4, 1, 4, 8, 4, 2, true);
        made.toNodes.replaceAll(
                cable -> new Cable(cable.lower(), cable.adapter(), cable.upper().replaceFirst("rail.", "rail0"), 0));

        assertThat(Fabric.of(made.cluster()).mainIsland().rails().count()).isEqualTo(1);
    }

    @Test
    void railsThatNoSwitchJoinsAreOneNetworkInWhichANodeKeepsItsUnit() {
        RailFabric made = new RailFabric(4, 1, 3, 8, 4, 2, false);
        made.toNodes.remove(0);
        Fabric fabric = Fabric.of(made.cluster());

        assertThat(fabric.networks()).hasSize(1);
        assertThat(fabric.summary()).isEqualTo("fat tree, 2 levels, blocking 1:1, 4 rails, 3 units");
        assertThat(fabric.meanHops(new int[] {0, 1})).hasValue(0);
        assertThat(new Routes(fabric, RoutingModel.FAT_TREE).between(0, 8))
                .startsWith("su0-rail1")
                .endsWith("su1-rail1")
                .hasSize(3);
        assertThat(new Routes(fabric, RoutingModel.FAT_TREE)
                        .allToAll(new int[] {0, 8})
                        .keySet())
                .hasSize(12);
    }

    @ParameterizedTest
    @CsvSource({"core0-0,", "core0-0,core1-1", "pod0-rail0-spine0,", "pod0-rail0-spine0,pod1-rail1-spine1", "su0-rail0,"
    })
    void managementHostsChangeNeitherLevelsNorPods(String uplink, String further) {
        for (boolean hasOwnLeaf : List.of(true, false)) {
            RailFabric made = new RailFabric(4, 2, 4, 16, 4, 2, true);
            List<String> uplinks =
                    Stream.of(uplink, further).filter(Objects::nonNull).toList();
            for (String host : List.of("login1", "login2")) {
                made.nodes.add(host);
                made.toNodes.add(new Cable(
                        host, "HCA-1", hasOwnLeaf ? "mgmt" : uplinks.get(made.nodes.size() % uplinks.size()), 0));
            }
            uplinks.stream()
                    .filter(any -> hasOwnLeaf)
                    .forEach(upper -> made.toSpines.add(new Cable("mgmt", "", upper, 0)));
            Fabric fabric = Fabric.of(made.cluster());

            assertThat(fabric.summary())
                    .startsWith("fat tree, 3 levels, blocking 1:2")
                    .endsWith("4 rails, 8 units");
            assertThat(fabric.meanHops(new int[] {0, 16})).hasValue(2);
            assertThat(fabric.meanHops(new int[] {0, 64})).hasValue(4);
            assertThat(fabric.mainIsland().railFaults()).isEmpty();
        }
    }

    /** Such a switch looks as if it were built so. */
    private static boolean hasHalfOfASwitchsCablesWrong(List<Cable> designed, List<Cable> now) {
        List<Cable> lost = new ArrayList<>(designed);
        now.forEach(lost::remove);
        return lost.stream()
                .flatMap(cable -> Stream.of(cable.lower(), cable.upper()))
                .anyMatch(name -> 2 * cablesOf(name, lost) >= cablesOf(name, designed));
    }

    private static long cablesOf(String name, List<Cable> cables) {
        return cables.stream()
                .filter(cable -> cable.lower().equals(name) || cable.upper().equals(name))
                .count();
    }
}
