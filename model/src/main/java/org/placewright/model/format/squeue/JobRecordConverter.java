package org.placewright.model.format.squeue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Share;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Turns the records of one listing into jobs. Like jobs, of which a large site has thousands, are worked out once and share their parts. */
final class JobRecordConverter {
    private static final Pattern DEPENDENCY =
            Pattern.compile("(after(?:any|ok|notok|corr)?):([\\d_*]+)(?:\\(\\w+\\))?|singleton(?:\\(\\w+\\))?");
    private static final Pattern PREEMPTED = Pattern.compile("PR|PREEMPTED(,.*)?");
    private static final Pattern LICENSE = Pattern.compile("([^:*|]+)(?:[:*](\\d{1,9}))?");

    private final long now;
    private final InputSizeGuard guard;
    private final Map<List<@Nullable String>, JobSize> sizes = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, PendingReason> reasons = new HashMap<>();
    private final Map<String, Long> limits = new HashMap<>();

    /** A table that gives only how long a job has run counts back from now. */
    JobRecordConverter(long now, InputSizeGuard guard) {
        this.now = now;
        this.guard = guard;
    }

    Job convert(JobRecord record) {
        String last = record.text(JobField.NODES_OR_REASON);
        String code = last.startsWith("(")
                ? last.substring(1, last.length() - (last.endsWith(")") ? 1 : 0))
                : record.text(JobField.REASON);
        // Slurm gives no reason for a job that it has ended for another's sake. Only the state tells.
        PendingReason reason = reasons.computeIfAbsent(
                PREEMPTED.matcher(record.text(JobField.STATE)).matches() ? "PREEMPTED" : code, PendingReason::of);
        OptionalLong priority = number(record.text(JobField.PRIORITY));
        JobState state = state(record.text(JobField.STATE), reason.isHold() || priority.orElse(1) == 0);
        List<@Nullable String> sizeKey = new ArrayList<>(JobSize.FIELDS.size());
        JobSize.FIELDS.forEach(field -> sizeKey.add(record.has(field) ? record.text(field) : null));
        JobSize size = sizes.computeIfAbsent(sizeKey, any -> JobSize.of(record));

        long submitted = instant(record, JobField.SUBMIT_TIME);
        long start = instant(record, JobField.START_TIME);
        List<JobOption> options = options(record, size, state);
        if (state.isWaiting()) {
            addWaits(record, reason, submitted, options);
        }
        List<Share> shares = state.isWaiting()
                ? List.of()
                : shares(
                        record,
                        last.isEmpty() || last.startsWith("(") ? record.text(JobField.NODE_LIST) : last,
                        size.totals());
        return ListedJobs.of(
                new SiteFacts(
                        Names.checked("job", record.text(JobField.ID)),
                        priority,
                        reason.code(),
                        record.text(JobField.DEPENDENCY),
                        state == JobState.QUEUED && start > 0 ? OptionalLong.of(start) : OptionalLong.empty(),
                        withHeldGpus(size.totals(), shares)),
                size.request()
                        .named(shared(record, JobField.NAME), shared(record, JobField.USER))
                        .withOptions(options),
                state,
                reason.words(),
                new JobTimes(
                        submitted,
                        state.isWaiting()
                                ? 0
                                : start > 0 || record.text(JobField.TIME_USED).isEmpty()
                                        ? start
                                        : now
                                                - SlurmTime.seconds(record.text(JobField.TIME_USED))
                                                        .orElse(0),
                        state.isFinished() ? instant(record, JobField.END_TIME) : 0,
                        limits.computeIfAbsent(
                                record.text(JobField.TIME_LIMIT),
                                limit -> limit.matches("[\\d:-]+")
                                        ? SlurmTime.seconds(limit).orElse(0)
                                        : 0)),
                shares);
    }

    private List<JobOption> options(JobRecord record, JobSize size, JobState state) {
        List<JobOption> options = new ArrayList<>(size.request().options());
        String required = record.text(JobField.REQUIRED_NODES);
        String excluded = record.text(JobField.EXCLUDED_NODES);
        if (state.isWaiting() && !(required + excluded).isEmpty()) {
            List<String> words = new ArrayList<>(size.request()
                    .option(JobOption.Unparsed.class)
                    .orElseThrow()
                    .words());
            Stream.of("--nodelist=" + required, "--exclude=" + excluded)
                    .filter(word -> !word.endsWith("=") && !word.contains("/"))
                    .forEach(words::add);
            options.set(0, new JobOption.Unparsed(Submission.Syntax.SLURM, words));
        }
        if (!record.text(JobField.ACCOUNT).isEmpty()) {
            options.add(new JobOption.Account(shared(record, JobField.ACCOUNT)));
        }
        if (!record.text(JobField.QOS).isEmpty()) {
            options.add(new JobOption.Qos(shared(record, JobField.QOS)));
        }
        if (!record.text(JobField.RESERVATION).isEmpty()) {
            options.add(new JobOption.InReservation(shared(record, JobField.RESERVATION)));
        }
        if (!record.text(JobField.LICENSES).isEmpty()) {
            options.add(new JobOption.Licenses(Stream.of(
                            record.text(JobField.LICENSES).split("[,;|]", -1))
                    .map(LICENSE::matcher)
                    .filter(Matcher::matches)
                    .collect(Collectors.toMap(
                            one -> one.group(1),
                            one -> one.group(2) == null ? 1 : Integer.parseInt(one.group(2)),
                            Math::max,
                            TreeMap::new))));
        }
        return options;
    }

