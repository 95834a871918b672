package org.placewright.model.rules;

import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A reservation of the real scheduler, as it lists it. One that repeats has the times of its next turn. */
public record SiteReservation(String name, RuleValues values) {
    public static final RuleKey<Long> START_TIME = new RuleKey<>("StartTime", RuleType.INSTANT);
    public static final RuleKey<Long> END_TIME = new RuleKey<>("EndTime", RuleType.INSTANT);
    public static final RuleKey<List<String>> NODES = new RuleKey<>("Nodes", RuleType.HOSTS);

    /** It has a value only where the reservation holds a part of its nodes. */
    public static final RuleKey<NodeCores> CORES = new RuleKey<>("Cores", RuleType.NODE_CORES);

    /** What it holds beside cores and licences, such as GPUs. */
    public static final RuleKey<Tres> TRES = new RuleKey<>("TRES", RuleType.TRES);

    public static final RuleKey<String> PARTITION_NAME = new RuleKey<>("PartitionName", RuleType.TEXT);
    public static final RuleKey<String> FEATURES = new RuleKey<>("Features", RuleType.TEXT);
    public static final RuleKey<Tres> LICENSES =
            new RuleKey<>("Licenses", RuleType.TRES.mapped(SiteReservation::withCounts));

    /** A name that begins with a minus sign is kept out, and lets in all the others. Likewise the next four. */
    public static final RuleKey<List<String>> USERS = new RuleKey<>("Users", RuleType.NAMES);

    public static final RuleKey<List<String>> GROUPS = new RuleKey<>("Groups", RuleType.NAMES);
    public static final RuleKey<List<String>> ACCOUNTS = new RuleKey<>("Accounts", RuleType.NAMES);
    public static final RuleKey<List<String>> QOS = new RuleKey<>("QOS", RuleType.NAMES);
    public static final RuleKey<List<String>> ALLOWED_PARTITIONS = new RuleKey<>("AllowedPartitions", RuleType.NAMES);
    public static final RuleKey<List<String>> FLAGS = new RuleKey<>("Flags", RuleType.FLAGS);
    public static final RuleKey<Long> MAX_START_DELAY = new RuleKey<>("MaxStartDelay", RuleType.TIME, "0");

    static final List<RuleKey<?>> KEYS = List.of(
            START_TIME,
            END_TIME,
            NODES,
            CORES,
            TRES,
            PARTITION_NAME,
            FEATURES,
            LICENSES,
            USERS,
            GROUPS,
            ACCOUNTS,
            QOS,
            ALLOWED_PARTITIONS,
            FLAGS,
            MAX_START_DELAY);

    public SiteReservation {
        if (!values.has(START_TIME) || !values.has(END_TIME)) {
            throw new Refusal("reservation " + Words.quote(name) + " needs a StartTime and an EndTime");
        }
    }

    public long start() {
        return values.get(START_TIME).orElseThrow();
    }

    public long end() {
        return values.get(END_TIME).orElseThrow();
    }

    public List<String> nodes() {
        return values.list(NODES);
    }

    /** @param flag as {@code MAINT} */
    public boolean hasFlag(String flag) {
        return values.list(FLAGS).contains(flag);
    }

    /** Slurm writes licences as {@code solver:2,mesher}. */
    private static String withCounts(String licences) {
        return licences.equalsIgnoreCase("(null)")
                ? ""
                : RuleType.split(licences).stream()
                        .map(one -> one.contains("=")
                                ? one
                                : one.matches(".*[:*]\\d+") ? one.replaceFirst("[:*](\\d+)$", "=$1") : one + "=1")
                        .collect(Collectors.joining(","));
    }
}
