package org.placewright.views.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.Usage;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.status.Overview;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.navigation.Panel;
import org.placewright.views.table.Column;
import org.placewright.views.table.TableData;

/** The rows and columns of the Policy page's tabs. */
public final class PolicyRows {
    /**
     * A setting, or an entry of a table of rules.
     *
     * @param name that of its entry in the table
     * @param title a setting's key, or what the entry is called here
     */
    public record Row(RuleTable table, String name, String title, int depth) {}

    /** The jobs that count under one account, user, QOS or licence. */
    private static final class Use {
        long running;
        long waiting;
        long cores;
        long licences;
        boolean knowsCores = true;

        void add(Job job) {
            waiting += job.state().isWaiting() ? job.tasksInArray() : 0;
            if (job.state() == JobState.RUNNING) {
                running++;
                cores += job.totals().amount(ResourceKind.CORES).orElse(0);
                knowsCores &= job.totals().knows(ResourceKind.CORES);
            }
        }
    }

    private final Snapshot snapshot;
    private final SiteRules rules;
    private final Map<String, Use> uses = new HashMap<>();

    private PolicyRows(Snapshot snapshot) {
        this.snapshot = snapshot;
        rules = snapshot.cluster().rules();
    }

    public static TableData<Row> of(Panel panel, Snapshot snapshot) {
        PolicyRows rows = new PolicyRows(snapshot);
        return switch (panel) {
            case ACCOUNTS -> rows.accounts();
            case QOS -> rows.qos();
            case LICENCES -> rows.licences();
            case PREEMPTION -> rows.preemption();
            default ->
                rows.settings(
                        Stream.concat(PolicyKeys.PRIORITY.stream(), PolicyKeys.ENFORCEMENT.stream())
                                .toList(),
                        List.of(),
                        row -> "",
                        row -> "");
        };
    }

