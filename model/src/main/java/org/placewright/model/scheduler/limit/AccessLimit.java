package org.placewright.model.scheduler.limit;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.slurm.Partition;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.text.Words;

/** Who may use a partition, with which account and QOS, and how large an array may be. */
public record AccessLimit(SlurmSite site) implements Limit {
    private enum Code implements Reason.Kind {
        ACCESS,
        ARRAY_SIZE
    }

    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        String name = queue.definition().name();
        Payer payer = site.payer(request, name);
        if (request.is(Request.Flag.ACCEPTED)) {
            // What Slurm refuses at once it has let pass, but it takes a job that the partition's lists keep waiting.
            return listRefusal(site.partition(name), payer, request)
                    .map(rule -> Reason.of(Code.ACCESS, queue.definition().label() + " " + rule));
        }
        return arrayRefusal(request)
                .or(() -> Optional.of(payer.refusal())
                        .filter(cause -> !cause.isEmpty())
                        .or(() -> partitionRefusal(site.partition(name), request)
                                .or(() -> listRefusal(site.partition(name), payer, request))
                                .map(rule -> queue.definition().label() + " " + rule))
                        .or(() -> qosRefusal(payer, request))
                        .map(cause -> Reason.of(Code.ACCESS, cause)));
    }

    private Optional<Reason> arrayRefusal(Request request) {
        boolean isKnown = site.config().isWhole() || site.config().values().has(SlurmConfig.MAX_ARRAY_SIZE);
        long size = site.config()
                .get(SlurmConfig.MAX_ARRAY_SIZE)
                .filter(any -> isKnown)
                .orElse(Long.MAX_VALUE);
        int tasks = site.parameters().mostArrayTasks();
        return request.option(JobOption.ArraySize.class)
                .map(array -> array.lastIndex() >= size
                        ? "an array's indexes must be below MaxArraySize=" + size + ", and it has " + array.lastIndex()
                        : tasks > 0 && array.tasks() > tasks
                                ? "an array has at most max_array_tasks=" + tasks + " jobs, not " + array.tasks()
                                : null)
                .map(cause -> Reason.of(Code.ARRAY_SIZE, cause));
    }

    private static Optional<String> partitionRefusal(Partition partition, Request request) {
        boolean isRoot = request.user().equals("root");
        if (partition.needsReservation()
                && request.option(JobOption.InReservation.class).isEmpty()) {
            return Optional.of("takes only jobs in a reservation (ReqResv)");
        }
        if (isRoot ? partition.refusesRoot() : partition.isRootOnly()) {
            return Optional.of(
                    isRoot ? "takes no jobs of root (DisableRootJobs)" : "takes only jobs of root (RootOnly)");
        }
        return Optional.empty();
    }

    /** An account or QOS that is not known is given the benefit of the doubt, and a caveat. */
    private Optional<String> listRefusal(Partition partition, Payer payer, Request request) {
        boolean knowsParents = payer.association().isPresent()
                || partition.accounts().allowed().isEmpty()
                || !site.config().isWhole();
        if (site.accounts().enforces("associations")
                && !payer.accounts().isEmpty()
                && knowsParents
                && !partition.accounts().admits(payer.accounts())) {
            return Optional.of(closedTo("account " + payer.accounts().get(0), partition.accounts(), "Accounts"));
        }
        return payer.qos()
                .filter(any -> payer.association().isPresent())
                .map(Qos::name)
                .or(request::qos)
                .filter(name -> (site.config().hasAccounting() || !site.config().isWhole())
                        && !partition.qos().admits(List.of(name.toLowerCase(Locale.ROOT))))
                .map(name -> closedTo("QOS " + name, partition.qos(), "Qos"));
    }

    private static String closedTo(String whom, Partition.Access access, String key) {
        return "is closed to " + whom + " (" + (access.allowed().isEmpty() ? "Deny" : "Allow") + key + "="
                + Words.some(new TreeSet<>(access.allowed().isEmpty() ? access.denied() : access.allowed()), 6) + ")";
    }

    private static Optional<String> qosRefusal(Payer payer, Request request) {
        return payer.qos()
                .filter(qos -> qos.hasFlag("RequiresReservation")
                        && request.option(JobOption.InReservation.class).isEmpty())
                .map(qos -> "QOS " + qos.name() + " is only for jobs in a reservation");
    }
}
