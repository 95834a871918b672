package org.placewright.model.scheduler.limit;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.WaitCause;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** A job waits until its licences are free. It is refused a licence that the site lacks, or more than the site has. */
public final class LicenceLimit implements Limit {
    private enum Code implements Reason.Kind {
        LICENCES;

        @Override
        public WaitCause cause() {
            return WaitCause.LICENCE;
        }
    }

    private final Map<String, Long> totals;
    private final boolean knowsAll;

    public LicenceLimit(SiteRules rules) {
        totals = rules.licences().stream()
                .collect(Collectors.toMap(
                        Licence::name, one -> one.values().get(Licence.TOTAL).orElse(0L)));
        // Only a running controller lists the licences that slurmdbd hands out.
        knowsAll = rules.config().isWhole()
                && (!rules.config().hasAccounting()
                        || rules.config().get(SlurmConfig.VERSION).isPresent());
    }

    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        for (Map.Entry<String, Integer> asked : asked(request).entrySet()) {
            Long total = totals.get(asked.getKey());
            if (total == null ? knowsAll && !request.is(Request.Flag.ACCEPTED) : total < asked.getValue()) {
                return Optional.of(Reason.of(
                        Code.LICENCES,
                        total == null
                                ? Names.unknown("licence", asked.getKey(), totals.keySet())
                                        .reason()
                                : "the site has " + Words.count(total, asked.getKey() + " licence") + ", not "
                                        + Words.number(asked.getValue())));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return !asked(job.request()).isEmpty();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        for (Map.Entry<String, Integer> asked : asked(job.request()).entrySet()) {
            String name = asked.getKey();
            long total = totals.getOrDefault(name, Long.MAX_VALUE);
            long inUse = state.accounts().orElseThrow().licencesInUse(name);
            long reserved = state.calendar().licencesKeptFrom(option, state.now(), name);
            if (asked.getValue() > total - inUse - reserved) {
                return Optional.of(Reason.of(
                        Code.LICENCES,
                        "it needs " + Words.count(asked.getValue(), name + " licence") + ", and " + inUse + " of the "
                                + total
                                + (inUse == 1 ? " is" : " are") + " in use"
                                + (reserved > 0 ? " and " + reserved + " reserved" : "")));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean leavesInLine() {
        return true;
    }

    private static Map<String, Integer> asked(Request request) {
        return request.option(JobOption.Licenses.class)
                .map(JobOption.Licenses::counts)
                .orElse(Collections.emptySortedMap());
    }
}
