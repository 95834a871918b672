package org.placewright.model.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Drains and resumes real nodes. A scheduler keeps one reason for a node, and neither replaces or clears another's. */
final class Drains {
    /** Slurm's own reason. It takes such a node back by itself when it answers again. */
    private static final String NOT_RESPONDING = "Not responding";

    /** PBS and Torque have one text for a node's note and its reason, so ours is added to a note, and later taken off. */
    private static final String AFTER_NOTE = "; drained: ";

    /** pbsnodes cuts a comment to this length. */
    private static final int LONGEST_PBS_COMMENT = 79;

    private final Scheduler scheduler;
    private final NodeTable real;
    private final Map<String, SiteNode> listed;

    Drains(Scheduler scheduler, Reading reading) {
        this.scheduler = scheduler;
        real = reading.cluster().nodes();
        listed = reading.nodesByName();
    }

    SiteCommand drain(List<String> nodes, String reason) {
        if (reason.isBlank() || reason.chars().anyMatch(Character::isISOControl)) {
            throw new Refusal("give a reason for the drain, on one line");
        }
        Map<Boolean, List<String>> out = nodes.stream().collect(Collectors.partitioningBy(this::staysOutOfUse));
        List<String> left = out.getOrDefault(true, List.of());
        List<String> drained = out.getOrDefault(false, List.of());
        return new SiteCommand(
                "Drain " + HostList.brief(drained.isEmpty() ? left : drained),
                grouped(drained, node -> textToDrain(node, reason)).entrySet().stream()
                        .flatMap(same -> drain(same.getValue(), same.getKey()))
                        .toList(),
                "",
                told("Left as it is", left));
    }

    /** A node that merely does not answer would take jobs when it is back, so it still needs the drain. */
    private boolean staysOutOfUse(String node) {
        return switch (scheduler) {
            case SLURM -> isDrained(node) || (isSetDown(node) && !reason(node).equals(NOT_RESPONDING));
            case PBS, TORQUE -> isDrained(node) || condition(node).health() == Health.DRAINED;
            case HTCONDOR -> !condition(node).health().takesJobs();
        };
    }

    /** None where the node's text is not to be touched. */
    private Optional<String> textToDrain(String node, String reason) {
        String present = reason(node);
        if (present.isEmpty() || present.equals(reason)) {
            return Optional.of(reason);
        }
        if (isSetDown(node)) {
            // scontrol drains nothing without a reason.
            return Optional.of(present);
        }
        return Optional.of(present + AFTER_NOTE + reason)
                .filter(both -> (scheduler == Scheduler.SLURM
                                || condition(node).health().takesJobs())
                        && (scheduler != Scheduler.PBS
                                || present.length() + AFTER_NOTE.length() < LONGEST_PBS_COMMENT));
    }

    private Stream<List<String>> drain(List<String> nodes, Optional<String> text) {
        return switch (scheduler) {
            case SLURM ->
                Stream.of(SiteCommands.update(nodes, "State=DRAIN", "Reason=" + forScontrol(text.orElseThrow())));
            case PBS, TORQUE -> Stream.of(pbsnodes("-o", text, nodes));
            case HTCONDOR -> nodes.stream().map(node -> List.of("condor_drain", "-reason", text.orElseThrow(), node));
        };
    }

    /** scontrol takes off one pair of double quotes, so the reason gets a pair that it can spare. */
    private static String forScontrol(String reason) {
        return reason.matches("\".*|.*\"") ? '"' + reason + '"' : reason;
    }

    /** With a reason, only the nodes that are out of use for it. */
    SiteCommand resume(List<String> nodes, String reason) {
        List<String> out = nodes.stream().filter(this::canResume).toList();
        if (out.isEmpty()) {
            throw new Refusal(scheduler.label() + " has none of these nodes drained"
                    + (scheduler == Scheduler.SLURM ? " or down" : ""));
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
                        .flatMap(same -> resume(same.getValue(), same.getKey()))
                        .toList(),
                "",
                Stream.concat(
                                told("To be resumed", resumed).stream(),
                                told("Left as it is", asked.getOrDefault(false, List.of())).stream())
                        .toList());
    }

    /** Slurm refuses to resume any other node, and PBS would only lose the note on it. */
    private boolean canResume(String node) {
        return scheduler == Scheduler.HTCONDOR
                ? condition(node).health() == Health.DRAINED
                : isDrained(node) || isSetDown(node);
    }

    private boolean isOutFor(String node, String reason) {
        String present = reason(node);
        return Stream.of(reason.strip(), note(present) + AFTER_NOTE + reason.strip())
                .anyMatch(written -> written.equals(present)
                        || (scheduler == Scheduler.PBS
                                && present.length() >= LONGEST_PBS_COMMENT - 1
                                && written.startsWith(present)));
    }

    /** The text of a node that is also down may be what says why, and stays. */
    private Optional<String> textToResume(String node) {
        return scheduler == Scheduler.SLURM
                        || (condition(node).health() == Health.DOWN
                                && !reason(node).contains(AFTER_NOTE))
                ? Optional.empty()
                : Optional.of(note(reason(node)));
    }

    private static String note(String text) {
        return text.substring(0, Math.max(0, text.lastIndexOf(AFTER_NOTE)));
    }

    private Stream<List<String>> resume(List<String> nodes, Optional<String> text) {
        return switch (scheduler) {
            case SLURM -> Stream.of(SiteCommands.update(nodes, "State=RESUME"));
            case PBS -> Stream.of(pbsnodes("-r", text, nodes));
            case TORQUE -> Stream.of(pbsnodes("-c", text, nodes));
            case HTCONDOR -> nodes.stream().map(node -> List.of("condor_drain", "-cancel", node));
        };
    }

    private List<String> pbsnodes(String action, Optional<String> text, List<String> nodes) {
        List<String> words = new ArrayList<>(List.of("pbsnodes", action));
        text.ifPresent(given -> words.addAll(List.of(scheduler == Scheduler.PBS ? "-C" : "-N", given)));
        words.addAll(nodes);
        return words;
    }

    private List<String> told(String heading, List<String> nodes) {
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

    private boolean isDrained(String node) {
        return states(node).contains(SiteNode.State.DRAINED);
    }

    private boolean isSetDown(String node) {
        return states(node).contains(SiteNode.State.SET_DOWN);
    }

    private Set<SiteNode.State> states(String node) {
        SiteNode found = listed.get(node);
        return found == null ? Set.of() : found.states();
    }

    private String reason(String node) {
        return condition(node).reason();
    }

    private Condition condition(String node) {
        return real.get(real.indexOf(node)).spec().condition();
    }
}
