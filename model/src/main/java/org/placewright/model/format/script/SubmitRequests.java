package org.placewright.model.format.script;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Evaluation;
import org.placewright.model.classad.Expression;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.condor.AddedRequirements;
import org.placewright.model.scheduler.condor.CondorConfig;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.Universe;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/**
 * Makes the request of each job that a submit file queues. On a cluster from HTCondor it has the job's ad. On any other it has only the amounts,
 * and a selection for the requirements.
 */
final class SubmitRequests {
    private static final Pattern ONLY_WITH_SLOTS = Pattern.compile(
            "request_(?!cpus$|memory$|gpus$)\\w+|rank|priority|nice_user|concurrency_limits.*|cron_\\w+|require_gpus|gpus_(?!minimum_memory$)\\w+|accounting_group.*");

    private final Cluster cluster;
    private final CondorSite site;
    private final boolean hasSlots;
    private final SubmitMacros macros;
    private final String user;
    private final Consumer<String> warnings;
    private final long now = Instant.now().getEpochSecond();
    private Ad first = Ad.EMPTY;

    SubmitRequests(Cluster cluster, SubmitMacros macros, String user, Consumer<String> warnings) {
        this.cluster = cluster;
        this.macros = macros;
        this.user = user;
        this.warnings = warnings;
        site = CondorSite.of(cluster);
        hasSlots = CondorSite.isOne(cluster);
    }

    CondorConfig config() {
        return site.config();
    }

    /** That of the first job holds for all. */
    boolean isParallel() {
        return Universe.of(first) == Universe.PARALLEL;
    }

    /** With the variables that the macros have now. */
    Request next(Place place) {
        SubmitAd commands = new SubmitAd(macros, config(), first, user, warnings);
        Ad ad = commands.ad();
        first = first.equals(Ad.EMPTY) ? ad : first;
        if (isParallel() && !ad.has("MinHosts") && macros.get("machine_count").isEmpty()) {
            throw place.error("a parallel job needs a machine_count");
        }
        macros.get("machine_count")
                .filter(any -> !isParallel())
                .ifPresent(count -> warnings.accept(count.warning("counts only with universe = parallel")));
        Chunk chunk = Chunk.of(
                isParallel()
                        ? (int) Math.max(
                                1,
                                Math.min(
                                        Integer.MAX_VALUE - 1,
                                        ad.value("MinHosts").whole().orElse(1)))
                        : 1,
                isParallel() ? Chunk.Unit.TASK : Chunk.Unit.NODE,
                Resources.ofCores((int) Math.max(1, amount(ad, "Cpus")))
                        .plus(ResourceKind.MEMORY.of(amount(ad, "Memory")))
                        .plus(ResourceKind.GPUS.of(amount(ad, "GPUs"))));
        Request request = (hasSlots
                        ? Request.of(chunk).with(new JobOption.Ads(List.of(toMatch(commands, ad))))
                        : withoutSlots(commands, ad, chunk))
                .with(Request.Flag.REQUEUE, true)
                .with(
                        Request.Flag.HELD,
                        macros.get("hold")
                                .map(Directive::value)
                                .filter(SubmitFile::isTrue)
                                .isPresent())
                .timed(
                        Stream.of("AllowedJobDuration", "AllowedExecuteDuration", "MaxRuntime")
                                .flatMapToLong(name -> ad.value(name).whole().stream())
                                .filter(seconds -> seconds > 0)
                                .map(seconds -> Math.min(Integer.MAX_VALUE, seconds))
                                .min(),
                        OptionalLong.empty());
        if (isParallel() && ad.value("WantParallelSchedulingGroups").isTrue()) {
            request = request.with(new JobOption.InSchedulingGroup(ad.has("PreferParallelSchedulingGroup")));
        }
        return deferred(
                ad.value("AcctGroup")
                        .text()
                        .filter(any -> hasSlots)
                        .map(JobOption.Account::new)
                        .map(request::with)
                        .orElse(request),
                ad);
    }

    /** For the summary and the limits. What HTCondor takes by default counts as nothing. */
    private long amount(Ad ad, String resource) {
        Optional<Directive> given = macros.get(
                "+request" + resource.toLowerCase(Locale.ROOT), "request_" + resource.toLowerCase(Locale.ROOT));
        OptionalLong amount = ad.value("Request" + resource).whole();
        given.filter(own -> amount.isEmpty() && !hasSlots && SubmitMacros.isKnown(own))
                .ifPresent(
                        own -> warnings.accept(own.warning("is an expression that has no value here, and is ignored")));
        return given.isEmpty() && resource.equals("Memory")
                ? 0
                : Math.max(0, Math.min(Integer.MAX_VALUE, amount.orElse(0)));
    }

