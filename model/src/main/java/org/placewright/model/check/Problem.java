package org.placewright.model.check;

import java.util.List;
import java.util.Optional;
import org.placewright.model.edit.Edit;

/** A fault, the nodes and switches that it concerns, and the edit that fixes it where one is evident. */
public record Problem(Code code, String message, List<String> nodes, List<String> switches, Optional<Edit> fix) {
    public enum Severity {
        ERROR,
        WARNING,
        /** It is ordinary, but may be worth tidying. */
        NOTE
    }

    public enum Code {
        /** The scheduler refuses a file that was imported, for a fault that the cluster does not have. */
        REFUSED_FILE(Severity.ERROR),
        /** The scheduler refuses something that the cluster has, and an export would carry. */
        REFUSED_SETTING(Severity.ERROR),
        UNDEFINED_NODE(Severity.ERROR),
        UNDEFINED_SWITCH(Severity.ERROR),
        NODE_ON_NO_SWITCH(Severity.ERROR),
        NODE_ON_TWO_LEAVES(Severity.ERROR),
        SWITCH_CYCLE(Severity.ERROR),
        PORT_USED_TWICE(Severity.ERROR),
        BAD_RULE(Severity.ERROR),
        TAG_GROUP_BROKEN(Severity.ERROR),
        TOO_FEW_GPUS(Severity.ERROR),
        IMPOSSIBLE_QUEUE(Severity.ERROR),
        TOO_MANY_CABLES(Severity.ERROR),
        UNCONNECTED_FABRICS(Severity.WARNING),
        NO_COMMON_SWITCH(Severity.WARNING),
        MISSING_CABLE(Severity.WARNING),
        MISPLACED_CABLE(Severity.WARNING),
        SLOW_CABLE(Severity.WARNING),
        NO_ROOM_IN_RACK(Severity.WARNING),
        QUEUE_SPANS_FABRICS(Severity.WARNING),
        EMPTY_QUEUE(Severity.WARNING),
        CONTRADICTORY_LIMITS(Severity.WARNING),
        DOUBTFUL_NODE_TYPE(Severity.WARNING),
        NO_DEFAULT_QUEUE(Severity.WARNING),
        DEFAULT_QUEUE_UNKNOWN(Severity.WARNING),
        NODE_IN_NO_QUEUE(Severity.WARNING),
        GPUS_IN_NO_QUEUE(Severity.WARNING),
        JOB_FITS_NO_SET(Severity.WARNING),
        NODE_IN_NO_SET(Severity.WARNING),
        STALE_SET(Severity.WARNING),
        NODE_IN_NO_BLOCK(Severity.WARNING),
        TOPOLOGY_MISSING(Severity.WARNING),
        NODE_WITHOUT_MEMORY(Severity.WARNING),
        DEFAULT_MEMORY_TOO_LARGE(Severity.WARNING),
        MISTAKE_IN_FILE(Severity.WARNING),
        MISTAKE_IN_SETTING(Severity.WARNING),
        CONFLICTING_SETTING(Severity.WARNING),
        UNDEFINED_IN_SETTING(Severity.WARNING),
        SHARED_ADDRESS(Severity.WARNING),
        UNDEFINED_TAG(Severity.WARNING),
        TAGS_DIFFER_BY_CASE(Severity.WARNING),
        DEPRECATED_TAG_IN_USE(Severity.WARNING),
        UNUSED_TAG(Severity.WARNING),
        TAG_ON_EVERY_NODE(Severity.WARNING),
        TAGS_EQUAL(Severity.NOTE);

        private final Severity severity;

        Code(Severity severity) {
            this.severity = severity;
        }

        /** Whether it was found while a file was read, and has been remembered since. */
        public boolean isRemembered() {
            return this == REFUSED_FILE || this == MISTAKE_IN_FILE;
        }

        /** Whether it is only advice on tidying the tags, and keeps no job from running. */
        public boolean isAdvisory() {
            return compareTo(DEPRECATED_TAG_IN_USE) >= 0;
        }
    }

    static Problem of(Code code, String message, List<String> nodes) {
        return new Problem(code, message, nodes, List.of(), Optional.empty());
    }

    public Severity severity() {
        return code.severity;
    }

    Problem at(List<String> switchNames) {
        return new Problem(code, message, nodes, switchNames, fix);
    }

    Problem fixedBy(Edit edit) {
        return fixedBy(Optional.of(edit));
    }

    Problem fixedBy(Optional<Edit> edit) {
        return new Problem(code, message, nodes, switches, edit);
    }
}
