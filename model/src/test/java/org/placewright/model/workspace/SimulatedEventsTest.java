package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.format.Target;
import org.placewright.model.format.clusterfile.ClusterEncoder;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.clusterfile.DesignedStates;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.text.Refusal;

class SimulatedEventsTest {
    @Property(tries = 40)
    void noSequenceOfSimulatedEventsChangesAnExportOrTheClusterFile(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path folder = Files.createTempDirectory("placewright");
        Location.OfFile file = new Location.OfFile(folder.resolve("c.yaml"));
        Cluster drawn = random.nextBoolean() ? RandomEdits.cluster(random) : Sample.CUBE_16.load();
        // Some parts are out of use by design, so that a resume has something to take back.
        Cluster broken = RandomEdits.attempt(event(random, drawn), drawn);
        String text = ClusterFile.text(DesignedStates.decode(ClusterEncoder.encode(broken)), file.path());
        Files.writeString(file.path(), text);
        List<Object> exports = exports(file.load());
        try {
            for (int round = 0; round < 2; round++) {
                try (Workspace workspace = Workspace.beside(file)) {
                    IntStream.range(0, 12).forEach(step -> simulate(random, workspace));
                    assertThat(exports(workspace.cluster())).isEqualTo(exports);
                    assertThat(new Location.OfWorkspace(file.workspaceBeside()).load())
                            .isEqualTo(workspace.cluster())
                            .isEqualTo(file.load());
                }
                assertThat(file.path()).hasContent(text);
            }
        } finally {
            Files.deleteIfExists(file.workspaceBeside());
            Files.delete(file.path());
            Files.delete(folder);
        }
    }

    private static void simulate(Random random, Workspace workspace) {
        int kind = random.nextInt(8);
        if (kind == 0) {
            workspace.jobs().advance(1 + random.nextInt(600));
        } else if (kind == 1) {
            workspace
                    .jobs()
                    .submit(Request.of(Chunk.nodes(1 + random.nextInt(3))).timed(900, 300));
        } else if (kind == 2 && workspace.undoStep().isPresent()) {
            workspace.undo();
        } else {
            workspace.apply(event(random, workspace.cluster()));
        }
    }

    private static Edit event(Random random, Cluster cluster) {
        HealthEdits.Change change = List.of(HealthEdits.Change.values()).get(random.nextInt(3));
        String reason = "event " + random.nextInt(3);
        List<String> nodes = cluster.nodes().names().stream()
                .filter(any -> random.nextInt(3) == 0)
                .toList();
        List<Outage.Part> parts = Stream.<Outage.Part>concat(
                        cluster.wiring().names().stream().map(Outage.OfSwitch::new),
                        cluster.wiring().links().stream().map(link -> Outage.OfLink.between(link.from(), link.to())))
                .filter(any -> random.nextInt(4) == 0)
                .toList();
        return switch (random.nextInt(4)) {
            case 0 -> HealthEdits.ofAdapters(change, nodes, reason);
            case 1 -> HealthEdits.ofParts(change, parts, reason);
            default -> HealthEdits.ofNodes(change, nodes, reason);
        };
    }

    /** A target may refuse a drawn cluster, and must then go on refusing it. */
    private static List<Object> exports(Cluster cluster) {
        return Stream.of(Target.values())
                .<Object>map(target -> {
                    try {
                        return target.export(cluster);
                    } catch (Refusal refusal) {
                        return refusal.reason();
                    }
                })
                .toList();
    }
}
