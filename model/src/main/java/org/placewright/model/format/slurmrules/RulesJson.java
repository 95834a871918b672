package org.placewright.model.format.slurmrules;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.RuleType;
import org.placewright.model.text.Words;

/** The JSON of sacctmgr, sshare, scontrol and slurmrestd, as the rows that their text would give. */
final class RulesJson {
    private static final Pattern SIGNATURE = Pattern.compile(
            "\"(?:qos|associations|reservations|licenses)\"\\s*:\\s*\\[\\s*[{\\]]|\"shares\"\\s*:\\s*\\{\\s*\"(?:total_)?shares\"");
    private static final Pattern OTHER_LISTING = Pattern.compile("\"(?:nodes|partitions|sinfo|jobs)\"\\s*:\\s*\\[");

    /** Each line has a column and its path. */
    private static final Map<String, String> QOS = paths("""
            Name name
            Priority priority
            Flags flags
            Preempt preempt.list
            PreemptMode preempt.mode
            PreemptExemptTime preempt.exempt_time
            GraceTime limits.grace_time
            UsageFactor usage_factor
            UsageThreshold usage_threshold
            LimitFactor limits.factor
            GrpJobs limits.max.active_jobs.count
            GrpJobsAccrue limits.max.active_jobs.accruing
            GrpSubmitJobs limits.max.jobs.count
            GrpTRES limits.max.tres.total
            GrpTRESMins limits.max.tres.minutes.total
            GrpTRESRunMins limits.max.tres.minutes.per.qos
            GrpWall limits.max.wall_clock.per.qos
            MaxWall limits.max.wall_clock.per.job
            MaxTRESPerJob limits.max.tres.per.job
            MaxTRESPerNode limits.max.tres.per.node
            MaxTRESMinsPerJob limits.max.tres.minutes.per.job
            MaxJobsPerUser limits.max.jobs.active_jobs.per.user
            MaxJobsAccruePerUser limits.max.accruing.per.user
            MaxSubmitJobsPerUser limits.max.jobs.per.user
            MaxTRESPerUser limits.max.tres.per.user
            MaxTRESRunMinsPerUser limits.max.tres.minutes.per.user
            MaxJobsPerAccount limits.max.jobs.active_jobs.per.account
            MaxJobsAccruePerAccount limits.max.accruing.per.account
            MaxSubmitJobsPerAccount limits.max.jobs.per.account
            MaxTRESPerAccount limits.max.tres.per.account
            MaxTRESRunMinsPerAccount limits.max.tres.minutes.per.account
            MinTRESPerJob limits.min.tres.per.job
            MinPrioThreshold limits.min.priority_threshold""");

    private static final Map<String, String> ASSOCIATION = paths("""
            Cluster cluster
            Account account
            User user
            Partition partition
            Parent parent_account
            Default is_default
            Fairshare shares_raw
            Priority priority
            QOS qos
            DefaultQOS default.qos
            GrpJobs max.jobs.per.count
            GrpJobsAccrue max.jobs.per.accruing
            GrpSubmitJobs max.jobs.per.submitted
            GrpTRES max.tres.total
            GrpTRESMins max.tres.group.minutes
            GrpTRESRunMins max.tres.group.active
            GrpWall max.per.account.wall_clock
            MaxJobs max.jobs.active
            MaxJobsAccrue max.jobs.accruing
            MaxSubmitJobs max.jobs.total
            MaxWall max.jobs.per.wall_clock
            MaxTRESPerJob max.tres.per.job
            MaxTRESPerNode max.tres.per.node
            MaxTRESMinsPerJob max.tres.minutes.per.job
            MaxTRESRunMins max.tres.minutes.total
            MinPrioThreshold min.priority_threshold""");

    private static final Map<String, String> SHARE = paths("""
            Cluster cluster
            Partition partition
            Fairshare shares
            RawUsage usage""");

    private static final Map<String, String> RESERVATION = paths("""
            ReservationName name
            StartTime start_time
            EndTime end_time
            Nodes node_list
            TRES tres
            PartitionName partition
            Features features
            Licenses licenses
            Users users
            Groups groups
            Accounts accounts
            QOS qos
            AllowedPartitions allowed_partitions
            Flags flags
            MaxStartDelay max_start_delay""");

    private static final Map<String, String> LICENCE = Stream.of(
                    "LicenseName", "Total", "Used", "Remote", "Reserved", "LastConsumed", "LastDeficit", "Nodes")
            .collect(Collectors.toMap(Row::column, key -> key));

    /** The flags of a QOS whose names in JSON are not those of sacctmgr in capitals. */
    private static final Map<String, String> QOS_FLAGS = Map.of(
            "PARTITION_MINIMUM_NODE", "PartitionMinNodes",
            "PARTITION_MAXIMUM_NODE", "PartitionMaxNodes",
            "REQUIRED_RESERVATION", "RequiresReservation",
            "DENY_LIMIT", "DenyOnLimit",
            "OVERRIDE_PARTITION_QOS", "OverPartQOS",
            "PARTITION_QOS", "PartitionQOS");

    private RulesJson() {}

    static Optional<String> recognise(SourceFile file) {
        return Optional.of("Slurm's rules as JSON").filter(kind -> file.shows(SIGNATURE) && !file.shows(OTHER_LISTING));
    }

