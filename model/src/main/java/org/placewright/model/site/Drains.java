package org.placewright.model.site;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Drains and resumes real nodes. A scheduler keeps one reason for a node, so a reason that somebody else gave is never replaced or cleared. */
final class Drains {
    /** PBS and Torque have one text for a node's note and its reason, so ours is added to a note, and later taken off. */
    private static final String AFTER_NOTE = "; drained: ";

    private final Scheduler scheduler;
    private final SchedulerAdapter adapter;
    private final NodeStatuses statuses;

    Drains(Scheduler scheduler, Reading reading) {
        this.scheduler = scheduler;
        adapter = scheduler.adapter().changing(reading);
        statuses = new NodeStatuses(reading);
    }

    SiteCommand drain(List<String> nodes, String reason) {
        if (reason.isBlank() || reason.chars().anyMatch(Character::isISOControl)) {
            throw new Refusal("give a reason for the drain, on one line");
        }
        Map<Boolean, List<String>> out =
                nodes.stream().collect(Collectors.partitioningBy(node -> adapter.staysOutOfUse(status(node))));
        List<String> left = out.getOrDefault(true, List.of());
        List<String> drained = out.getOrDefault(false, List.of());
        drained.forEach(node -> adapter.objectionToReason(node, reason).ifPresent(objection -> {
            throw new Refusal(objection);
        }));
        return new SiteCommand(
                "Drain " + HostList.brief(drained.isEmpty() ? left : drained),
                grouped(drained, node -> textToDrain(node, reason)).entrySet().stream()
                        .flatMap(same -> adapter.drain(same.getValue(), same.getKey()))
                        .toList(),
                "",
                Stream.concat(remarks("Left as it is", left).stream(), adapter.drainRemarks(drained).stream())
                        .toList(),
                new Effect.Drained(drained));
    }

    /** None where the node's text is not to be touched. */
    private Optional<String> textToDrain(String node, String reason) {
        String present = reason(node);
        if (present.isEmpty()
                || present.equals(reason)
                || status(node).states().contains(SiteNode.State.RESUMES_BY_ITSELF)) {
            return Optional.of(reason);
        }
        if (status(node).isSetDown()) {
            // The drain needs a reason, and the one for which the node was set down must stay.
            return Optional.of(present);
        }
        return Optional.of(present + AFTER_NOTE + reason)
                .filter(both ->
                        (adapter.drainNeedsReason() || condition(node).health().takesJobs())
                                && adapter.objectionToReason(node, both).isEmpty());
    }

    /** With a reason, only the nodes that are out of use for it. */
    SiteCommand resume(List<String> nodes, String reason) {
        List<String> out =
                nodes.stream().filter(node -> adapter.canResume(status(node))).toList();
        if (out.isEmpty()) {
            throw new Refusal(scheduler.label() + " has none of these nodes " + adapter.resumableStates());
        }
        Map<Boolean, List<String>> asked =
                out.stream().collect(Collectors.partitioningBy(node -> reason.isBlank() || isOutFor(node, reason)));
        List<String> resumed = asked.getOrDefault(true, List.of());
        if (resumed.isEmpty()) {
            throw new Refusal("none of these nodes is out of use for the reason " + Words.quote(reason) + ": "
                    + String.join("; ", conditions(out).stream().limit(3).toList())
                    + ". To resume them whatever their reason, leave it out");
        }
        return new SiteCommand(
                "Resume " + HostList.brief(resumed),
                grouped(resumed, this::textToResume).entrySet().stream()
                        .flatMap(same -> adapter.resume(same.getValue(), same.getKey()))
                        .toList(),
                "",
                Stream.of(
                                remarks("To be resumed", resumed),
                                remarks("Left as it is", asked.getOrDefault(false, List.of())),
                                adapter.resumeRemarks(resumed))
                        .flatMap(List::stream)
                        .toList(),
                new Effect.Resumed(resumed));
    }

    private boolean isOutFor(String node, String reason) {
        String present = reason(node);
        return present.equals(reason.strip()) || present.equals(note(present) + AFTER_NOTE + reason.strip());
    }

    /** The text of a node that is also down may be what says why, and stays. */
    private Optional<String> textToResume(String node) {
        return adapter.resumeClearsReason()
                        || (condition(node).health() == Health.DOWN
                                && !reason(node).contains(AFTER_NOTE))
                ? Optional.empty()
                : Optional.of(note(reason(node)))
                        .filter(note -> adapter.objectionToReason(node, note).isEmpty());
    }

    private static String note(String text) {
        return text.substring(0, Math.max(0, text.lastIndexOf(AFTER_NOTE)));
    }

    private List<String> remarks(String heading, List<String> nodes) {
        return conditions(nodes).stream().map(line -> heading + ": " + line).toList();
    }

    private List<String> conditions(List<String> nodes) {
        return grouped(nodes, this::condition).entrySet().stream()
                .map(same -> HostList.brief(same.getValue()) + ", " + same.getKey())
                .toList();
    }

    private static <K> Map<K, List<String>> grouped(List<String> nodes, Function<String, K> key) {
        return nodes.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private NodeStatus status(String node) {
        return statuses.of(node);
    }

    private String reason(String node) {
        return condition(node).reason();
    }

    private Condition condition(String node) {
        return status(node).condition();
    }
}
