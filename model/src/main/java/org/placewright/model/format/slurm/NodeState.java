package org.placewright.model.format.slurm;

import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.text.Refusal;

/**
 * A node's state as Slurm prints it: scontrol's base state and flags, as {@code MIXED+DRAIN}, or one word of sinfo with its marks, as
 * {@code drng*}.
 *
 * @param words in scontrol's spelling
 */
record NodeState(Set<String> words) {
    static final String REASON_BY = "ReasonBy";
    static final String REASON_TIME = "ReasonTime";

    private static final Map<Character, String> MARKS = Map.of(
            '*',
            "NOT_RESPONDING",
            '~',
            "POWERED_DOWN",
            '#',
            "POWERING_UP",
            '!',
            "POWER_DOWN",
            '%',
            "POWERING_DOWN",
            '$',
            "MAINTENANCE",
            '@',
            "REBOOT_REQUESTED",
            '^',
            "REBOOT_ISSUED",
            '-',
            "PLANNED");

    private static final Pattern WORD = Pattern.compile("[A-Z_]+");

    private static final Map<String, Condition.Flag> FLAGS = Map.of(
            "FAIL", Condition.Flag.EXPECTED_TO_FAIL,
            "INVALID_REG", Condition.Flag.INVALID_REGISTRATION,
            "REBOOT_REQUESTED", Condition.Flag.REBOOT_REQUESTED,
            "REBOOT_ISSUED", Condition.Flag.REBOOTING,
            "POWERED_DOWN", Condition.Flag.POWERED_DOWN,
            "POWERING_UP", Condition.Flag.POWERING_UP,
            "POWERING_DOWN", Condition.Flag.POWERING_DOWN,
            "UNKNOWN", Condition.Flag.UNREGISTERED,
            "BLOCKED", Condition.Flag.BLOCKED,
            "FUTURE", Condition.Flag.FUTURE);

    static NodeState parse(String shown) {
        Set<String> words = new LinkedHashSet<>();
        WORD.matcher(shown.toUpperCase(Locale.ROOT)).results().forEach(word -> words.addAll(spelledOut(word.group())));
        shown.chars()
                .forEach(mark -> Optional.ofNullable(MARKS.get((char) mark)).ifPresent(words::add));
        return new NodeState(words);
    }

    /** sinfo has these words only for a node that runs no job. */
    static NodeState ofSinfo(String shown) {
        NodeState state = parse(shown);
        return shown.matches("(?i)(drain|plnd|planned|resv|reserved|maint|futr|future|block|blocked)\\W*")
                ? parse("IDLE+" + state)
                : state;
    }

    static NodeState of(ConfLine record) {
        return parse(record.get("State").orElse(""));
    }

    private static List<String> spelledOut(String word) {
        return switch (word) {
            case "ALLOC" -> List.of("ALLOCATED");
            case "MIX" -> List.of("MIXED");
            case "COMP" -> List.of("COMPLETING");
            case "DRAINED" -> List.of("IDLE", "DRAIN");
            case "DRNG", "DRAINING" -> List.of("MIXED", "DRAIN");
            case "FAILG", "FAILING" -> List.of("MIXED", "FAIL");
            case "INVAL" -> List.of("INVALID_REG");
            case "FUTR" -> List.of("FUTURE");
            case "MAINT" -> List.of("MAINTENANCE");
            case "RESV" -> List.of("RESERVED");
            case "PLND" -> List.of("PLANNED");
            case "BOOT", "REBOOT" -> List.of("REBOOT_REQUESTED");
            case "BLOCK" -> List.of("BLOCKED");
            case "UNK" -> List.of("UNKNOWN");
            case "POW_DN" -> List.of("POWER_DOWN");
            case "POW_UP", "POWER_UP" -> List.of("POWERING_UP");
            case "POWER" -> List.of("POWERED_DOWN");
            default -> List.of(word);
        };
    }

    boolean has(String word) {
        return words.contains(word);
    }

    /** The state that a node is in now. Of its words only FUTURE and CLOUD are configuration. */
    static Condition condition(ConfLine record) {
        NodeState state = of(record);
        Optional<String> reason = record.get("Reason").filter(text -> !ScontrolRecordConverter.isUnset(text));
        return new Condition(
                state.health(),
                reason.orElse(""),
                record.get(REASON_BY).filter(user -> reason.isPresent() && !ScontrolRecordConverter.isUnset(user)),
                record.get(REASON_TIME).filter(time -> reason.isPresent()).flatMap(NodeState::instant),
                state.flags());
    }

    /** A time in a user's own SLURM_TIME_FORMAT is not known. */
    private static Optional<Instant> instant(String time) {
        try {
            return SlurmValues.instant(time).stream()
                    .mapToObj(Instant::ofEpochSecond)
                    .findFirst();
        } catch (Refusal otherFormat) {
            return Optional.empty();
        }
    }

    private Health health() {
        if (has("DOWN") || has("ERROR") || has("FUTURE") || has("REBOOT_ISSUED")) {
            return Health.DOWN;
        }
        if (has("DRAIN") || has("FAIL") || has("INVALID_REG")) {
            return Health.DRAINED;
        }
        return failsToRespond() ? Health.DOWN : Health.UP;
    }

    /** A node that is switched off is not expected to. */
    private boolean failsToRespond() {
        return has("NOT_RESPONDING") && !has("POWERED_DOWN") && !has("POWERING_UP") && !has("POWERING_DOWN");
    }

    private Set<Condition.Flag> flags() {
        Set<Condition.Flag> flags = EnumSet.noneOf(Condition.Flag.class);
        words.stream().flatMap(word -> Stream.ofNullable(FLAGS.get(word))).forEach(flags::add);
        if (failsToRespond()) {
            flags.add(Condition.Flag.NOT_RESPONDING);
        }
        if (has("REBOOT_ISSUED")) {
            flags.remove(Condition.Flag.REBOOT_REQUESTED);
        }
        return flags;
    }

    @Override
    public String toString() {
        return String.join("+", words);
    }
}
