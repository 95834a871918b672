package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.node.NodeSet;
import org.placewright.model.replay.WholeNodeAllocations;
import org.placewright.model.routing.Hop;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.settings.Placement;
import org.placewright.model.wiring.FabricSpec;

class IsolationTest {
    private static List<int[]> churn(Cluster cluster, Random random, WholeNodeAllocations allocations) {
        Map<String, int[]> running = new TreeMap<>();
        for (int job = 0; job < 30; job++) {
            int count = 1 + random.nextInt(1 + random.nextInt(cluster.nodes().size() / 2));
            int[] nodes = allocations.allocate("job" + job, count);
            assertThat(nodes.length).isIn(0, count);
            if (nodes.length > 0) {
                running.put("job" + job, nodes);
            } else {
                String leaving = Fixtures.pick(random, List.copyOf(running.keySet()));
                allocations.release(leaving);
                running.remove(leaving);
            }
        }
        return List.copyOf(running.values());
    }

    @Property(tries = 60, seed = "1")
    void noRouteBetweenOutsideNodesTakesAnIsolatedJobsLinks(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cube = Fixtures.generated(new FabricSpec.Hypercube(
                3 + random.nextInt(3),
                1 + random.nextInt(3),
                Fixtures.pick(random, List.of(FabricSpec.Numbering.values()))));
        Routes routes = new Routes(Fabric.of(cube), RoutingModel.DIMENSION_ORDER);
        WholeNodeAllocations allocations =
                new WholeNodeAllocations(cube, Fabric.of(cube), Optional.of(Placement.ISOLATED));
        List<int[]> jobs = churn(cube, random, allocations);
        List<Integer> couldRun = new ArrayList<>(
                jobs.stream().flatMapToInt(IntStream::of).boxed().toList());
        for (int[] free = allocations.allocate("rest", 1); free.length > 0; free = allocations.allocate("rest", 1)) {
            couldRun.add(free[0]);
        }
        for (int[] job : jobs) {
            Set<Hop> outside = routes.allToAll(NodeSet.of(couldRun.stream().mapToInt(Integer::intValue))
                            .minus(NodeSet.of(job))
                            .toArray())
                    .keySet();
            assertThat(routes.allToAll(job).keySet()).noneMatch(outside::contains);
        }
    }

    @Property(tries = 30, seed = "1")
    void onATreeNoLeafHasTwoJobs(@ForAll long seed) {
        Cluster tree = Fixtures.yaml("{nodes: 'n[1-48]', generator: {shape: fat-tree, fanout: [4, 4, 3]}}");
        Island island = Fabric.of(tree).islands().get(0);
        assertThat(churn(
                                tree,
                                new Random(seed),
                                new WholeNodeAllocations(tree, Fabric.of(tree), Optional.of(Placement.ISOLATED)))
                        .stream()
                        .flatMap(job -> IntStream.of(job)
                                .map(island::locationOf)
                                .distinct()
                                .boxed()))
                .doesNotHaveDuplicates();
    }
}
