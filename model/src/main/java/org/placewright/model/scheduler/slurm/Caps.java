package org.placewright.model.scheduler.slurm;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.Tres;
import org.placewright.model.scheduler.slurm.Cap.Measure;

/**
 * Collects the limits that hold for a job. Of each limit, and for each resource, the first to set it counts: one QOS, then the
 * other, then the association. An association's limits on groups hold at each level above the job too, unless a QOS sets the same.
 */
final class Caps {
    private final List<Cap> caps = new ArrayList<>();
    private final Set<String> setByQos = new HashSet<>();
    private double factor = 1;

    private Caps() {}

    /** @param levels the job's association with what it inherits, and then the accounts above it */
    static List<Cap> of(String user, String account, List<Qos> qos, List<Association> levels) {
        Caps all = new Caps();
        qos.forEach(one -> all.add(one, user, account));
        all.factor = qos.stream()
                .flatMap(one -> one.values().get(Qos.LIMIT_FACTOR).stream())
                .findFirst()
                .map(BigDecimal::doubleValue)
                .filter(value -> value > 0)
                .orElse(1.0);
        for (int at = 0; at < levels.size(); at++) {
            all.add(levels.get(at), at == 0);
        }
        return List.copyOf(all.caps);
    }

    private void add(Qos qos, String user, String account) {
        Source whole = new Source(qos.values(), "QOS " + qos.name(), Cap.Scope.ofQos(qos.name()), true);
        Source ofUser = new Source(qos.values(), whole.owner, Cap.Scope.ofUserInQos(qos.name(), user), true);
        Source ofAccount = new Source(
                account.isEmpty() ? RuleValues.NONE : qos.values(),
                whole.owner,
                Cap.Scope.ofAccountInQos(qos.name(), account),
                true);
        addGroupLimits(whole);
        addJobLimits(whole);
        tres(whole, Measure.LEAST_TRES_OF_A_JOB, Qos.MIN_TRES_PER_JOB);
        count(ofUser, Measure.RUNNING_JOBS, Qos.MAX_JOBS_PER_USER);
        count(ofUser, Measure.SUBMITTED_JOBS, Qos.MAX_SUBMIT_JOBS_PER_USER);
        tres(ofUser, Measure.TRES, Qos.MAX_TRES_PER_USER);
        tres(ofUser, Measure.TRES_MINUTES_LEFT, Qos.MAX_TRES_RUN_MINS_PER_USER);
        count(ofAccount, Measure.RUNNING_JOBS, Qos.MAX_JOBS_PER_ACCOUNT);
        count(ofAccount, Measure.SUBMITTED_JOBS, Qos.MAX_SUBMIT_JOBS_PER_ACCOUNT);
        tres(ofAccount, Measure.TRES, Qos.MAX_TRES_PER_ACCOUNT);
        tres(ofAccount, Measure.TRES_MINUTES_LEFT, Qos.MAX_TRES_RUN_MINS_PER_ACCOUNT);
    }

    private void add(Association association, boolean isOwn) {
        Association.Id id = association.id();
        Source source = new Source(
                association.values(),
                (id.isUser() ? "user " + id.user() + " in " : "") + "account " + id.account(),
                Cap.Scope.of(id),
                false);
        addGroupLimits(source);
        if (isOwn) {
            addJobLimits(source);
            if (Collections.disjoint(setByQos, Set.of(Qos.MAX_JOBS_PER_USER.name(), Qos.MAX_JOBS_PER_ACCOUNT.name()))) {
                count(source, Measure.RUNNING_JOBS, Association.MAX_JOBS);
            }
            if (Collections.disjoint(
                    setByQos, Set.of(Qos.MAX_SUBMIT_JOBS_PER_USER.name(), Qos.MAX_SUBMIT_JOBS_PER_ACCOUNT.name()))) {
                count(source, Measure.SUBMITTED_JOBS, Association.MAX_SUBMIT_JOBS);
            }
        }
    }

    private void addGroupLimits(Source source) {
        count(source, Measure.RUNNING_JOBS, Limits.GRP_JOBS);
        count(source, Measure.SUBMITTED_JOBS, Limits.GRP_SUBMIT_JOBS);
        count(source, Measure.SECONDS_USED, Limits.GRP_WALL);
        tres(source, Measure.TRES, Limits.GRP_TRES);
        tres(source, Measure.TRES_MINUTES_USED, Limits.GRP_TRES_MINS);
        tres(source, Measure.TRES_MINUTES_LEFT, Limits.GRP_TRES_RUN_MINS);
    }

    private void addJobLimits(Source source) {
        count(source, Measure.SECONDS_OF_A_JOB, Limits.MAX_WALL);
        tres(source, Measure.TRES_OF_A_JOB, Limits.MAX_TRES_PER_JOB);
        tres(source, Measure.TRES_ON_A_NODE, Limits.MAX_TRES_PER_NODE);
        tres(source, Measure.TRES_MINUTES_OF_A_JOB, Limits.MAX_TRES_MINS_PER_JOB);
    }

    private void count(Source source, Measure measure, RuleKey<Long> key) {
        source.values.get(key).ifPresent(limit -> add(source, measure, key, "", limit));
    }

    private void tres(Source source, Measure measure, RuleKey<Tres> key) {
        source.values
                .get(key)
                .ifPresent(limits -> limits.amounts()
                        .forEach((name, limit) -> add(source, measure, key, name, (long) (limit * factor))));
    }

    private void add(Source source, Measure measure, RuleKey<?> key, String tres, long limit) {
        if (source.isQos ? setByQos.add(key.name() + tres) : !setByQos.contains(key.name() + tres)) {
            caps.add(new Cap(measure, key.name(), source.owner, source.scope, tres, limit));
        }
    }

    private record Source(RuleValues values, String owner, Cap.Scope scope, boolean isQos) {}
}
