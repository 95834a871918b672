package org.placewright.model.rules;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    private static final List<String> REPEATS = List.of("HOURLY", "DAILY", "WEEKDAY", "WEEKEND", "WEEKLY");
    private static final long HOUR = 3_600;
    private static final long LAST_DATE = Instant.parse("9999-01-01T00:00:00Z").getEpochSecond();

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

    /** The flag is spelt as Slurm prints it, such as {@code MAINT}. */
    public boolean hasFlag(String flag) {
        return values.list(FLAGS).contains(flag);
    }

    public boolean repeats() {
        return REPEATS.stream().anyMatch(this::hasFlag);
    }

    /** The start of its first turn that is not over at this time. As in Slurm, a day later is the same time on the local clock. */
    public long startOfTurn(long time) {
        if (time < end() || !repeats()) {
            return start();
        }
        if (hasFlag("HOURLY") || time > LAST_DATE) {
            return start() + ((time - end()) / HOUR + 1) * HOUR;
        }
        ZonedDateTime first = Instant.ofEpochSecond(start()).atZone(ZoneId.systemDefault());
        int step = hasFlag("WEEKLY") ? 7 : 1;
        for (long days = (time - end()) / (24 * HOUR * step) * step; ; days += step) {
            ZonedDateTime turn = first.plusDays(days);
            boolean isWeekend = turn.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
            if (turn.toEpochSecond() + end() - start() > time
                    && (step > 1
                            || hasFlag(isWeekend ? "WEEKEND" : "WEEKDAY")
                            || !hasFlag(isWeekend ? "WEEKDAY" : "WEEKEND"))) {
                return turn.toEpochSecond();
            }
        }
    }

    /** Whether a job in it may also use nodes outside it. */
    public boolean allowsAnyNodes() {
        return nodes().isEmpty()
                || Stream.of("ANY_NODES", "LICENSE_ONLY", "FLEX").anyMatch(this::hasFlag);
    }

    /** Whether a job in it must keep off the nodes that it shares with another. */
    public boolean yieldsTo(SiteReservation other) {
        return !hasFlag("MAINT")
                && !(values.has(CORES) && other.values.has(CORES))
                && (!hasFlag("OVERLAP") || other.hasFlag("MAINT"));
    }

    /** False only where it is known that Slurm would refuse the user. Who is in a group is not known. */
    public boolean isOpenTo(String user, SiteRules rules) {
        List<String> accounts = values.list(ACCOUNTS);
        List<Association> own = accounts.isEmpty()
                ? List.of()
                : rules.associations().stream()
                        .filter(one -> one.id().user().equals(user))
                        .toList();
        return user.equals("root")
                || (admits(values.list(USERS), List.of(user))
                        && (own.isEmpty()
                                || own.stream()
                                        .map(rules::accountsAbove)
                                        .anyMatch(above -> admits(accounts, above)
                                                || (!above.contains(Association.ROOT)
                                                        && above.stream()
                                                                .noneMatch(name -> accounts.contains("-" + name))))));
    }

    private static boolean admits(List<String> listed, List<String> names) {
        return names.stream().noneMatch(name -> listed.contains("-" + name))
                && (listed.stream().allMatch(one -> one.startsWith("-"))
                        || names.stream().anyMatch(listed::contains));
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