    /** What differs from job to job and plays no part in a match is left out, so that like jobs have one request. */
    private Ad toMatch(SubmitAd commands, Ad ad) {
        Ad completed = ad.has("Requirements")
                ? ad
                : AddedRequirements.completed(
                        site,
                        ad,
                        commands.expression("requirements")
                                .map(Expression::clauses)
                                .orElse(List.of()));
        List<String> roots = new ArrayList<>(List.of("Requirements", "Rank", "JobPrio", "ConcurrencyLimits"));
        roots.addAll(site.policyNames());
        completed.attributes().keySet().stream()
                .filter(name -> name.matches("(?i)Request.+"))
                .forEach(roots::add);
        Ad used = Ad.reachedFrom(roots, completed);
        if (ad.value("RequiresWholeMachine").isTrue() && !used.has("RequiresWholeMachine")) {
            macros.get("+requireswholemachine")
                    .ifPresent(whole -> warnings.accept(whole.warning(
                            "means nothing to this pool's slots; ask for all of a machine's cores with request_cpus")));
        }
        return completed.without(name -> commands.varies(name) && !used.has(name));
    }

    private Request withoutSlots(SubmitAd commands, Ad ad, Chunk chunk) {
        macros.keys().stream()
                .filter(ONLY_WITH_SLOTS.asMatchPredicate())
                .flatMap(key -> macros.setAt(key).stream())
                .forEach(ignored -> warnings.accept(ignored.notModelled()));
        Stream<Selection> required =
                commands.command("+requirements", "requirements").filter(SubmitMacros::isKnown).stream()
                        .map(given -> given.as(text -> new Requirements(
                                        text, cluster, warning -> warnings.accept(given.warning(warning)))
                                .selection()));
        Stream<Selection> gpuMemory = ad.value("GPUsMinMemory").whole().stream()
                .mapToObj(size -> new Selection.Comparison("gpu-memory", Selection.Operator.AT_LEAST, size + "MB"));
        Chunk constrained = chunk.requiring(Selection.allOf(Stream.concat(required, gpuMemory)));
        boolean wholeNodes = ad.value("RequiresWholeMachine").isTrue();
        if (isParallel() && wholeNodes) {
            warnOfSlots(constrained);
        }
        return Request.of(constrained).with(Request.Flag.WHOLE_NODES, wholeNodes);
    }

    private Request deferred(Request request, Ad ad) {
        long wait =
                new Evaluation(ad, Ad.EMPTY).at(now).of("DeferralTime").whole().orElse(now) - now;
        if (-wait > ad.value("DeferralWindow").whole().orElse(0)) {
            return request.with(new JobOption.Refused("its deferral_time has passed, and so has its deferral_window"));
        }
        return wait > 0 ? request.with(new JobOption.Delay(Math.min(Integer.MAX_VALUE, wait))) : request;
    }

    /** Why the schedd would not take so many jobs at once. */
    Optional<JobOption.Refused> refusalOf(int jobs) {
        long most = config().expression(CondorKnob.MAX_JOBS_PER_SUBMISSION)
                .map(Expression::constant)
                .orElse(AdValues.UNDEFINED)
                .whole()
                .orElse(jobs);
        return hasSlots
                        && jobs > most
                        && macros.get("max_materialize", "max_idle").isEmpty()
                ? Optional.of(new JobOption.Refused(
                        "it queues " + Words.count(jobs, "job") + ", and MAX_JOBS_PER_SUBMISSION is "
                                + Words.number(most) + "; set max_materialize or max_idle"))
                : Optional.empty();
    }

    /** We give whole machines for +RequiresWholeMachine, but today's HTCondor ignores it and hands out slots. */
    private void warnOfSlots(Chunk chunk) {
        Optional<Integer> cores = cluster.nodes().stream(
                        Selector.lenient(cluster).select(chunk.constraint()))
                .collect(Collectors.groupingBy(node -> node.hardware().cores(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(size -> size > chunk.each().cores());
        cores.ifPresent(size -> warnings.accept(macros.setAt("+requireswholemachine")
                .orElseThrow()
                .warning("is taken as whole nodes for " + Words.count(chunk.cores(), "rank")
                        + ", but HTCondor would count " + Words.count(chunk.count(), "slot")
                        + " on any machines; write machine_count = " + (chunk.cores() + size - 1) / size
                        + " and request_cpus = " + size)));
    }
}
