package org.placewright.views.jobs;

import static org.placewright.views.table.Column.Trait.BADGE;
import static org.placewright.views.table.Column.Trait.GROUPS;
import static org.placewright.views.table.Column.Trait.HIDDEN;
import static org.placewright.views.table.Column.Trait.SUMS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.Run;
import org.placewright.model.job.WaitCause;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.status.JobAccounts;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.navigation.JobScope;
import org.placewright.views.table.Column;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** The rows and columns of the Jobs page. */
public final class JobRows {
    /** An array's tasks fold into one line, which is named as Slurm names them all. */
    public static final RowKind<Job> KIND = RowKind.<Job>of("job", Job::id)
            .folding(
                    job -> job.arrayName().isEmpty() ? "" : job.arrayName().replace("#", "") + "_*", Job::tasksInArray);

    private final Snapshot snapshot;
    private final WaitCauses causes;
    private final JobAccounts accounts;

    private JobRows(Snapshot snapshot, WaitCauses causes) {
        this.snapshot = snapshot;
        this.causes = causes.prepared();
        accounts = new JobAccounts(snapshot.cluster().rules());
    }

    /** The newest first. */
    public static TableData<Job> of(Snapshot snapshot, WaitCauses causes, JobScope scope, JobFilter search) {
        List<Job> jobs = new ArrayList<>(snapshot.jobs().stream()
                .filter(scope.test().apply(snapshot, causes))
                .filter(search::matches)
                .toList());
        Collections.reverse(jobs);
        return new TableData<>(jobs, new JobRows(snapshot, causes).columns());
    }

    private List<Column<Job>> columns() {
        boolean hasAccounts =
                snapshot.jobs().stream().anyMatch(job -> !accounts.of(job).isEmpty());
        NodeTable nodes = snapshot.cluster().nodes();
        List<Column<Job>> columns = new ArrayList<>(List.of(
                Column.of("Id", job -> snapshot.isReal() ? job.label() : JobFacts.ids(job)),
                Column.of("Name", JobFacts::name, GROUPS),
                Column.of("User", job -> job.request().user(), GROUPS),
                Column.of("Account", accounts::of, GROUPS).with(HIDDEN, !hasAccounts),
                Column.of("State", job -> Words.of(job.state()), GROUPS, BADGE),
                Column.of("Cause", job -> causes.of(job).map(WaitCause::title).orElse(""), GROUPS),
                Column.of("Queue", Job::queue, GROUPS),
                Column.of("QOS", job -> job.request().qos().orElse(""), GROUPS, HIDDEN),
                Column.count(
                        "Nodes",
                        job -> OptionalLong.of(job.run()
                                .map(run -> run.shares().size())
                                .orElseGet(() -> job.request().chunks().stream()
                                        .mapToInt(Chunk::leastNodes)
                                        .sum())),
                        HIDDEN)));
        for (ResourceKind kind : ResourceKind.DECLARED) {
            columns.add(Column.<Job>amount(
                            kind.title(), kind, job -> job.totals().amount(kind), SUMS)
                    .with(HIDDEN, kind.mayBeUnknown() || nodes.total(kind, nodes.all()) == 0));
        }
        columns.addAll(List.of(
                Column.duration("Time", this::elapsed),
                Column.duration("Limit", job -> job.request().limitSeconds(), HIDDEN),
                Column.count("Priority", job -> job.site().priority(), HIDDEN),
                time("Submitted", Job::knownSubmission, job -> true).with(HIDDEN, true),
                time("Start", this::start, job -> job.run().isPresent()),
                time("Ended", Job::knownEnd, job -> job.state().isFinished()).with(HIDDEN, true),
                Column.<Job>decimal(
                                "Hops", 2, "", job -> job.run().map(Run::hops).orElse(Double.NaN))
                        .with(HIDDEN, snapshot.isReal()),
                Column.of("Scheduler's reason", job -> job.site().reason(), HIDDEN),
                Column.of("Request", JobFacts::request, HIDDEN),
                Column.of("Nodes, or why not", JobFacts::nodesOrReason)));
        return columns;
    }

    /** How long it has run, or else waited. */
    private OptionalLong elapsed(Job job) {
        OptionalLong from = job.run().isPresent() ? job.knownStart() : job.knownSubmission();
        OptionalLong to = job.state().isFinished() ? job.knownEnd() : OptionalLong.of(snapshot.clock());
        return from.isPresent() && to.isPresent()
                ? OptionalLong.of(Math.max(0, to.getAsLong() - from.getAsLong()))
                : OptionalLong.empty();
    }

    private OptionalLong start(Job job) {
        Run expected = snapshot.forecast().get(job.id());
        return job.run().isPresent()
                ? job.knownStart()
                : expected != null
                        ? OptionalLong.of(expected.started())
                        : job.site().estimatedStart();
    }

    /** The time of what has not happened yet is an estimate, and has a tilde. */
    private Column<Job> time(String title, Function<Job, OptionalLong> time, Predicate<Job> hasHappened) {
        return Column.<Job>of(
                        title,
                        job -> hasHappened.test(job)
                                ? Words.orUnknown(time.apply(job), snapshot.timeBase()::brief)
                                : time.apply(job).stream()
                                        .mapToObj(estimate ->
                                                "~" + snapshot.timeBase().brief(estimate))
                                        .findFirst()
                                        .orElse(""))
                .sortedBy(job ->
                        time.apply(job).stream().asDoubleStream().findFirst().orElse(Double.NaN));
    }
}
