package org.placewright.model.format.htcondor;

import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.condor.SlotAttributes;
import org.placewright.model.text.Words;

/** Gathers the ads of one machine, and gives its hardware, its condition and what is in use on it. */
final class Machine {
    private final String name;
    private final Place place;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final SlotLayout layout;
    private final GpuInventory gpus = new GpuInventory();

    /** The first whole ad of a slot. What all slots share is read from it. */
    private @Nullable ClassAd described;

    private final Map<String, String> published = new LinkedHashMap<>();
    private String start = "";

    Machine(String name, Place place, SlotDescription descriptions) {
        layout = new SlotLayout(name, descriptions);
        this.name = name;
        this.place = place;
    }

    /** A later ad of the same slot replaces the earlier. */
    void addSlot(ClassAd ad, AdAmounts amounts) {
        Slot slot = Slot.of(ad, name, amounts);
        slots.put(slot.name().isEmpty() ? ad.place().toString() : slot.name(), slot);
        if (ad.isTableRow()) {
            return;
        }
        layout.add(slot, ad);
        ad.all().clear();
        if (slot.amounts().resources().amount(ResourceKind.GPUS)
                        + slot.totals().resources().amount(ResourceKind.GPUS)
                > 0) {
            gpus.add(ad, slot.gpuIds());
        }
        // A dynamic slot's ad also has attributes of its job.
        if (described == null || (described.isTrue(AdKey.DYNAMIC_SLOT) && slot.type() != Slot.Type.DYNAMIC)) {
            described = ad;
            published.clear();
            published.putAll(ad.others());
        } else if (slot.type() != Slot.Type.DYNAMIC || described.isTrue(AdKey.DYNAMIC_SLOT)) {
            published.entrySet().retainAll(ad.others().entrySet());
        }
        start = start.isEmpty() ? policy(ad.expression(AdKey.START)) : start;
    }

    /** Empty for a START that admits every job. */
    private static String policy(String start) {
        return start.replaceFirst("^\\(\\) && ", "").replaceFirst("(?i)^\\(*true\\)*$", "");
    }

    /** Its slots, with what of their ads is neither hardware, a tag, an attribute nor its {@link #start}. A tag cannot say false. */
    Map<String, String> describedSlots() {
        Map<String, Attribute> plain = published();
        return layout.finish(
                slots.values(),
                hardware(),
                (key, text) -> key.equalsIgnoreCase(AdKey.START.attribute())
                        ? policy(text).equals(start) || (text.equalsIgnoreCase("false") && isDraining())
                        : plain.containsKey(key)
                                && (!text.equalsIgnoreCase("false") || SlotAttributes.isDetected(key)));
    }

    String name() {
        return name;
    }

    Place place() {
        return place;
    }

    /** False where only its master reports, so that nothing is known of its hardware. */
    boolean hasSlots() {
        return !slots.isEmpty();
    }

    ClassAd ad() {
        return described != null ? described : new ClassAd(place, true);
    }

    /** The plain values that all its slots have, without what its daemons report of themselves and of its resources. */
    Map<String, Attribute> published() {
        Set<String> counted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        counted.addAll(Words.list(ad().text(AdKey.MACHINE_RESOURCES).replace(' ', ',')));
        List<String> abilities = Words.list(ad().text(AdKey.STARTER_ABILITY_LIST));
        Map<String, Attribute> values = new LinkedHashMap<>();
        published.forEach((key, expression) -> {
            if (!counted.contains(key)
                    && !GpuInventory.describesDevice(key)
                    && !Hardware.PROPERTIES.contains(key)
                    && (!abilities.contains(key) || SlotAttributes.isDetected(key))) {
                ClassAd.literal(expression).ifPresent(value -> values.put(key, value));
            }
        });
        return values;
    }

    /** Which jobs it starts, unless it starts all. While it drains, a plain False is only the drain's. */
    Optional<String> start() {
        return Optional.of(start).filter(own -> !own.isEmpty() && !(own.equalsIgnoreCase("false") && isDraining()));
    }

