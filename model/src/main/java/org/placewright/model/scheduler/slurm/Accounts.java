package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Request;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Finds a job's association and QOS as Slurm does. Answers are remembered. */
public final class Accounts {
    private static final String USUAL_QOS = "normal";

    private record Key(String user, Optional<String> account, Optional<String> qos, String queue) {}

    private final SiteRules rules;
    private final List<String> enforced;
    private final Set<String> tracked;
    private final boolean billsLargestOnly;
    private final long halfLife;
    private final Map<String, Qos> qosByName;
    private final Map<String, List<Association>> ofUser;
    private final Map<Key, Payer> payers = new HashMap<>();

    Accounts(SiteRules rules) {
        this.rules = rules;
        SlurmConfig config = rules.config();
        // Someone who gives QOS or associations without the configuration expects them to count.
        enforced = config.isWhole() || config.values().has(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                ? config.values().list(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                : List.of("associations", "limits", "qos");
        halfLife = config.get(SlurmConfig.PRIORITY_DECAY_HALF_LIFE).orElse(0L);
        tracked = Set.copyOf(config.values().list(SlurmConfig.ACCOUNTING_STORAGE_TRES));
        billsLargestOnly = config.values().list(SlurmConfig.PRIORITY_FLAGS).contains("MAX_TRES");
        qosByName = rules.qos().stream()
                .collect(Collectors.toMap(qos -> qos.name().toLowerCase(Locale.ROOT), qos -> qos, (one, other) -> one));
        ofUser = rules.associations().stream()
                .filter(one -> one.id().isUser())
                .collect(Collectors.groupingBy(one -> one.id().user()));
    }

    public boolean enforces(String what) {
        return enforced.contains(what);
    }

    /** Whether the limits that the site enforces were read, so that the engine can say when a job is at one. */
    public boolean knowsLimits() {
        return enforces("limits") && !qosByName.isEmpty() && !ofUser.isEmpty();
    }

    /** A user who may see only their own associations does not see root's. */
    public boolean knowsAllUsers() {
        return ofUser.containsKey("root");
    }

    boolean tracks(String tres) {
        return tracked.contains(tres) || (tracked.isEmpty() && !rules.config().isWhole());
    }

    boolean billsLargestOnly() {
        return billsLargestOnly;
    }

    public Optional<Qos> qos(String name) {
        return Optional.ofNullable(qosByName.get(name));
    }

    /** The limits that a QOS or an association sets itself, whoever they then hold for. */
    public RuleValues limitsOf(Cap.Scope scope) {
        return scope.association()
                .map(id -> rules.association(id).map(Association::values))
                .orElseGet(() -> qos(scope.qos()).map(Qos::values))
                .orElse(RuleValues.NONE);
    }

    /** Whether any limit counts these jobs together. */
    public boolean limitsGroup(Cap.Scope scope) {
        RuleValues values = scope.association()
                .flatMap(rules::association)
                .map(own -> rules.effective(own).values())
                .orElseGet(() -> limitsOf(scope));
        return Stream.of(
                        Limits.GRP_JOBS,
                        Limits.GRP_WALL,
                        Limits.GRP_TRES,
                        Limits.GRP_TRES_MINS,
                        Limits.GRP_TRES_RUN_MINS,
                        Association.MAX_JOBS,
                        Qos.MAX_JOBS_PER_USER,
                        Qos.MAX_TRES_PER_USER,
                        Qos.MAX_TRES_RUN_MINS_PER_USER,
                        Qos.MAX_JOBS_PER_ACCOUNT,
                        Qos.MAX_TRES_PER_ACCOUNT,
                        Qos.MAX_TRES_RUN_MINS_PER_ACCOUNT)
                .anyMatch(values::has);
    }

    /** The seconds in which usage halves, or 0 if it stays. */
    public long halfLife() {
        return halfLife;
    }

    Payer payer(Request request, String queue, Partition partition) {
        return payers.computeIfAbsent(
                new Key(request.user(), request.account(), request.qos(), queue), key -> resolve(key, partition));
    }

    private Payer resolve(Key key, Partition partition) {
        Optional<String> account = key.account.map(name -> name.toLowerCase(Locale.ROOT));
        List<Association> own = ofUser.getOrDefault(key.user, List.of());
        Optional<Association> found = find(own, account, key.queue)
                .or(() -> enforces("associations") ? Optional.empty() : find(own, Optional.empty(), key.queue));
        Optional<Association> association = found.map(rules::effective);
        List<String> accounts =
                found.map(rules::accountsAbove).orElse(account.stream().toList());
        List<String> allowedQos =
                association.map(one -> one.values().list(Association.QOS)).orElse(List.of());
        String qosName = key.qos
                .map(name -> Words.list(name.toLowerCase(Locale.ROOT)))
                .flatMap(names -> names.stream().findFirst())
                .or(() -> association.flatMap(one -> one.values().get(Association.DEFAULT_QOS)))
                .orElse(allowedQos.size() == 1 ? allowedQos.get(0) : USUAL_QOS);
        Optional<Qos> qos = qos(qosName);
        List<Qos> limiting = Stream.concat(qos(partition.limitingQos()).stream(), qos.stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        if (qos.filter(one -> one.hasFlag("OverPartQOS")).isPresent()) {
            Collections.reverse(limiting);
        }
        List<Association> levels = Stream.concat(
                        association.stream(),
                        association.stream()
                                .flatMap(any -> accounts.stream())
                                .flatMap(name -> rules.association(Association.Id.ofAccount(name)).stream()))
                .toList();
        return new Payer(
                key.user,
                association,
                accounts,
                qos,
                limiting.stream().map(Qos::name).toList(),
                enforces("limits")
                        ? Caps.of(key.user, accounts.isEmpty() ? "" : accounts.get(0), limiting, levels)
                        : List.of(),
                found.isEmpty() && enforces("associations") && (knowsAllUsers() || !own.isEmpty())
                        ? noAssociation(key, own)
                        : qosRefusal(qosName, qos, allowedQos, key.user),
                association.map(one -> one.id().toString()).orElse("/" + key.user));
    }

    /** One for the partition comes before one for all. Where the default account is not known, the first is taken for it. */
    private static Optional<Association> find(List<Association> own, Optional<String> asked, String queue) {
        Optional<String> account = asked.or(() -> own.stream()
                .min(Comparator.comparing(one -> !one.values().is(Association.DEFAULT)))
                .map(one -> one.id().account()));
        return own.stream()
                .filter(one -> account.equals(Optional.of(one.id().account())))
                .filter(one ->
                        one.id().partition().isEmpty() || one.id().partition().equalsIgnoreCase(queue))
                .max(Comparator.comparing(one -> one.id().partition()));
    }

    private static String noAssociation(Key key, List<Association> own) {
        return own.isEmpty()
                ? "user " + key.user + " is in no account"
                : "user " + key.user + " may not use "
                        + key.account
                                .map(name -> "account " + Words.quote(name))
                                .orElse("their default account")
                        + " in queue " + Words.quote(key.queue) + "; they have "
                        + Words.some(
                                own.stream()
                                        .map(one -> one.id().account()
                                                + (one.id().partition().isEmpty()
                                                        ? ""
                                                        : " in " + one.id().partition()))
                                        .toList(),
                                6);
    }

    private String qosRefusal(String name, Optional<Qos> qos, List<String> allowed, String user) {
        if (!enforces("qos")) {
            return "";
        }
        if (qos.isEmpty() && !qosByName.isEmpty()) {
            return Names.unknown("QOS", name, qosByName.keySet()).reason();
        }
        return allowed.isEmpty() || allowed.contains(name)
                ? ""
                : "user " + user + " may not use QOS " + name + "; they have " + Words.some(allowed, 6);
    }
}