    /** What the user should know before believing a tab; often nothing. */
    public static String note(Panel panel, Cluster cluster) {
        SlurmConfig config = cluster.rules().config();
        if (!SlurmSite.isOne(cluster)) {
            return "This page has Slurm's rules, and this cluster is not scheduled by them. Its own order and limits are in the inspector, for the cluster and for each queue.";
        }
        return switch (panel) {
            case PRIORITY ->
                config.hasMultifactorPriority()
                        ? ""
                        : "Jobs go by their arrival, since PriorityType is not priority/multifactor.";
            case ACCOUNTS, QOS ->
                config.isWhole()
                                && !config.values()
                                        .list(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                                        .contains("limits")
                        ? "No limit is enforced, since AccountingStorageEnforce lacks limits."
                        : "";
            case PREEMPTION ->
                config.values().has(SlurmConfig.PREEMPT_TYPE)
                        ? ""
                        : "No job preempts another, since there is no PreemptType.";
            default -> "";
        };
    }

    /** Settings of slurm.conf, and after them some further rows with their own value and meaning. */
    private TableData<Row> settings(
            List<PolicyKeys.Key> keys, List<Row> further, Function<Row, String> value, Function<Row, String> meaning) {
        Map<String, PolicyKeys.Key> byName =
                keys.stream().collect(Collectors.toMap(key -> key.rule().name(), key -> key));
        Function<Row, Optional<PolicyKeys.Key>> key = row -> Optional.ofNullable(byName.get(row.title));
        return new TableData<>(
                Stream.concat(
                                keys.stream()
                                        .map(one -> new Row(
                                                RuleTable.CONFIG,
                                                SiteRules.CONFIG_ENTRY,
                                                one.rule().name(),
                                                0)),
                                further.stream())
                        .toList(),
                List.of(
                        Column.of("Setting", Row::title),
                        Column.of(
                                "Value",
                                row -> key.apply(row)
                                        .map(own -> settingText(own.rule()))
                                        .orElseGet(() -> value.apply(row))),
                        Column.of(
                                "Meaning",
                                row -> key.apply(row).map(PolicyKeys.Key::help).orElseGet(() -> meaning.apply(row)))));
    }

    /** What a part of a configuration leaves out is not known to have its default. */
    private String settingText(RuleKey<?> key) {
        RuleValues values = rules.config().values();
        return values.has(key)
                ? values.text(key)
                : !rules.config().isWhole() ? "not stated" : values.text(key).isEmpty() ? "none" : values.text(key);
    }

    private TableData<Row> preemption() {
        return settings(
                PolicyKeys.PREEMPTION,
                rules.qos().stream()
                        .map(qos -> new Row(RuleTable.QOS, qos.name(), "QOS " + qos.name(), 0))
                        .toList(),
                row -> values(row).has(Qos.PREEMPT) ? "preempts " + values(row).text(Qos.PREEMPT) : "preempts none",
                row -> {
                    List<String> by = rules.qos().stream()
                            .filter(other -> other.values().list(Qos.PREEMPT).contains(row.name))
                            .map(Qos::name)
                            .toList();
                    return by.isEmpty()
                            ? "No QOS preempts it"
                            : "Preempted by " + String.join(", ", by) + ": "
                                    + (values(row).has(Qos.PREEMPT_MODE)
                                                    ? values(row).text(Qos.PREEMPT_MODE)
                                                    : settingText(SlurmConfig.PREEMPT_MODE))
                                            .toLowerCase(Locale.ROOT);
                });
    }

    private TableData<Row> accounts() {
        SchedulingContext context = snapshot.explainer().context();
        countBy(
                context,
                payer -> Stream.concat(
                        payer.association().map(own -> own.id().toString()).stream(), payer.accounts().stream()));
        EngineState running = snapshot.engineState().withJobs(snapshot.usage().running());
        Map<String, Double> factors =
                rules.associations().isEmpty() ? Map.of() : new Engine(context, running, any -> {}).fairShares();

        Map<String, List<Association>> children = rules.associations().stream()
                .collect(Collectors.groupingBy(one -> one.parent()
                        .filter(parent -> rules.association(parent).isPresent()
                                && !rules.accountsAbove(one).contains(one.id().toString()))
                        .map(Object::toString)
                        .orElse("")));
        Map<String, Double> ofSiblings = new HashMap<>();
        children.values().forEach(siblings -> {
            long sum = siblings.stream()
                    .mapToLong(one -> shares(one.values()).orElse(0))
                    .sum();
            siblings.forEach(one -> shares(one.values())
                    .ifPresent(own -> ofSiblings.put(one.id().toString(), 100.0 * (double) own / (double) sum)));
        });
        List<Row> rows = new ArrayList<>();
        addBelow("", 0, children, rows);

        double allUsage = usage(Association.ROOT);
        List<Column<Row>> columns = new ArrayList<>(List.of(
                Column.of("Account or user", Row::title),
                Column.<Row>count("Shares", row -> shares(values(row)))
                        .showing(row -> values(row).text(Association.FAIRSHARE)),
                Column.decimal("Of its level", 0, "%", row -> ofSiblings.getOrDefault(row.name, Double.NaN)),
                Column.decimal(
                        "Of all usage", 1, "%", row -> allUsage > 0 ? 100 * usage(row.name) / allUsage : Double.NaN),
                Column.decimal("Fair share", 2, "", row -> factors.getOrDefault(row.name, Double.NaN))));
        columns.addAll(useColumns());
        columns.addAll(List.of(
                Column.of("QOS", row -> values(row).text(Association.QOS)),
                Column.of(
                        "Limits",
                        row -> stated(
                                row,
                                Association.PARENT,
                                Association.DEFAULT,
                                Association.FAIRSHARE,
                                Association.QOS))));
        return new TableData<>(rows, columns);
    }

    /** An account's own users come before the accounts within it. */
    private static void addBelow(String parent, int depth, Map<String, List<Association>> children, List<Row> rows) {
        children.getOrDefault(parent, List.of()).stream()
                .map(Association::id)
                .sorted(Comparator.comparing(id -> !id.isUser()))
                .forEach(id -> {
                    rows.add(new Row(
                            RuleTable.ASSOCIATIONS,
                            id.toString(),
                            id.isUser()
                                    ? "user " + id.user() + (id.partition().isEmpty() ? "" : " in " + id.partition())
                                    : id.account(),
                            depth));
                    addBelow(id.toString(), depth + 1, children, rows);
                });
    }

    private TableData<Row> qos() {
        countBy(snapshot.explainer().context(), payer -> payer.qosNames().stream());
        List<Column<Row>> columns = new ArrayList<>(List.of(
                Column.of("QOS", Row::title),
                Column.count(
                        "Priority",
                        row -> OptionalLong.of(values(row).get(Qos.PRIORITY).orElse(0L)))));
        columns.addAll(useColumns());
        columns.add(Column.of("Limits and settings", row -> stated(row, Qos.PRIORITY)));
        return new TableData<>(entries(RuleTable.QOS), columns);
    }

    private TableData<Row> licences() {
        for (Job job : snapshot.engineState().jobs()) {
            job.request()
                    .option(JobOption.Licenses.class)
                    .ifPresent(asked -> asked.counts().forEach((name, count) -> {
                        Use use = uses.computeIfAbsent(name, any -> new Use());
                        use.add(job);
                        use.licences += job.state().holdsNodes() ? count : 0;
                    }));
        }
        // A real scheduler also counts the jobs that it does not show.
        ToLongFunction<Row> used =
                row -> Optional.ofNullable(rules.table(RuleTable.LICENCE_USAGE).get(row.name))
                        .filter(any -> snapshot.isReal())
                        .flatMap(usage -> usage.get(Licence.USED))
                        .orElse(use(row).licences);
        ToLongFunction<Row> total = row -> values(row).get(Licence.TOTAL).orElse(0L);
        return new TableData<>(
                entries(RuleTable.LICENCES),
                List.of(
                        Column.of("Licence", Row::title),
                        Column.count("Total", row -> OptionalLong.of(total.applyAsLong(row))),
                        Column.count("In use", row -> OptionalLong.of(used.applyAsLong(row))),
                        Column.count(
                                "Not in use",
                                row -> OptionalLong.of(Math.max(0, total.applyAsLong(row) - used.applyAsLong(row)))),
                        Column.count("Running", row -> OptionalLong.of(use(row).running)),
                        Column.count("Waiting", row -> OptionalLong.of(use(row).waiting))));
    }

    private List<Column<Row>> useColumns() {
        return List.of(
                Column.count("Running", row -> OptionalLong.of(use(row).running)),
                Column.count(
                        "Cores", row -> use(row).knowsCores ? OptionalLong.of(use(row).cores) : OptionalLong.empty()),
                Column.count("Waiting", row -> OptionalLong.of(use(row).waiting)));
    }

    private void countBy(SchedulingContext context, Function<Payer, Stream<String>> names) {
        Function<Job, List<String>> queues = Overview.queuesOfJobs(snapshot.cluster());
        context.slurm()
                .ifPresent(site -> snapshot.engineState()
                        .jobs()
                        .forEach(job -> names.apply(site.payer(
                                        job.request(),
                                        queues.apply(job).stream().findFirst().orElse("")))
                                .forEach(name -> uses.computeIfAbsent(name, any -> new Use())
                                        .add(job))));
    }

    private List<Row> entries(RuleTable table) {
        return rules.table(table).keySet().stream()
                .map(name -> new Row(table, name, name, 0))
                .toList();
    }

    private String stated(Row row, RuleKey<?>... shownElsewhere) {
        return String.join(
                "  ",
                PolicyKeys.stated(
                        PolicyKeys.of(row.table, row.name).stream()
                                .filter(key -> !List.of(shownElsewhere).contains(key.rule()))
                                .toList(),
                        values(row)));
    }

    private Use use(Row row) {
        return uses.getOrDefault(row.name, new Use());
    }

    private RuleValues values(Row row) {
        return rules.table(row.table).getOrDefault(row.name, RuleValues.NONE);
    }

    private static OptionalLong shares(RuleValues values) {
        return values.get(Association.FAIRSHARE).orElseThrow().count();
    }

    /** NaN if it was not read. */
    private double usage(String name) {
        return rules.usage(Association.Id.parse(name))
                .values()
                .get(Usage.RAW_USAGE)
                .map(Long::doubleValue)
                .orElse(Double.NaN);
    }
}
