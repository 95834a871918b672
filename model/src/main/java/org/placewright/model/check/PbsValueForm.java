package org.placewright.model.check;

import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.text.Words;

/** The forms of value that the servers of PBS and Torque take. */
public enum PbsValueForm {
    BOOLEAN("(?i:true|false|[tfyn01])", "True or False"),
    LONG("[-+]?\\d+", "a whole number"),
    COUNT("\\+?\\d+", "a whole number that is not negative"),
    FLOAT("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?", "a number"),
    SIZE("(?i)\\d+[kmgtp]?[bw]?", "a size such as 64gb"),
    TIME("\\d+(?::\\d+){0,2}(?:\\.\\d*)?", "a time such as 12:00:00"),
    /** Torque allows days in front. */
    LONG_TIME("\\d+(?::\\d+){0,3}(?:\\.\\d*)?", "a time such as 12:00:00"),
    PRIORITY("[-+]?0*(?:\\d{1,3}|10[01]\\d|102[0-3])|-1024", "a priority from -1024 to 1023"),
    QUEUE_TYPE("(?i)e(?:x(?:e(?:c(?:u(?:t(?:i(?:on?)?)?)?)?)?)?)?|r(?:o(?:u(?:te?)?)?)?", "Execution or Route"),
    NODE_STATE("(?:(?:free|offline|down|sleep)(?:\\s*,\\s*|$))++", "free, offline or down"),
    PLACE(
            "(?!.*\\b(?:free|pack|v?scatter):.*\\b(?:free|pack|v?scatter)(?::|$))(?:(?:free|pack|v?scatter|exclhost|excl|shared|group=[\\w-]+)(?::|$))++",
            "a placement such as scatter:excl"),
    USERS_AT_HOSTS("(?:[^@,]++@[^@,]++(?:,|$))++", "a list such as ann@login1,bob@*"),
    PREEMPT_ORDER("(?:(?:[SCRD]{1,4}|\\d{1,3})(?: +|$))++", "an order such as SCR"),
    JOB_TYPES(
            "(?:\\s*(?:batch|interactive|rerunable|nonrerunable|fault_tolerant|fault_intolerant|job_array)(?:,|$))++",
            "a list of kinds of job, such as interactive,job_array"),
    TEXT("(?s).*", "text"),
    /** The attribute has a value for each resource, in that resource's form. */
    BY_RESOURCE("(?s).*", "text"),
    /** Entries such as {@code [u:ann=4]}, with a count. */
    LIMITS("(?s).*", "text"),
    /** Such entries for each resource. */
    LIMITS_BY_RESOURCE("(?s).*", "text"),
    READ_ONLY("(?s).*", "text");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern pattern;

    private final String description;

    PbsValueForm(String pattern, String description) {
        this.pattern = Pattern.compile(pattern);
        this.description = description;
    }

    /** The form of a custom resource of this type. */
    static PbsValueForm ofResourceType(String type) {
        return switch (type) {
            case "boolean" -> BOOLEAN;
            case "long" -> LONG;
            case "float" -> FLOAT;
            case "size" -> SIZE;
            default -> TEXT;
        };
    }

    Optional<String> fault(String value) {
        return pattern.matcher(value).matches()
                ? Optional.empty()
                : Optional.of(Words.quote(value) + " is not " + description);
    }
}
