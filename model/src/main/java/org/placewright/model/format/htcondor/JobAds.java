package org.placewright.model.format.htcondor;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AttributeSource;
import org.placewright.model.classad.Expression;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Share;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.condor.SlotShape;
import org.placewright.model.scheduler.condor.Universe;
import org.placewright.model.text.Words;

/** Makes jobs of the ads that condor_q prints. */
final class JobAds {
    /** What a waiting job's ad is cut down to, beside its requests, what these refer to, and what the slots ask for. */
    static final List<String> MATCHED = List.of(
            "Requirements",
            "Rank",
            "RequestDisk",
            "JobUniverse",
            "Owner",
            "ShouldTransferFiles",
            "WantDocker",
            "WantContainer",
            "WantParallelSchedulingGroups",
            "PreferParallelSchedulingGroup");
    /** condor_submit puts a user's requirements before its own, of which this is the first. */
    private static final String USUAL_REQUIREMENTS = "(TARGET.Arch";

    private static final Pattern GPU_TYPE = Pattern.compile("(?i)\\(?DeviceName\\s*(?:==|=\\?=)\\s*\"([^\"]+)\"\\)?");
    private static final int MOST_SLOTS = 1_000_000;

    private final AdAmounts amounts = new AdAmounts();
    private final Map<List<Object>, Request> requests = new HashMap<>();

    private final Collection<String> policyNames;

    JobAds(Collection<String> policyNames) {
        this.policyNames = policyNames;
    }

    Job job(ClassAd ad) {
        for (AdKey key : List.of(AdKey.CLUSTER_ID, AdKey.PROC_ID, AdKey.JOB_STATUS, AdKey.Q_DATE)) {
            if (ad.number(key).isEmpty()) {
                throw ad.place().error("this job has no " + key.attribute() + "; the output seems to be cut short");
            }
        }
        JobState state = switch ((int) ad.number(AdKey.JOB_STATUS).getAsLong()) {
            case 1 -> JobState.QUEUED;
            case 3 -> JobState.CANCELLED;
            case 4 -> JobState.COMPLETED;
            case 5 -> JobState.HELD;
            case 7 -> JobState.SUSPENDED;
            default -> JobState.RUNNING;
        };
        boolean takesSlots =
                Universe.of(ad.number(AdKey.JOB_UNIVERSE).orElse(0)).takesSlots();
        List<String> slots = state.isWaiting() || !takesSlots ? List.of() : slots(ad);
        int count = slots.isEmpty()
                ? (int) Math.max(
                        1, Math.min(MOST_SLOTS, ad.number(AdKey.MIN_HOSTS).orElse(1)))
                : slots.size();
        KnownAmounts each =
                !takesSlots ? KnownAmounts.all(Resources.NONE) : state.isWaiting() ? requested(ad) : provisioned(ad);
        Map<String, Resources> held = new LinkedHashMap<>();
        slots.forEach(slot -> held.merge(slot.substring(slot.lastIndexOf('@') + 1), each.resources(), Resources::plus));
        String reason = state.isWaiting()
                ? ad.text(state == JobState.HELD ? AdKey.HOLD_REASON : AdKey.LAST_REJ_MATCH_REASON)
                        .strip()
                : "";
        long submitted = time(ad, AdKey.Q_DATE);
        Optional<Ad> toMatch = state.isWaiting() && takesSlots ? toMatch(ad) : Optional.empty();
        Request request = request(ad, count, toMatch);
        if (state.isWaiting() && time(ad, AdKey.DEFERRAL_TIME) > submitted) {
            request = request.with(new JobOption.Delay(time(ad, AdKey.DEFERRAL_TIME) - submitted));
        }
        if (state.isWaiting()
                && (!takesSlots || waitsAtALimit(ad, reason) || (toMatch.isEmpty() && needsItsAd(ad, each, reason)))) {
            request = request.with(new JobOption.HeldBack());
        }
        return ListedJobs.of(
                SiteFacts.of(Schedds.qualified(
                                ad.expression(AdKey.CLUSTER_ID) + "." + ad.expression(AdKey.PROC_ID), ad))
                        .withPriority(ad.number(AdKey.JOB_PRIO))
                        .withReason(reason)
                        .withTotals(
                                count == 1
                                        ? each
                                        : new KnownAmounts(each.resources().times(count), each.kinds())),
                request,
                state,
                reason,
                new JobTimes(
                        submitted,
                        state.isWaiting() ? 0 : time(ad, AdKey.JOB_CURRENT_START_DATE),
                        time(ad, AdKey.COMPLETION_DATE),
                        time(ad, AdKey.ALLOWED_EXECUTE_DURATION)),
                held.entrySet().stream()
                        .map(node -> new Share(node.getKey(), node.getValue()))
                        .toList());
    }

    /** The slots of a parallel job may share a machine. */
    static Request request(int slots, Resources each, String account) {
        Request request = Request.of(Chunk.of(
                slots,
                slots == 1 ? Chunk.Unit.NODE : Chunk.Unit.TASK,
                each.cores() > 0 ? each : each.plus(Resources.ONE_CORE)));
        return account.isEmpty() ? request : request.with(new JobOption.Account(account));
    }

    /** An AccountingGroup is the group, a dot and the user; one without a dot is only a name for the user's share. */
    static String group(String accountingGroup, String user) {
        return accountingGroup.endsWith("." + user)
                ? accountingGroup.substring(0, accountingGroup.length() - user.length() - 1)
                : accountingGroup;
    }