    Hardware hardware() {
        List<String> ids = slots.values().stream()
                .filter(slot -> slot.type() == Slot.Type.STATIC || slot.type() == Slot.Type.PARTITIONABLE)
                .flatMap(slot -> slot.gpuIds().stream())
                .toList();
        return new Hardware(
                (int) Math.max(1, Math.min(Integer.MAX_VALUE, total(ResourceKind.CORES))),
                total(ResourceKind.MEMORY),
                gpus.amounts(ids, total(ResourceKind.GPUS)).stream()
                        .map(some -> ResourceKind.GPUS.devices(some.type(), some.count(), some.memoryMiB()))
                        .toList());
    }

    /** The sum of its daemons' totals. Where a daemon gives none, its slots add up to it. */
    private long total(ResourceKind kind) {
        Map<String, Long> stated = new HashMap<>();
        for (Slot slot : slots.values()) {
            slot.totals().amount(kind).ifPresent(total -> stated.putIfAbsent(slot.startd(), total));
        }
        return stated.values().stream().mapToLong(Long::longValue).sum()
                + ownSlots()
                        .filter(slot -> !stated.containsKey(slot.startd()))
                        .mapToLong(slot -> slot.amounts().resources().amount(kind))
                        .sum();
    }

    private Stream<Slot> ownSlots() {
        return slots.values().stream().filter(slot -> slot.type() != Slot.Type.BACKFILL);
    }

    private Stream<Slot> reporting() {
        return slots.values().stream().filter(Slot::reports);
    }

    Condition condition() {
        if (!hasSlots()) {
            return new Condition(Health.DOWN, "its condor_startd is not running");
        }
        if (reporting().findAny().isEmpty()) {
            boolean isAbsent = slots.values().stream().anyMatch(slot -> slot.state() == Slot.State.ABSENT);
            return new Condition(
                    Health.DOWN,
                    isAbsent ? "absent: it no longer reports to the collector" : "offline: it is powered down");
        }
        if (isDraining()) {
            return drained(ad().text(AdKey.DRAIN_REASON), AdKey.LAST_DRAIN_START_TIME);
        }
        if (!isStopping()) {
            return Condition.UP;
        }
        String reason = ad().text(AdKey.PLACEWRIGHT_DRAIN_REASON);
        return drained(
                ad().isTrue(AdKey.PLACEWRIGHT_RESUMED)
                        ? "it resumes when its jobs have finished"
                        : reason.isEmpty() ? "its condor_startd is shutting down" : reason,
                AdKey.PLACEWRIGHT_DRAIN_TIME);
    }

    private Condition drained(String reason, AdKey since) {
        long time = ad().number(since).orElse(0);
        return new Condition(Health.DRAINED, reason)
                .withOrigin(
                        Optional.empty(),
                        time > 0 && time < 1L << 40 ? Optional.of(Instant.ofEpochSecond(time)) : Optional.empty());
    }

    /** Of a machine with several daemons, all must drain. */
    private boolean isDraining() {
        return reporting().filter(Slot::isDraining).map(Slot::startd).distinct().count() == Math.max(1, daemons());
    }

    private long daemons() {
        return reporting().map(Slot::startd).distinct().count();
    }

    /** A slot also refuses jobs while it changes hands, but never while it is unclaimed or lets a job finish. */
    private boolean isStopping() {
        return !isDraining()
                && reporting().allMatch(Slot::refusesJobs)
                && reporting()
                        .anyMatch(slot -> slot.state() != Slot.State.CLAIMED
                                || slot.work().filter(Machine::canFinish).isPresent());
    }

    private static boolean canFinish(Slot.Work work) {
        return work.retirement() > Retirement.ENOUGH;
    }

