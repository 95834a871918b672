package org.placewright.model.scheduler.condor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.SchedulingGroups;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.Resources;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;

/** A cluster as an HTCondor pool: the slots of each machine, and the pool's configuration. Each part is worked out when it is first needed. */
public final class CondorSite {
    private static final int MAX_REMEMBERED = 10_000;
    private static final PassthroughSettings.Dialect SLOTS = PassthroughSettings.Dialect.HTCONDOR_SLOTS;

    private record Layout(Map<String, String> kept, Hardware hardware) {}

    private record Like(NodeSpec spec, List<String> tags, String group) {}

    private final Cluster cluster;
    private final NodeTable plain;
    private final NodeTable nodes;
    private final Map<Layout, Map<String, SlotShape>> layouts = new LinkedHashMap<>();
    private final Map<JobAd, SlotMatch> matches = new HashMap<>();
    private final Map<String, SortedMap<String, Long>> values = new HashMap<>();
    private final Map<String, Boolean> unkept = new HashMap<>();
    private @Nullable List<List<MachineSlot>> slots;
    private @Nullable SortedSet<String> policyNames;
    private @Nullable CondorConfig config;
    private @Nullable LikeSlots likeSlots;

    /** The table has the cluster's nodes, with whatever else the engine counts on them. */
    public CondorSite(Cluster cluster, NodeTable table) {
        this.cluster = cluster;
        plain = table;
        NodeSet described = table.having(spec -> !spec.passthrough().of(SLOTS).isEmpty());
        nodes = described.isEmpty() ? table : table.changed(described, this::withSlotsCounted);
    }

    public static CondorSite of(Cluster cluster) {
        return new CondorSite(cluster, cluster.nodes());
    }

    /** Whether the cluster, or a queue of it, has the placement htcondor. */
    public static boolean isOne(Cluster cluster) {
        return cluster.effectiveQueues().stream()
                .anyMatch(queue ->
                        Placement.of(queue.inheriting(cluster.settings()).settings()) == Placement.HTCONDOR);
    }

    /** Whether a request is matched with slots. One that HTCondor cannot express, as for whole nodes, is placed without them. */
    public static boolean decides(Request request, Placement placement) {
        return request.option(JobOption.Ads.class).isPresent()
                || (placement == Placement.HTCONDOR
                        && !request.needsWholeNodes()
                        && request.options().stream()
                                .noneMatch(option -> option.concernsNodes()
                                        && !(option instanceof JobOption.Sbatch
                                                || option instanceof JobOption.InSchedulingGroup
                                                || option instanceof JobOption.InReservation))
                        && request.chunks().stream().allMatch(CondorSite::isOneSlotEach));
    }

    private static boolean isOneSlotEach(Chunk chunk) {
        Packing packing = chunk.packing();
        return !chunk.isElastic()
                && packing.total().isEmpty()
                && packing.perNode().isEmpty()
                && (chunk.unit() == Chunk.Unit.NODE || chunk.count() == 1 || packing.equals(Packing.FREE));
    }

    /** The table that was given, in which each slot is counted too. */
    public NodeTable nodes() {
        return nodes;
    }

    public CondorConfig config() {
        if (config == null) {
            config = new CondorConfig(
                    cluster,
                    shapes().flatMap(shape -> shape.ad().value("CondorVersion").text().stream())
                            .map(text -> text.replaceFirst("(?s)^\\D*([\\d.]*).*", "$1"))
                            .findFirst());
        }
        return config;
    }

    public List<MachineSlot> slotsOf(int node) {
        return slots().get(node);
    }

    /** One for each chunk. */
    public List<SlotMatch> matchesOf(Request request) {
        if (matches.size() > MAX_REMEMBERED) {
            matches.clear();
        }
        return request.option(JobOption.Ads.class)
                .map(own -> own.ads().stream().map(ad -> new JobAd(ad, true)))
                .orElseGet(() -> request.chunks().stream().map(chunk -> JobAd.of(request, chunk)))
                .map(job -> matches.computeIfAbsent(job, any -> new SlotMatch(this, job)))
                .toList();
    }

    /** The names that the slots' own expressions use. Those that no slot has are of jobs. */
    public SortedSet<String> policyNames() {
        if (policyNames == null) {
            SortedSet<String> names = Ad.names();
            ads().flatMap(ad -> ad.attributes().values().stream())
                    .distinct()
                    .flatMap(Expression::names)
                    .forEach(used -> names.add(used.name()));
            policyNames = Collections.unmodifiableSortedSet(names);
        }
        return policyNames;
    }

    /** The names of the attributes that some slot has. */
    public SortedSet<String> attributeNames() {
        SortedSet<String> names = Ad.names();
        names.addAll(List.of("Machine", "Name", SlotShape.CPUS, SlotShape.MEMORY));
        ads().forEach(ad -> names.addAll(ad.attributes().keySet()));
        return names;
    }