    /** Jobs that ask for the same share one request. */
    private Request request(ClassAd ad, int slots, Optional<Ad> toMatch) {
        String command = ad.text(AdKey.CMD);
        String name = ad.has(AdKey.JOB_BATCH_NAME)
                ? ad.text(AdKey.JOB_BATCH_NAME)
                : command.substring(command.lastIndexOf('/') + 1);
        String user = ad.text(AdKey.OWNER);
        String account =
                ad.has(AdKey.ACCT_GROUP) ? ad.text(AdKey.ACCT_GROUP) : group(ad.text(AdKey.ACCOUNTING_GROUP), user);
        KnownAmounts each = requested(ad);
        return requests.computeIfAbsent(List.of(slots, each, account, name, user, toMatch), any -> {
            Request sized = request(slots, each.resources(), account).named(name, user);
            return toMatch.map(own -> withAd(sized, own)).orElse(sized);
        });
    }

    private static Request withAd(Request sized, Ad ad) {
        Request request = sized.with(new JobOption.Ads(List.of(ad)));
        return Universe.of(ad) == Universe.PARALLEL
                        && ad.value("WantParallelSchedulingGroups").isTrue()
                ? request.with(new JobOption.InSchedulingGroup(ad.has("PreferParallelSchedulingGroup")))
                : request;
    }

    /** None from a listing of only some attributes. Every whole ad has an Iwd. */
    private Optional<Ad> toMatch(ClassAd ad) {
        if (ad.isTableRow()) {
            return Expression.parseOrUnknown(ad.expression(AdKey.AD_TO_MATCH)).constant()
                            instanceof AdValue.Nested nested
                    ? Optional.of(cutDown(nested.ad().attributes().keySet(), nested.ad()))
                    : Optional.empty();
        }
        Map<String, String> all = ad.all();
        return all.containsKey("Iwd") && ad.has(AdKey.REQUIREMENTS)
                ? Optional.of(cutDown(
                        all.keySet(), name -> all.containsKey(name) ? Expression.parseOrUnknown(all.get(name)) : null))
                : Optional.empty();
    }

    private Ad cutDown(Set<String> names, AttributeSource job) {
        Stream<String> requests =
                names.stream().filter(name -> name.regionMatches(true, 0, "Request", 0, "Request".length()));
        return Ad.reachedFrom(
                Stream.of(MATCHED.stream(), requests, policyNames.stream())
                        .flatMap(some -> some)
                        .toList(),
                job);
    }

    private KnownAmounts requested(ClassAd ad) {
        KnownAmounts each =
                amounts.of(ad.expression(AdKey.REQUEST_CPUS), ad.expression(AdKey.REQUEST_MEMORY), requestedGpus(ad));
        long gpus = each.resources().amount(ResourceKind.GPUS);
        return gpus == 0
                ? each
                : gpuType(ad)
                        .map(type -> each.with(
                                ResourceKind.GPUS,
                                ResourceKind.GPUS.of(gpus, type).amounts()))
                        .orElse(each);
    }

    /** A job that needs no GPU does not name them. That says nothing in a listing of only some attributes. */
    private static String requestedGpus(ClassAd ad) {
        return !ad.has(AdKey.REQUEST_GPUS) && ad.has(AdKey.REQUIREMENTS) && ad.has(AdKey.REQUEST_MEMORY)
                ? "0"
                : ad.expression(AdKey.REQUEST_GPUS);
    }

    private static Optional<String> gpuType(ClassAd ad) {
        return Optional.of(GPU_TYPE.matcher(ad.expression(AdKey.REQUIRE_GPUS)))
                .filter(Matcher::matches)
                .map(found -> SlotShape.gpuType(found.group(1)));
    }

    /** A slot may be larger than the request. Memory nearly always is, since it is rounded up, so its request says too little. */
    private KnownAmounts provisioned(ClassAd ad) {
        return amounts.of(
                ad.expression(ad.has(AdKey.CPUS_PROVISIONED) ? AdKey.CPUS_PROVISIONED : AdKey.REQUEST_CPUS),
                ad.expression(AdKey.MEMORY_PROVISIONED),
                ad.has(AdKey.GPUS_PROVISIONED) ? ad.expression(AdKey.GPUS_PROVISIONED) : requestedGpus(ad));
    }

    /** Whether something other than the amounts that we know of decides where it can run. */
    private static boolean needsItsAd(ClassAd ad, KnownAmounts each, String reason) {
        return !each.knows(ResourceKind.CORES)
                || (!each.knows(ResourceKind.GPUS) && !reason.isEmpty())
                || (ad.has(AdKey.REQUIREMENTS)
                        && !ad.expression(AdKey.REQUIREMENTS).startsWith(USUAL_REQUIREMENTS))
                || (ad.has(AdKey.REQUIRE_GPUS) && gpuType(ad).isEmpty());
    }

    private static boolean waitsAtALimit(ClassAd ad, String reason) {
        return ad.has(AdKey.CONCURRENCY_LIMITS) || reason.contains("quota") || reason.contains("limit");
    }

    private static List<String> slots(ClassAd ad) {
        for (AdKey key : List.of(AdKey.REMOTE_HOSTS, AdKey.ALL_REMOTE_HOSTS)) {
            if (ad.has(key)) {
                return Words.list(ad.text(key));
            }
        }
        return ad.text(AdKey.REMOTE_HOST).isEmpty() ? List.of() : List.of(ad.text(AdKey.REMOTE_HOST));
    }

    private static long time(ClassAd ad, AdKey key) {
        return Math.max(0, Math.min(1L << 40, ad.number(key).orElse(0)));
    }
}
