package org.placewright.model.check;

import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** The forms of value that the servers of PBS and Torque take. */
public enum PbsValueForm {
    BOOLEAN("(?i:true|false|[tfyn01])", "True or False"),
    LONG("[-+]?\\d+", "a whole number"),
    COUNT("\\+?\\d+", "a whole number that is not negative"),
    POSITIVE("\\+?0*[1-9]\\d*", "a whole number above 0"),
    JOB_NUMBER("9{7}|[1-9]\\d{7,11}", "a number from 9999999 to 999999999999"),
    FLOAT("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?", "a number"),
    SIZE("(?i)\\d+[kmgtp]?[bw]?", "a size such as 64gb"),
    TIME("\\d+(?::\\d+){0,2}(?:\\.\\d*)?", "a time such as 12:00:00"),
    POSITIVE_TIME("(?=.*[1-9])\\d+(?::\\d+){0,2}(?:\\.\\d*)?", "a time above 0, such as 12:00:00"),
    /** Torque allows days in front. */
    LONG_TIME("\\d+(?::\\d+){0,3}(?:\\.\\d*)?", "a time such as 12:00:00"),
    PRIORITY("[-+]?0*(?:\\d{1,3}|10[01]\\d|102[0-3])|-1024", "a priority from -1024 to 1023"),
    QUEUE_TYPE("(?i)e(?:x(?:e(?:c(?:u(?:t(?:i(?:on?)?)?)?)?)?)?)?|r(?:o(?:u(?:te?)?)?)?", "Execution or Route"),
    NODE_STATE("(?:(?:free|offline|down|sleep)(?:\\s*,\\s*|$))++", "free, offline or down"),
    PLACE(
            "(?!.*\\b(?:free|pack|v?scatter):.*\\b(?:free|pack|v?scatter)(?::|$))(?:(?:free|pack|v?scatter|exclhost|excl|shared|group=[\\w-]+)(?::|$))++",
            "a placement such as scatter:excl"),
    USERS_AT_HOSTS("(?:[^@,]++@[^@,]++(?:,|$))++", "a list such as ann@login1,bob@*"),
    PREEMPT_ORDER("(?!.*([SCRD])[SCRD]*\\1)(?:(?:[SCRD]{1,4}|\\d{1,3})(?: +|$))++", "an order such as SCR"),
    /** Older releases have starving_jobs. */
    PREEMPT_LEVELS(
            "(?:\\s*(?:normal_jobs|fairshare|(?:queue|server)_softlimits|express_queue|starving_jobs)\\s*(?:[,+]|$))++",
            "a list of levels such as express_queue,normal_jobs"),
    PREEMPT_SORT("min_time_since_start", "min_time_since_start"),
    PREEMPT_TARGETS("(?i)none|(?:queue|Resource_List\\.[\\w-]+)=.+", "NONE, or a list such as queue=low"),
    RUN_WAIT("(?i)none|runjob_hook|execjob_hook", "none, runjob_hook or execjob_hook"),
    FUZZINESS("(?i)off|low|med(?:ium)?|high", "off, low, medium or high"),
    SCRIPT_SIZE("(?i)\\d{1,10}[bw]?|\\d{1,7}k[bw]?|\\d{1,4}[mg][bw]?", "a size of at most 2gb") {
        @Override
        Optional<String> fault(String value) {
            return super.fault(value)
                    .or(() -> PbsSizes.bytes(value) > 2048 * Sizes.MIB
                            ? Optional.of(Words.quote(value) + " is more than 2gb")
                            : Optional.empty());
        }
    },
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
