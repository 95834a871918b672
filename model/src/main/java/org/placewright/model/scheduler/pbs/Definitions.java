package org.placewright.model.scheduler.pbs;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Refusal;

/** The resources that a server knows: its own, the site's, and any other that the cluster's nodes or settings show to exist. */
public final class Definitions {
    /** A type, a level, and the resources that have them. */
    private static final String OF_PBS = """
            LONG EVERYWHERE ncpus naccelerators
            SIZE EVERYWHERE mem vmem hbmem accelerator_memory
            LONG SUMMED mpiprocs
            LONG HOST ompthreads nchunk
            STRING HOST arch host vnode accelerator_model
            STRING_ARRAY HOST vntype aoe eoe accelerator_group
            BOOLEAN HOST accelerator
            LONG SERVER nodect hpm
            TIME JOB walltime soft_walltime min_walltime max_walltime cput pcput
            SIZE JOB file pmem pvmem
            LONG JOB nice ssinodes pcap_node pcap_accelerator
            STRING JOB select place nodes software site pstate pgov
            STRING_ARRAY JOB resc preempt_targets
            """;

    private static final String OF_TORQUE = """
            LONG SERVER ncpus nodect
            SIZE SERVER mem vmem
            TIME JOB walltime cput pcput
            SIZE JOB file pmem pvmem
            LONG JOB procs procct nice size mppwidth mppdepth mppnppn
            STRING JOB nodes neednodes arch host feature other software opsys
            """;

    private final SortedMap<String, ResourceDefinition> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The attributes are those of the server and of each queue. */
    Definitions(Cluster cluster, Flavour flavour, List<PbsAttributes> owners) {
        (flavour == Flavour.PBS ? OF_PBS : OF_TORQUE)
                .lines()
                .map(line -> line.split(" ", -1))
                .forEach(words -> Stream.of(words)
                        .skip(2)
                        .forEach(name -> define(
                                name,
                                ResourceDefinition.Type.valueOf(words[0]),
                                ResourceDefinition.Level.valueOf(words[1]))));
        if (flavour == Flavour.PBS) {
            cluster.settings()
                    .passthrough()
                    .of(PassthroughSettings.Dialect.PBS_RESOURCES)
                    .forEach(this::defineAsKept);
            defineOfNodes(cluster);
        }
        for (PbsAttributes owner : owners) {
            owner.under("default_chunk")
                    .forEach((name, value) -> define(name, guessed(value), ResourceDefinition.Level.HOST));
            owner.under("resources_available")
                    .forEach((name, value) -> define(name, guessed(value), ResourceDefinition.Level.SERVER));
            Stream.of("resources_max", "resources_min", "resources_default")
                    .forEach(attribute -> owner.under(attribute)
                            .forEach((name, value) -> define(name, guessed(value), ResourceDefinition.Level.JOB)));
        }
    }

    public Optional<ResourceDefinition> find(String name) {
        return Optional.ofNullable(known.get(name));
    }

    /** For one that every server has. */
    public ResourceDefinition builtIn(String name) {
        return find(name).orElseThrow();
    }

    public Collection<ResourceDefinition> all() {
        return known.values();
    }

    public Refusal unknown(String name) {
        return Names.unknown("resource", name, known.keySet());
    }

    private void defineAsKept(String name, String typeAndFlags) {
        String[] words = (typeAndFlags + " ").split(" ", 2);
        define(
                name,
                Stream.of(ResourceDefinition.Type.values())
                        .filter(type -> type.name().equalsIgnoreCase(words[0]))
                        .findFirst()
                        .orElse(ResourceDefinition.Type.STRING),
                ResourceDefinition.Level.ofFlags(words[1]));
    }

    /** As an export would define them. */
    private void defineOfNodes(Cluster cluster) {
        NodeTable nodes = cluster.nodes();
        define("ngpus", ResourceDefinition.Type.LONG, ResourceDefinition.Level.VNODE);
        cluster.tagSpellings()
                .forEach(tag -> define(tag, ResourceDefinition.Type.BOOLEAN, ResourceDefinition.Level.HOST));
        nodes.stream(nodes.examplesOf(nodes.all()))
                .forEach(node -> node.spec()
                        .attributes()
                        .forEach((name, value) -> define(name, typeOf(value), ResourceDefinition.Level.HOST)));
        Stream.of(
                        cluster.setKeys().stream(),
                        Stream.of(Conditions.queueResource(cluster)),
                        Stream.of(Conditions.GPU_TYPE, Conditions.GPU_MEMORY)
                                .filter(any -> nodes.total(ResourceKind.GPUS, nodes.all()) > 0),
                        Stream.of(PlacementSet.DEFAULT_KEY)
                                .filter(any -> !cluster.wiring().switches().isEmpty()))
                .flatMap(names -> names)
                .forEach(name -> define(name, ResourceDefinition.Type.STRING_ARRAY, ResourceDefinition.Level.HOST));
    }

    private void define(String name, ResourceDefinition.Type type, ResourceDefinition.Level level) {
        known.putIfAbsent(name, new ResourceDefinition(name, type, level));
    }

    private static ResourceDefinition.Type typeOf(Attribute value) {
        if (value instanceof Attribute.Quantity) {
            return ResourceDefinition.Type.FLOAT;
        }
        return value instanceof Attribute.Size
                ? ResourceDefinition.Type.SIZE
                : value instanceof Attribute.Flag
                        ? ResourceDefinition.Type.BOOLEAN
                        : ResourceDefinition.Type.STRING_ARRAY;
    }

    private static ResourceDefinition.Type guessed(String value) {
        if (value.matches("(?i)true|false")) {
            return ResourceDefinition.Type.BOOLEAN;
        }
        return value.matches("-?\\d{1,18}(\\.\\d{1,18})?")
                ? ResourceDefinition.Type.FLOAT
                : PbsSizes.isSize(value) ? ResourceDefinition.Type.SIZE : ResourceDefinition.Type.STRING;
    }
}
