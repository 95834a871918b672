package org.placewright.model.fuzz;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.RackEdits;
import org.placewright.model.format.Target;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Sample;

/** A valid input, from which mutations start. */
record Seed(Parser parser, String text) {
    /** Those written for the purpose, two samples, and their exports. */
    static List<Seed> all() {
        List<Seed> seeds = new ArrayList<>();
        try (InputStream in = Seed.class.getResourceAsStream("/parser-seeds.txt")) {
            Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^=== ", -1))
                    .skip(1)
                    .map(section -> section.split("\n", 2))
                    .forEach(parts -> seeds.add(new Seed(Words.constant(Parser.class, parts[0]), parts[1])));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (Cluster cluster : List.of(
                Sample.named("cube-16").orElseThrow().load(),
                Sample.named("tagged-lab").orElseThrow().load())) {
            Stream.of("seed.yaml", "seed.json")
                    .forEach(name -> seeds.add(new Seed(Parser.IMPORT, ClusterFile.text(cluster, Path.of(name)))));
            Stream.of(Target.SLURM, Target.PBS, Target.TORQUE, Target.HTCONDOR, Target.CSV)
                    .map(target -> target.export(cluster).files().values().stream()
                            .limit(2)
                            .collect(Collectors.joining("\n%%\n")))
                    .forEach(text -> seeds.add(new Seed(Parser.IMPORT, text)));
        }
        Cluster inRacks = RackEdits.mount(List.of("n1", "n2"), "R1", 3, 0, RackEdits.Size.parse("2", "1/2"))
                .applyTo(Parser.lab());
        seeds.add(new Seed(Parser.IMPORT, ClusterFile.text(inRacks, Path.of("seed.yaml"))));
        Stream.of(Target.RACKSDB, Target.CSV)
                .forEach(target -> seeds.add(new Seed(
                        Parser.IMPORT,
                        target.export(inRacks).files().values().iterator().next())));
        return seeds;
    }
}
