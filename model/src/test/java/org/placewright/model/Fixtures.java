package org.placewright.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.InputFiles;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Speed;

/** Small clusters for tests, written as a user would write them. */
public final class Fixtures {
    private Fixtures() {}

    public static Cluster yaml(String text) {
        return ClusterFile.parse(new SourceFile(Path.of("test.yaml"), text)).cluster();
    }

    public static Cluster generated(FabricSpec fabricSpec) {
        return Generators.cluster("test", fabricSpec, "", Hardware.ofCores(4), Speed.UNKNOWN);
    }

    public static Import imported(String... texts) {
        ImportMessages messages = new ImportMessages();
        return Importer.read(
                files(texts).stream()
                        .flatMap(text -> InputFiles.of(text, messages).stream())
                        .toList(),
                messages);
    }

    public static List<SourceFile> files(String... texts) {
        return IntStream.range(0, texts.length)
                .mapToObj(i -> new SourceFile(Path.of("file" + i + ".conf"), texts[i]))
                .toList();
    }

    public static Import readBack(Export export) {
        return Importer.read(
                export.files().entrySet().stream()
                        .map(file -> new SourceFile(Path.of(file.getKey()), file.getValue()))
                        .toList(),
                new ImportMessages());
    }

    /** A real site's file, which lies beside the checkout. Without it a test is skipped, or in CI fails. */
    public static Path data(String name) {
        Path path = Path.of("../../shared/data", name);
        Assumptions.assumeTrue(Files.exists(path) || System.getenv("CI") != null, path + " is absent");
        return path;
    }

    public static String select(Cluster cluster, String selection) {
        return HostList.fold(cluster.nodes().names(cluster.select(selection)));
    }

    public static NodeSpec spec(Cluster cluster, String node) {
        return cluster.nodes().get(cluster.nodes().indexOf(node)).spec();
    }

    public static List<String> hosts(String hostList) {
        return HostList.expand(hostList);
    }

    public static <T> T pick(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