    /** The value that most machines have for an attribute, if it is a text. */
    public Optional<String> commonest(String attribute) {
        return valuesOf(attribute).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /** Each text that machines have for an attribute, with their number. */
    public SortedMap<String, Long> valuesOf(String attribute) {
        return Collections.unmodifiableSortedMap(values.computeIfAbsent(attribute, this::counted));
    }

    private SortedMap<String, Long> counted(String attribute) {
        SortedMap<String, Long> counts = new TreeMap<>();
        for (List<MachineSlot> own : slots()) {
            if (own.get(0).machine().find(attribute) instanceof Expression.Literal literal) {
                literal.value().text().ifPresent(text -> counts.merge(text, 1L, Long::sum));
            }
        }
        return counts;
    }

    LikeSlots likeSlots() {
        if (likeSlots == null) {
            likeSlots = new LikeSlots(this);
        }
        return likeSlots;
    }

    /** Whether the real slot may have an attribute that the cluster does not keep. */
    boolean mayHave(String name, SlotShape shape) {
        if (!shape.ad().has("CondorVersion")
                && (SlotAttributes.isDetected(name) || name.equalsIgnoreCase("DedicatedScheduler"))) {
            // The ad was read only in part, or not at all.
            return true;
        }
        return unkept.computeIfAbsent(
                name,
                any -> SlotAttributes.isOfEverySlot(name)
                        || SlotAttributes.isPassing(name)
                        || (SlotAttributes.isStatus(name)
                                && Character.isUpperCase(name.charAt(0))
                                && !SlotAttributes.isNotOfAFreeSlot(name)
                                && !SlotAttributes.isLasting(name)
                                && !policyNames().contains(name)
                                && !attributeNames().contains(name)));
    }

    Stream<SlotShape> shapes() {
        return layouts.values().stream().flatMap(layout -> layout.values().stream());
    }

    Stream<Ad> ads() {
        return slots().stream()
                .distinct()
                .flatMap(List::stream)
                .flatMap(slot -> Stream.of(slot.shape().ad(), slot.machine()))
                .distinct();
    }

    private NodeSpec withSlotsCounted(NodeSpec spec) {
        List<Amount> amounts = new ArrayList<>(spec.hardware().resources().amounts());
        layout(spec).forEach((label, shape) -> amounts.addAll(shape.counted(label, shape.sizes())));
        return spec.withHardware(new Hardware(Resources.of(amounts)));
    }

    /** Each slot by its label. If someone has spoilt what was kept, the machine counts as one that was not read. */
    private Map<String, SlotShape> layout(NodeSpec spec) {
        return layouts.computeIfAbsent(new Layout(spec.passthrough().of(SLOTS), spec.hardware()), layout -> {
            Map<String, SlotShape> byLabel = new TreeMap<>(NaturalOrder.NAMES);
            try {
                layout.kept().forEach((labels, ad) -> {
                    SlotShape shape = SlotShape.of(Ad.parse(ad), spec.hardware());
                    HostList.expand(labels).stream()
                            .limit(Hardware.MAX_CORES)
                            .forEach(label -> byLabel.put(label, shape));
                });
            } catch (Refusal unreadable) {
                byLabel.clear();
            }
            return byLabel.isEmpty() ? Map.of("slot1", SlotShape.undescribed(spec.hardware())) : byLabel;
        });
    }

    private List<List<MachineSlot>> slots() {
        if (slots == null) {
            List<List<String>> tags = Stream.<List<String>>generate(ArrayList::new)
                    .limit(plain.size())
                    .toList();
            cluster.tags()
                    .forEach(tag -> cluster.members(tag).stream()
                            .forEach(node -> tags.get(node).addAll(tag.spellings())));
            String[] groups = new String[plain.size()];
            Arrays.fill(groups, "");
            SchedulingGroups.of(cluster)
                    .forEach((name, members) -> members.stream().forEach(node -> groups[node] = name));
            Map<Like, List<MachineSlot>> shared = new HashMap<>();
            slots = IntStream.range(0, plain.size())
                    .mapToObj(node -> shared.computeIfAbsent(
                            new Like(plain.get(node).spec(), tags.get(node), groups[node]), this::slotsOf))
                    .toList();
        }
        return slots;
    }

    private List<MachineSlot> slotsOf(Like like) {
        NodeSpec spec = like.spec();
        Map<String, SlotShape> layout = layout(spec);
        Map<String, Expression> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        layout.values().stream()
                .flatMap(shape -> shape.parts().stream())
                .filter(part -> !part.is(SlotShape.DISK))
                .collect(Collectors.groupingBy(SlotShape.Part::resource, Collectors.summingLong(SlotShape.Part::size)))
                .forEach((resource, total) -> attributes.put("Total" + resource, Expression.of(total)));
        attributes.put(
                "TotalCpus",
                new Expression.Literal(new AdValue.Real(spec.hardware().cores())));
        attributes.computeIfPresent(
                "TotalMemory", (name, ofSlots) -> Expression.of(spec.hardware().memoryMiB()));
        spec.attributes().forEach((name, value) -> attributes.put(name, literal(value)));
        like.tags().forEach(tag -> attributes.put(tag, Expression.of(true)));
        if (!like.group().isEmpty()) {
            attributes.put("ParallelSchedulingGroup", Expression.of(like.group()));
        }
        attributes.put(
                "Start",
                Expression.parseOrUnknown(spec.passthrough()
                        .anyCase(PassthroughSettings.Dialect.HTCONDOR)
                        .getOrDefault("Start", "true")));
        Ad machine = new Ad(attributes);
        List<MachineSlot> all = new ArrayList<>();
        layout.forEach((label, shape) -> all.add(new MachineSlot(all.size(), label, shape, machine)));
        return List.copyOf(all);
    }

    /** As an export writes it. */
    private static Expression literal(Attribute value) {
        if (value instanceof Attribute.Size size) {
            return Expression.of(size.bytes() / Sizes.MIB);
        }
        if (value instanceof Attribute.Several several) {
            return Expression.of(String.join(",", several.values()));
        }
        return value instanceof Attribute.Text ? Expression.of(value.text()) : Expression.parseOrUnknown(value.text());
    }
}
