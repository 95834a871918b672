package org.placewright.model.job;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/** A job in words, the same in the console and on the command line. The expected run is the estimate for a job that waits. */
public final class JobFacts {
    private JobFacts() {}

    /** Labelled, in the order in which they are shown. */
    public static Map<String, String> of(Job job, Optional<Run> expected, TimeBase timeBase) {
        Request request = job.request();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Name", name(job));
        facts.put("State", Words.of(job.state()) + (job.reason().isEmpty() ? "" : ": " + job.reason()));
        facts.put("Scheduler's id", job.externalId());
        facts.put("Scheduler's reason", job.site().reason());
        facts.put("Request", request(job));
        if (job.isReal()) {
            ResourceKind.DECLARED.forEach(
                    kind -> facts.put(kind.title(), kind.figure(job.totals().amount(kind))));
        }
        facts.put(
                "Time limit",
                request.limitSeconds().isPresent()
                        ? Durations.format(request.limitSeconds().getAsLong())
                        : job.isReal() ? "none given" : "the queue's");
        facts.put("Queue", job.queue());
        facts.put("User", request.user());
        facts.put("Account", request.account().orElse(""));
        facts.put("QOS", request.qos().orElse(""));
        facts.put("Priority", job.isReal() ? Words.orUnknown(job.site().priority(), Words::number) : "");
        facts.put("Dependency", job.site().dependency());
        job.element().ifPresent(element -> facts.put("Array", element.array() + ", index " + element.index()));
        expected.ifPresent(run -> facts.put(
                "Expected",
                "at " + timeBase.format(run.started())
                        + (run.shares().isEmpty()
                                ? ", by its scheduler's estimate"
                                : " on " + HostList.brief(run.nodes()))));
        job.run().ifPresent(run -> {
            facts.put("Nodes", HostList.brief(run.nodes()));
            if (!run.spare().isEmpty()) {
                facts.put("Kept idle", HostList.brief(run.spare()));
            }
            facts.put("Mean hops", Words.decimal(run.hops(), 2) + ", by shortest paths");
            if (job.state() == JobState.RUNNING) {
                facts.put(
                        "Limit at",
                        run.deadline() >= Run.FOREVER
                                ? (job.isReal() ? "" : "none")
                                : job.knownStart().isEmpty() ? Words.UNKNOWN : timeBase.format(run.deadline()));
            }
        });
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    /** Ours, and after it the real scheduler's. */
    public static String ids(Job job) {
        return job.id() + (job.externalId().isEmpty() ? "" : " (" + job.externalId() + ")");
    }

    public static String name(Job job) {
        return job.request().name()
                + job.element().map(element -> "[" + element.index() + "]").orElse("");
    }

    /** An estimate is marked with a tilde. */
    public static String start(Job job, Optional<Run> expected, TimeBase timeBase) {
        return job.run()
                .map(run -> Words.orUnknown(job.knownStart(), timeBase::format))
                .or(() -> expected.map(run -> "~" + timeBase.format(run.started())))
                .orElse("");
    }

    /** Where a real scheduler's listing lacks the cores, the request has one for each node, which is only what the engine goes by. */
    public static String request(Job job) {
        boolean sized = !job.isReal()
                || job.totals().knows(ResourceKind.CORES)
                || job.request().chunks().stream()
                        .anyMatch(chunk -> chunk.each().cores() > 1);
        return sized
                ? job.request().summary()
                : (job.nodes().isEmpty() ? "" : Words.count(job.nodes().size(), "node") + ", ") + "cores "
                        + Words.UNKNOWN;
    }

    public static String time(Job job, JobEvent event, TimeBase timeBase) {
        return Words.orUnknown(job.knownTime(event), timeBase::format);
    }

    public static String event(Job job, JobEvent event, TimeBase timeBase) {
        return time(job, event, timeBase) + " " + Words.of(event.kind())
                + (event.detail().isEmpty() ? "" : ": " + event.detail());
    }

    public static String nodesOrReason(Job job) {
        return Stream.of(HostList.brief(job.nodes()), job.reason())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(": "));
    }
}
