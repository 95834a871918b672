package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Share;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.Resources;

/** The running jobs as the slots show them. A parallel job has several slots, and counts once. */
final class SlotJobs {
    /** @param ofSlots what the engine counts for the slot itself */
    record Part(String machine, Slot.Work work, KnownAmounts held, List<Amount> ofSlots) {}

    private SlotJobs() {}

    static List<Job> of(Collection<Machine> machines) {
        Map<String, List<Part>> parts = new LinkedHashMap<>();
        machines.stream()
                .flatMap(Machine::jobs)
                .forEach(part -> parts.computeIfAbsent(part.work().id(), any -> new ArrayList<>(1))
                        .add(part));
        Map<List<Object>, Request> requests = new HashMap<>();
        return parts.values().stream().map(same -> job(same, requests)).toList();
    }

    /** Jobs that ask for the same share one request. */
    private static Job job(List<Part> parts, Map<List<Object>, Request> requests) {
        Part first = parts.get(0);
        Slot.Work work = first.work();
        Map<String, Resources> held = new LinkedHashMap<>();
        parts.forEach(part -> held.merge(part.machine(), part.held().resources(), Resources::plus));
        parts.forEach(part -> held.computeIfPresent(part.machine(), (name, own) -> own.and(part.ofSlots())));
        return ListedJobs.of(
                SiteFacts.of(work.id())
                        .withTotals(AdAmounts.sum(parts.stream().map(Part::held).toList())),
                requests.computeIfAbsent(
                        List.of(parts.size(), first.held(), work.user(), work.account()),
                        any -> JobAds.request(parts.size(), first.held().resources(), work.account())
                                .named("", work.user())),
                work.isSuspended() ? JobState.SUSPENDED : JobState.RUNNING,
                "",
                new JobTimes(0, work.started(), 0, 0),
                held.entrySet().stream()
                        .map(node -> new Share(node.getKey(), node.getValue()))
                        .toList());
    }
}
