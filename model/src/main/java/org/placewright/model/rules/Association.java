package org.placewright.model.rules;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * An account, or a user in one, with its shares and limits. Its values also have the keys of {@link Limits}. What it inherits
 * is not among them: {@link SiteRules#effective} adds that.
 */
public record Association(Association.Id id, RuleValues values) {
    public static final String ROOT = "root";

    /** The account above an account. It has no value for root, or where the output did not say. */
    public static final RuleKey<String> PARENT = new RuleKey<>("Parent", RuleType.WORD);

    /** Whether this is the account of a user's jobs that name none. */
    public static final RuleKey<Boolean> DEFAULT = new RuleKey<>("Default", RuleType.FLAG, "no");

    public static final RuleKey<Shares> FAIRSHARE = new RuleKey<>("Fairshare", RuleType.SHARES, "1");
    public static final RuleKey<Long> PRIORITY = new RuleKey<>("Priority", RuleType.COUNT);
    public static final RuleKey<List<String>> QOS = new RuleKey<>("QOS", RuleType.WORDS);
    public static final RuleKey<String> DEFAULT_QOS = new RuleKey<>("DefaultQOS", RuleType.WORD);
    public static final RuleKey<Long> MAX_JOBS = new RuleKey<>("MaxJobs", RuleType.COUNT);
    public static final RuleKey<Long> MAX_JOBS_ACCRUE = new RuleKey<>("MaxJobsAccrue", RuleType.COUNT);
    public static final RuleKey<Long> MAX_SUBMIT_JOBS = new RuleKey<>("MaxSubmitJobs", RuleType.COUNT);
    public static final RuleKey<Tres> MAX_TRES_RUN_MINS = new RuleKey<>("MaxTRESRunMins", RuleType.TRES);

    /** The keys whose value an association without one takes from its parent. */
    public static final List<RuleKey<?>> INHERITED = List.of(
            PRIORITY,
            QOS,
            DEFAULT_QOS,
            MAX_JOBS,
            MAX_JOBS_ACCRUE,
            MAX_SUBMIT_JOBS,
            MAX_TRES_RUN_MINS,
            Limits.MAX_TRES_PER_JOB,
            Limits.MAX_TRES_PER_NODE,
            Limits.MAX_TRES_MINS_PER_JOB,
            Limits.MAX_WALL,
            Limits.MIN_PRIO_THRESHOLD);

    static final List<RuleKey<?>> KEYS = Stream.concat(
                    Stream.of(
                            PARENT,
                            DEFAULT,
                            FAIRSHARE,
                            PRIORITY,
                            QOS,
                            DEFAULT_QOS,
                            MAX_JOBS,
                            MAX_JOBS_ACCRUE,
                            MAX_SUBMIT_JOBS,
                            MAX_TRES_RUN_MINS),
                    Limits.KEYS.stream())
            .toList();

    /** The user is empty for an account itself, and the partition where the association holds in all of them. */
    public record Id(String account, String user, String partition) {
        public Id {
            if (account.isEmpty()
                    || account.contains("/")
                    || user.contains("/")
                    || (user.isEmpty() && !partition.isEmpty())) {
                throw new Refusal(Words.quote(account + "/" + user + (partition.isEmpty() ? "" : "/" + partition))
                        + " is not an association such as ACCOUNT, ACCOUNT/USER or ACCOUNT/USER/QUEUE");
            }
        }

        public static Id ofAccount(String account) {
            return new Id(account, "", "");
        }

        public static Id parse(String text) {
            String[] parts = text.split("/", 3);
            return new Id(parts[0], parts.length > 1 ? parts[1] : "", parts.length > 2 ? parts[2] : "");
        }

        public boolean isUser() {
            return !user.isEmpty();
        }

        @Override
        public String toString() {
            return account + (isUser() ? "/" + user : "") + (partition.isEmpty() ? "" : "/" + partition);
        }
    }

    /** Empty for root, and where it is not known. */
    public Optional<Id> parent() {
        return id.isUser()
                ? Optional.of(Id.ofAccount(id.account()))
                : values.get(PARENT).map(Id::ofAccount);
    }

    /** With what it takes from a parent that has these values. Limits on resources are inherited one resource at a time. */
    Association inheriting(RuleValues parent) {
        RuleValues all = values;
        for (RuleKey<?> key : INHERITED) {
            all = inherit(key, all, parent);
        }
        return new Association(id, all);
    }

    /** The reverse of {@link #inheriting}. */
    public Association withoutInherited(RuleValues parent) {
        RuleValues own = values;
        for (RuleKey<?> key : INHERITED) {
            if (own.has(key) && parent.has(key)) {
                own = own.withText(
                        key, ownText(own.get(key).orElseThrow(), parent.get(key).orElseThrow(), own.text(key)));
            }
        }
        return new Association(id, own);
    }

    private static String ownText(Object value, Object inherited, String text) {
        if (value instanceof Tres own && inherited instanceof Tres above) {
            return own.only((name, amount) -> !amount.equals(above.amounts().get(name)))
                    .toString();
        }
        return value.equals(inherited) ? "" : text;
    }

    private static RuleValues inherit(RuleKey<?> key, RuleValues own, RuleValues parent) {
        if (own.get(key).orElse(null) instanceof Tres some && parent.get(key).orElse(null) instanceof Tres above) {
            return own.withText(key, some.orElse(above).toString());
        }
        return own.has(key) ? own : own.withValueOf(key, parent);
    }
}
