package org.placewright.model.workspace;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.replay.RunLog;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Words;

/** The clusters that ship with Placewright. They are read-only. */
public enum Sample {
    CUBE_16("A 3-D hypercube of 16 nodes, with nested placement sets"),
    HYPERCUBE_12D("36,864 nodes on a 12-dimensional hypercube"),
    FAT_TREE("1,248 nodes on a 1:2 fat tree, one adapter dead"),
    GPU_QUEUES("140 nodes in four overlapping queues"),
    WHOLE_NODE_MPI("40 nodes in two subnets, for whole-node MPI jobs"),
    TAGGED_LAB("A curated tag vocabulary over three queues"),
    GPU_PODS("144 GPU nodes with rails, blocks and racks, one miscabled");

    private final String summary;

    Sample(String summary) {
        this.summary = summary;
    }

    public static Optional<Sample> named(String name) {
        return Stream.of(values()).filter(sample -> sample.id().equals(name)).findFirst();
    }

    /** The workload in a file, or else that of the sample of this name. */
    public static Trace workloadAt(String reference, SacctFormat format) {
        return named(reference)
                .filter(any -> !Files.isRegularFile(Path.of(reference)))
                .map(Sample::workload)
                .orElseGet(() -> Workloads.read(Path.of(reference), format));
    }

    /** As {@link #workloadAt}. */
    public static RunLog runsAt(String reference, SacctFormat format) {
        return Files.isRegularFile(Path.of(reference)) || named(reference).isEmpty()
                ? Workloads.runs(Path.of(reference), format)
                : RunLog.of(workloadAt(reference, format));
    }

    public String id() {
        return Words.of(this);
    }

    public String summary() {
        return summary;
    }

    public Cluster load() {
        return ClusterFile.parse(source()).cluster();
    }

    public SourceFile source() {
        return resource("cluster.yaml", Path.of(id()));
    }

    public Trace workload() {
        return Workloads.read(resource("workload.swf", Path.of(id(), "workload.swf")));
    }

    private SourceFile resource(String name, Path shownAs) {
        try (InputStream in = Objects.requireNonNull(
                Sample.class.getResourceAsStream("/org/placewright/samples/" + id() + "/" + name))) {
            return new SourceFile(shownAs, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
