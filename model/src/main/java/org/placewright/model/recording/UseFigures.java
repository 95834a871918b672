package org.placewright.model.recording;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.NodeTable;
import org.placewright.model.past.UsePeriod.Measure;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.site.JobResolver;
import org.placewright.model.site.Reading;
import org.placewright.model.site.UseFitter;
import org.placewright.model.status.Availability;
import org.placewright.model.status.Supply;
import org.placewright.model.wiring.Wiring;

/** What a reading shows to be in use, counted as the Overview counts it. */
final class UseFigures {

    private UseFigures() {}

    static Map<Measure, Double> of(Reading reading) {
        // Hops are not wanted, and would cost more than all the rest.
        Cluster cluster = reading.cluster().withWiring(Wiring.NONE);
        NodeTable nodes = cluster.nodes();
        long now = reading.time().getEpochSecond();
        List<Job> holding =
                reading.jobs().stream().filter(job -> job.state().holdsNodes()).toList();
        List<Job> resolved = new JobResolver(cluster, Fabric.of(cluster), now)
                .resolve(IntStream.range(0, holding.size())
                        .mapToObj(at -> new JobResolver.Listed(at + 1, holding.get(at), now))
                        .toList());
        UseFitter.Fitted fitted = UseFitter.fit(nodes, resolved, reading, name -> name);
        Availability availability =
                Availability.of(nodes, EngineState.IDLE.withJobs(fitted.jobs()).withUnlisted(fitted.unlisted()));
        Supply cores = availability.of(ResourceKind.CORES, nodes.all());
        Supply gpus = availability.of(ResourceKind.GPUS, nodes.all());
        Map<Measure, Double> figures = new EnumMap<>(Measure.class);
        BiConsumer<Measure, OptionalLong> put =
                (measure, amount) -> amount.ifPresent(known -> figures.put(measure, (double) known));
        put.accept(
                Measure.NODES_OUT,
                OptionalLong.of(
                        nodes.having(spec -> !spec.condition().takesJobs()).size()));
        put.accept(Measure.CORES, cores.total());
        put.accept(Measure.CORES_USED, cores.used());
        put.accept(Measure.GPUS, gpus.total());
        put.accept(Measure.GPUS_USED, gpus.used());
        Reading.Output output = reading.output();
        if (!output.unseen().hidesJobs() && output.schedds().silent().isEmpty()) {
            put.accept(
                    Measure.RUNNING,
                    OptionalLong.of(holding.stream()
                            .filter(job -> job.state() == JobState.RUNNING)
                            .count()));
            put.accept(
                    Measure.WAITING,
                    OptionalLong.of(reading.jobs().stream()
                            .filter(job -> job.state().isWaiting())
                            .mapToLong(Job::tasksInArray)
                            .sum()));
        }
        return figures;
    }
}