    /** Adds what keeps it from starting. It is held back if the listing names a cause, but not enough to tell when that ends. */
    private void addWaits(JobRecord record, PendingReason reason, long submitted, List<JobOption> options) {
        boolean isHeldBack = reason.cause() == PendingReason.Cause.NOT_MODELLED;
        long eligible = instant(record, JobField.ELIGIBLE_TIME);
        boolean waitsToBegin = reason.cause() == PendingReason.Cause.BEGIN_TIME;
        long begin = waitsToBegin && eligible == 0 ? instant(record, JobField.START_TIME) : eligible;
        if (begin > submitted && (waitsToBegin || begin > now)) {
            options.add(new JobOption.Delay(begin - submitted));
        } else {
            isHeldBack |= waitsToBegin;
        }
        String dependency = record.text(JobField.DEPENDENCY);
        Optional<JobOption> dependencies = dependency.isEmpty() ? Optional.empty() : dependencies(dependency);
        dependencies.ifPresent(options::add);
        if (isHeldBack
                || (dependencies.isEmpty()
                        && (!dependency.isEmpty() || reason.cause() == PendingReason.Cause.DEPENDENCY))) {
            options.add(new JobOption.HeldBack());
        }
    }

    /** Empty if one of them is of a kind that the engine lacks, or has a delay. */
    private static Optional<JobOption> dependencies(String list) {
        List<JobOption.ListedDependencies.Target> targets = new ArrayList<>();
        for (String item : list.split("[,?]", -1)) {
            Matcher one = DEPENDENCY.matcher(item);
            if (!one.matches()) {
                return Optional.empty();
            }
            targets.add(
                    one.group(1) == null
                            ? new JobOption.ListedDependencies.Target(Dependency.Kind.SINGLETON, "")
                            : new JobOption.ListedDependencies.Target(
                                    Words.constant(Dependency.Kind.class, one.group(1)), one.group(2)));
        }
        return Optional.of(new JobOption.ListedDependencies(targets, list.contains("?")));
    }

    /** The details count where they are of the job's own nodes and add up to its totals. */
    private List<Share> shares(JobRecord record, String nodeList, KnownAmounts totals) {
        if (nodeList.indexOf('[') >= 0) {
            guard.nodes(record.place, HostList.parse(nodeList));
        }
        List<String> nodes = hosts(nodeList);
        List<Share> details = record.shares;
        if (details.size() != nodes.size()
                || !details.stream()
                        .map(Share::node)
                        .collect(Collectors.toSet())
                        .containsAll(nodes)) {
            return nodes.stream().map(node -> new Share(node, Resources.NONE)).toList();
        }
        for (ResourceKind kind : ResourceKind.DECLARED) {
            long sum = details.stream()
                    .mapToLong(share -> share.held().amount(kind))
                    .sum();
            long total = totals.resources().amount(kind);
            // An exclusive job has all the devices of its nodes, whatever it asked for.
            if (totals.knows(kind) && sum != total && !(kind.hasTypes() && sum > total)) {
                details = details.stream()
                        .map(share -> new Share(share.node(), share.held().with(kind, List.of())))
                        .toList();
            }
        }
        return details;
    }

    private static KnownAmounts withHeldGpus(KnownAmounts totals, List<Share> shares) {
        if (shares.stream().allMatch(share -> share.held().amount(ResourceKind.GPUS) == 0)) {
            return totals;
        }
        Map<String, Long> byType = shares.stream()
                .flatMap(share -> share.held().amounts(ResourceKind.GPUS).stream())
                .collect(
                        Collectors.groupingBy(Amount::type, LinkedHashMap::new, Collectors.summingLong(Amount::count)));
        return totals.with(
                ResourceKind.GPUS,
                byType.entrySet().stream()
                        .map(type -> new Amount(ResourceKind.GPUS, type.getKey(), type.getValue(), 0))
                        .toList());
    }

    /** Most jobs have one node, which needs no parser. */
    static List<String> hosts(String list) {
        return list.isEmpty() || list.indexOf('[') >= 0 || list.indexOf(',') >= 0
                ? HostList.expand(list)
                : List.of(list);
    }

    private String shared(JobRecord record, JobField field) {
        return texts.computeIfAbsent(record.text(field), text -> text);
    }

    /** 0 if it is not given. */
    private static long instant(JobRecord record, JobField field) {
        String text = record.text(field);
        return text.isEmpty()
                ? 0
                : number(text).orElseGet(() -> SlurmValues.instant(text).orElse(0));
    }

    /** Empty for anything but a whole number, such as the fraction that {@code %p} prints for a priority. */
    private static OptionalLong number(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return OptionalLong.empty();
            }
        }
        return text.isEmpty() || text.length() > 11 ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
    }

    /** The JSON lists flags after the state. A table cuts a long state short. */
    private static JobState state(String shown, boolean isHeld) {
        return switch (shown.split(",", -1)[0]) {
            case "PD", "PENDING", "RQ", "RF", "REQUEUED", "REQUEUE_FED" -> isHeld ? JobState.HELD : JobState.QUEUED;
            case "RH", "RD", "SE", "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT" -> JobState.HELD;
            case "S", "SUSPENDED", "SUSPENDE" -> JobState.SUSPENDED;
            case "CD", "COMPLETED", "COMPLETE" -> JobState.COMPLETED;
            case "CA", "CANCELLED", "CANCELLE", "RV", "REVOKED" -> JobState.CANCELLED;
            case "TO", "TIMEOUT", "DL", "DEADLINE" -> JobState.TIMEOUT;
            case "F",
                    "FAILED",
                    "NF",
                    "NODE_FAIL",
                    "NODE_FAI",
                    "BF",
                    "BOOT_FAIL",
                    "OOM",
                    "OUT_OF_MEMORY",
                    "OUT_OF_M",
                    "PR",
                    "PREEMPTED" -> JobState.FAILED;
            default -> JobState.RUNNING;
        };
    }
}