    SiteNode listed() {
        Set<SiteNode.State> states = EnumSet.noneOf(SiteNode.State.class);
        String retirement = ad().expression(AdKey.MAX_JOB_RETIREMENT_TIME);
        boolean retiresInDrain = Retirement.growsInDrain(retirement);
        List<Slot.Work> work = reporting().flatMap(slot -> slot.work().stream()).toList();
        Map.of(
                        SiteNode.State.DRAINED,
                        isDraining(),
                        SiteNode.State.SET_DOWN,
                        !hasSlots(),
                        SiteNode.State.UNDESCRIBED,
                        !hasSlots(),
                        SiteNode.State.STOPPING,
                        isStopping(),
                        SiteNode.State.RESUMES_BY_ITSELF,
                        isDraining()
                                ? ad().text(AdKey.DRAIN_REASON).startsWith(Retirement.DEFRAG)
                                : isStopping() && ad().isTrue(AdKey.PLACEWRIGHT_RESUMED),
                        SiteNode.State.RETIRES_IN_DRAIN,
                        retiresInDrain,
                        SiteNode.State.EVICTS_IN_DRAIN,
                        !retiresInDrain && !work.stream().allMatch(Machine::canFinish),
                        SiteNode.State.RUNS_EVICTABLE_JOB,
                        work.stream().anyMatch(job -> job.isNice() || Retirement.alwaysEvicts(retirement)),
                        SiteNode.State.HAS_NAMED_DAEMON,
                        reporting().anyMatch(slot -> !slot.startd().equals(name)),
                        SiteNode.State.HAS_SEVERAL_DAEMONS,
                        daemons() > 1)
                .forEach((state, holds) -> {
                    if (holds) {
                        states.add(state);
                    }
                });
        return new SiteNode(name, states, Optional.empty(), inUse());
    }

    /** All that its unused slots do not offer. That includes idle claims, the owner's slots, and memory that is in no slot. */
    private KnownAmounts inUse() {
        if (reporting().findAny().isEmpty()) {
            return KnownAmounts.all(Resources.NONE);
        }
        if (reporting().anyMatch(slot -> slot.state() == Slot.State.UNKNOWN)) {
            return KnownAmounts.UNKNOWN;
        }
        KnownAmounts free = AdAmounts.sum(ownSlots()
                .filter(slot -> slot.state() == Slot.State.UNUSED)
                .map(Slot::amounts)
                .toList());
        List<String> takenIds = ownSlots()
                .filter(slot -> slot.state() != Slot.State.UNUSED && slot.type() != Slot.Type.PARTITIONABLE)
                .flatMap(slot -> slot.gpuIds().stream())
                .toList();
        KnownAmounts inUse = KnownAmounts.UNKNOWN;
        for (ResourceKind kind : free.kinds()) {
            long taken = Math.max(0, total(kind) - free.resources().amount(kind));
            inUse = kind.equals(ResourceKind.GPUS) ? inUse.with(kind, typed(takenIds, taken)) : inUse.with(kind, taken);
        }
        List<Amount> ofNoJob = ownSlots()
                .filter(slot -> slot.reports()
                        && slot.state() != Slot.State.UNUSED
                        && slot.work().isEmpty())
                .flatMap(slot -> layout.heldBy(slot).stream())
                .toList();
        return new KnownAmounts(inUse.resources().and(ofNoJob), inUse.kinds());
    }

    private List<Amount> typed(List<String> ids, long count) {
        return gpus.amounts(ids, count).stream()
                .map(some -> some.part(some.count()))
                .toList();
    }

    /** The job of each of its slots, with what that slot holds. */
    Stream<SlotJobs.Part> jobs() {
        return reporting()
                .flatMap(slot -> slot.work().stream().map(work -> {
                    long count = slot.amounts().resources().amount(ResourceKind.GPUS);
                    return new SlotJobs.Part(
                            name,
                            work,
                            count == 0
                                    ? slot.amounts()
                                    : slot.amounts().with(ResourceKind.GPUS, typed(slot.gpuIds(), count)),
                            layout.heldBy(slot));
                }));
    }
}
