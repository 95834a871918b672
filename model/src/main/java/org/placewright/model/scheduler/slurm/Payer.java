package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Qos;

/**
 * The association and QOS under which a user's jobs run in one partition. Jobs that have the same share one instance.
 *
 * @param association with what it inherits; none if the site has none for the job, or they were not read
 * @param accounts the job's account and those above it, as far as they are known
 * @param qosNames the job's QOS and its partition's, in the order in which their limits count
 * @param caps the limits that hold, each as the first to set it has it
 * @param refusal why Slurm would refuse the job, or empty
 * @param usageKey what its usage is stored under: its association, or else its user
 */
public record Payer(
        String user,
        Optional<Association> association,
        List<String> accounts,
        Optional<Qos> qos,
        List<String> qosNames,
        List<Cap> caps,
        String refusal,
        String usageKey) {

    public boolean hasQosFlag(String flag) {
        return qos.filter(own -> own.hasFlag(flag)).isPresent();
    }

    /** Every group of jobs that a limit could count its jobs in. */
    public List<Cap.Scope> scopes() {
        List<Cap.Scope> scopes = new ArrayList<>();
        for (String name : qosNames) {
            scopes.add(Cap.Scope.ofQos(name));
            scopes.add(Cap.Scope.ofUserInQos(name, user));
            accounts.stream().limit(1).forEach(account -> scopes.add(Cap.Scope.ofAccountInQos(name, account)));
        }
        association.ifPresent(own -> {
            scopes.add(Cap.Scope.of(own.id()));
            accounts.forEach(account -> scopes.add(Cap.Scope.of(Association.Id.ofAccount(account))));
        });
        return scopes;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It is a key of the engine's counts, and its parts are long to compare.
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
