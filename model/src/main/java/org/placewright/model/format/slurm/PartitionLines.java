package org.placewright.model.format.slurm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Kept;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Profile;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Scheduling;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.Draft;

/** The PartitionName and NodeSet lines of slurm.conf. */
final class PartitionLines {
    static final Set<String> MODELLED = Set.of(
            "partitionname",
            "nodes",
            "default",
            "state",
            "maxtime",
            "defaulttime",
            "maxnodes",
            "priority",
            "prioritytier");

    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,8})(?::(\\d{1,4}))?(?::(\\d{1,4}))?");

    private enum State {
        UP,
        DOWN,
        DRAIN,
        INACTIVE
    }

    private final Draft draft;
    private final Map<String, ConfLine> partitions = new LinkedHashMap<>();
    private final Map<String, ConfLine> nodeSets = new LinkedHashMap<>();
    private ConfLine defaults = new ConfLine(Doc.NOWHERE, List.of());

    PartitionLines(Draft draft) {
        this.draft = draft;
    }

    void startFile() {
        defaults = new ConfLine(Doc.NOWHERE, List.of());
    }

    void addNodeSet(ConfLine line) {
        nodeSets.put(line.subject(), line);
    }

    void add(ConfLine written) {
        ConfLine own = withoutOldPriority(written);
        // Parsed here too, so that a bad value in a DEFAULT line is reported at that line.
        queue(own, Members.NONE);
        if (own.subject().equalsIgnoreCase("DEFAULT")) {
            defaults = own.over(defaults);
        } else if (partitions.put(own.subject(), own.over(defaults)) != null) {
            draft.warn(
                    own.place(),
                    "partition " + Words.quote(own.subject())
                            + " is defined again, which Slurm refuses; this definition counts");
        }
    }

    void finish(NodeLines nodes) {
        String earlierDefault = "";
        for (ConfLine line : partitions.values()) {
            boolean all = line.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent();
            Queue queue = queue(
                    line,
                    all
                            ? Members.ALL
                            : new Members.Listed(line.hosts("Nodes").stream()
                                    .flatMap(name -> resolve(name, nodes))
                                    .toList()));
            if (queue.is(Queue.Flag.DEFAULT)) {
                if (!earlierDefault.isEmpty()) {
                    draft.warn(
                            line.place(),
                            "partition " + Words.quote(earlierDefault)
                                    + " is also Default=YES; as in Slurm, the last one counts");
                }
                earlierDefault = queue.name();
            }
            draft.addQueue(queue);
        }
        Map<String, String> kept = new HashMap<>();
        nodeSets.forEach((name, line) -> kept.put(
                name,
                line.pairs().stream()
                        .skip(1)
                        .map(pair -> ConfLine.setting(pair.key(), pair.value()))
                        .collect(Collectors.joining(" "))));
        if (!kept.isEmpty()) {
            draft.changeProfile(old -> new Profile(
                    old.name(),
                    old.description(),
                    old.scheduling(),
                    old.kept().with(Kept.Dialect.SLURM_NODESETS, kept)));
        }
    }

    /** The old Priority= sets both the tier and the factor, and so overrides either from a DEFAULT line. */
    private static ConfLine withoutOldPriority(ConfLine line) {
        List<ConfLine.Pair> both = line.count("Priority", 0, 65_535).stream()
                .flatMap(value -> Stream.of("Priority", "PriorityTier", "PriorityJobFactor")
                        .map(key -> new ConfLine.Pair(key, value.toString())))
                .toList();
        return line.over(new ConfLine(line.place(), both));
    }

    private Stream<String> resolve(String name, NodeLines nodes) {
        ConfLine set = nodeSets.get(name);
        if (set == null) {
            return Stream.of(name);
        }
        List<String> listed = set.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent()
                ? List.copyOf(nodes.specs().keySet())
                : set.hosts("Nodes");
        return Stream.concat(listed.stream(), set.get("Feature").map(nodes::withFeature).orElse(List.of()).stream());
    }

    private static Queue queue(ConfLine line, Members members) {
        State state =
                line.get("State", word -> Words.constant(State.class, word)).orElse(State.UP);
        Map<String, String> kept = line.except(MODELLED);
        boolean exclusive = false;
        for (String key : List.of("OverSubscribe", "Shared")) {
            if (line.get(key).filter("EXCLUSIVE"::equalsIgnoreCase).isPresent()) {
                exclusive = true;
                kept.remove(key);
            }
        }

        OptionalInt maxNodes = line
                .get("MaxNodes")
                .filter(value -> !isUnlimited(value))
                .flatMap(value -> line.get("MaxNodes", PartitionLines::nodeCount))
                .stream()
                .mapToInt(Integer::intValue)
                .findFirst();
        return line.place()
                .locate(() -> Queue.of(line.subject(), members))
                .with(
                        Queue.Flag.DEFAULT,
                        line.get("Default")
                                .filter(value -> value.matches("(?i)yes|true|up|1"))
                                .isPresent())
                .with(Queue.Flag.ENABLED, state == State.UP || state == State.DOWN)
                .with(Queue.Flag.STARTED, state == State.UP || state == State.DRAIN)
                .withPriority(line.count("PriorityTier", 0, 65_535)
                        .map(tier -> Math.min(tier, Queue.MAX_PRIORITY))
                        .orElse(Queue.NORMAL_PRIORITY))
                .withLimits(new Limits(time(line, "MaxTime"), time(line, "DefaultTime"), maxNodes, OptionalInt.empty()))
                .withScheduling(new Scheduling(Optional.empty(), Optional.empty(), exclusive))
                .withKept(Kept.NOTHING.with(Kept.Dialect.SLURM, kept));
    }

    private static int nodeCount(String text) {
        return text.matches("(?i)[0-9]{1,6}k")
                ? 1024 * Integer.parseInt(text.substring(0, text.length() - 1))
                : Words.integer(text, 0, Integer.MAX_VALUE);
    }

    private static boolean isUnlimited(String value) {
        return value.matches("(?i)infinite|unlimited|none|-1");
    }

    private static OptionalLong time(ConfLine line, String key) {
        return line.get(key, PartitionLines::seconds).orElse(OptionalLong.empty());
    }

    /** Slurm's times: minutes, minutes:seconds, hours:minutes:seconds, or days-hours[:minutes[:seconds]]. */
    private static OptionalLong seconds(String text) {
        if (isUnlimited(text)) {
            return OptionalLong.empty();
        }
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new Refusal(Words.quote(text) + " is not a time such as 60, 12:00:00, 2-00:00:00 or UNLIMITED");
        }
        long[] part = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> time.group(group) == null ? 0 : Long.parseLong(time.group(group)))
                .toArray();
        boolean startsWithHours = time.group(1) != null || time.group(4) != null;
        return OptionalLong.of(
                startsWithHours ? part[0] * 86_400 + part[1] * 3_600 + part[2] * 60 + part[3] : part[1] * 60 + part[2]);
    }
}
