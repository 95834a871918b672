package org.placewright.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hardware;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.NodeSpec;
import org.placewright.model.cluster.Recipe;
import org.placewright.model.cluster.Speed;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.Importer;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.text.SourceFile;

/** Small clusters for tests, written as a user would write them. */
public final class Fixtures {
    private Fixtures() {}

    public static Cluster yaml(String text) {
        return ClusterFile.parse(new SourceFile(Path.of("test.yaml"), text)).cluster();
    }

    public static Cluster generated(Recipe recipe) {
        return Generators.cluster("test", recipe, "", Hardware.ofCores(4), Speed.UNKNOWN);
    }

    public static Importer.Result imported(String... texts) {
        return Importer.read(IntStream.range(0, texts.length)
                .mapToObj(i -> new SourceFile(Path.of("file" + i + ".conf"), texts[i]))
                .toList());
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