    static void read(SourceFile file, Listings listings) {
        Doc.Fields root = DocReader.read(file, (key, earlier, later) -> later).asFields();
        Place place = file.place(0);
        root.items("errors").stream().findFirst().ifPresent(error -> {
            throw error.place().error("Slurm reported an error instead of an answer");
        });
        root.get("last_update")
                .map(RulesJson::text)
                .filter(time -> time.matches("\\d{1,11}"))
                .ifPresent(time -> listings.time().mentions(Long.parseLong(time)));
        root.get("qos")
                .ifPresent(all ->
                        listings.addQos(place, rows(all, QOS, RulesJson::completeQos), Listings.QOS.coveredByAll()));
        root.get("associations")
                .ifPresent(all -> listings.addAccounts(
                        rows(all, ASSOCIATION, (object, cells) -> {}),
                        Listings.Extent.UNKNOWN,
                        Listings.ASSOCIATIONS.coveredByAll()));
        root.at("shares.shares")
                .ifPresent(all -> listings.addAccounts(
                        rows(all, SHARE, RulesJson::completeShare),
                        Listings.Extent.SOME,
                        Listings.ASSOCIATIONS.covered(List.of("fairshare", "parent"))));
        root.get("reservations")
                .ifPresent(all -> listings.addReservations(
                        place, rows(all, RESERVATION, RulesJson::completeReservation), Listings.Extent.ALL));
        root.get("licenses").ifPresent(all -> listings.addLicences(place, rows(all, LICENCE, (object, cells) -> {})));
    }

    private static void completeQos(Doc.Fields qos, Map<String, String> cells) {
        cells.computeIfPresent(
                "flags",
                (key, flags) -> Words.list(flags).stream()
                        .filter(flag -> !flag.equals("NOT_SET"))
                        .map(flag -> QOS_FLAGS.getOrDefault(
                                flag,
                                Stream.of(flag.toLowerCase(Locale.ROOT).split("_", -1))
                                        .map(Words::capitalised)
                                        .collect(Collectors.joining())))
                        .collect(Collectors.joining(",")));
        cells.computeIfPresent("preemptmode", (key, mode) -> mode.equals("DISABLED") ? "" : mode);
        cells.computeIfPresent("preemptexempttime", (key, seconds) -> Row.fromSeconds(seconds));
    }

    private static void completeShare(Doc.Fields share, Map<String, String> cells) {
        boolean isUser = share.get("type").map(RulesJson::text).orElse("").equals("USER");
        cells.putAll(
                isUser
                        ? Map.of("account", share.text("parent"), "user", share.text("name"))
                        : Map.of("account", share.text("name"), "user", "", "parent", share.text("parent")));
        share.at("tres.usage")
                .ifPresent(all -> cells.put(
                        "grptresraw",
                        all.asList().stream()
                                .map(Doc::asFields)
                                .map(one -> one.text("name") + "="
                                        + one.require("value")
                                                .as(seconds -> RuleType.DECIMAL
                                                                .parse(seconds)
                                                                .orElse(BigDecimal.ZERO)
                                                                .longValue()
                                                        / 60))
                                .collect(Collectors.joining(","))));
    }

    private static void completeReservation(Doc.Fields reservation, Map<String, String> cells) {
        cells.put(
                "cores",
                reservation.items("core_specializations").stream()
                        .map(Doc::asFields)
                        .map(node ->
                                node.text("node") + "=" + node.require("core").as(ScontrolRules::coreCount))
                        .collect(Collectors.joining(" ")));
        cells.computeIfPresent("maxstartdelay", (key, seconds) -> Row.fromSeconds(seconds));
        reservation
                .at("purge_completed.time")
                .map(RulesJson::text)
                .flatMap(seconds -> reservation.place().locate(() -> RuleType.SECONDS.parse(seconds)))
                .ifPresent(time -> cells.computeIfPresent(
                        "flags",
                        (key, flags) -> flags.replaceFirst("\\bPURGE_COMP\\b", "$0=" + RuleType.SECONDS.format(time))));
    }

    private static List<Row> rows(
            Doc list, Map<String, String> paths, BiConsumer<Doc.Fields, Map<String, String>> complete) {
        return list.asList().stream()
                .map(Doc::asFields)
                .map(object -> {
                    Map<String, String> cells = new HashMap<>();
                    paths.forEach((column, path) -> cells.put(
                            column, object.at(path).map(RulesJson::text).orElse("")));
                    object.place().check(() -> complete.accept(object, cells));
                    return new Row(object.place(), cells);
                })
                .toList();
    }

    /** A number may be plain or {@code {set, infinite, number}}, and an amount is {@code {type, name, count}}. */
    private static String text(Doc value) {
        if (value instanceof Doc.Items list) {
            return list.items().stream().map(RulesJson::text).collect(Collectors.joining(","));
        }
        if (!(value instanceof Doc.Fields fields)) {
            return value.text();
        }
        if (fields.get("type").isPresent()) {
            return fields.text("type") + (fields.text("name").isEmpty() ? "" : "/" + fields.text("name")) + "="
                    + fields.text("count");
        }
        return fields.text("set").equals("true") && !fields.text("infinite").equals("true")
                ? fields.text("number")
                : "";
    }

    private static Map<String, String> paths(String lines) {
        return lines.lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(pair -> Row.column(pair[0]), pair -> pair[1]));
    }
}
