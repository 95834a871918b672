package org.placewright.views.overview;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.picture.Plot;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.status.Attention;
import org.placewright.model.status.Capacity;
import org.placewright.model.status.JobCounts;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.status.Overview;
import org.placewright.model.status.Supply;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.JobScope;
import org.placewright.views.navigation.NodeScope;
import org.placewright.views.navigation.Panel;

/**
 * The Overview as it is worded, with where each figure leads.
 *
 * @param jobs the running, the waiting and any suspended ones
 */
public record OverviewModel(
        List<OverviewModel.Card> cards,
        List<OverviewModel.Notice> notices,
        List<OverviewModel.Total> jobs,
        List<OverviewModel.Share> causes,
        List<OverviewModel.QueueRow> queues,
        String note,
        List<Plot> plots) {
    private static final int MOST_QUEUES = 10;

    public record Figure(String id, String text, Consumer<WorkspaceModel> open) {}

    /** The shares are of its parts, and 0 where they are not known. */
    public record Card(Figure total, String headline, List<Figure> parts, double[] shares) {}

    /** The style is a severity. */
    public record Notice(Feather icon, String style, Figure headline, String detail) {}

    public record Total(Figure count, String label) {}

    public record Share(Figure label, Figure count, double share) {}

    public record QueueRow(Figure name, double share, Figure load, Figure running, Figure waiting, Figure longest) {}

    /** The design is shown without jobs. */
    public static OverviewModel of(Snapshot snapshot, WaitCauses causes, boolean withUse) {
        Cluster cluster = snapshot.cluster();
        EngineState state = withUse
                ? snapshot.engineState()
                : snapshot.engineState().withJobs(List.of()).withUnlisted(List.of());
        Overview overview =
                Overview.of(cluster, state, withUse ? snapshot.usage() : NodeUsage.idle(cluster.nodes()), causes);
        JobCounts jobs = overview.jobs();
        LongFunction<String> counted = count ->
                overview.jobsAreKnown() ? Words.number(count) : count == 0 ? Words.UNKNOWN : Words.number(count) + "+";

        List<Total> totals = new ArrayList<>(List.of(
                new Total(ofJobs("running", counted.apply(jobs.running()), JobScope.RUNNING), "running"),
                new Total(ofJobs("waiting", counted.apply(jobs.waiting()), JobScope.WAITING), "waiting")));
        if (jobs.suspended() > 0) {
            totals.add(new Total(
                    ofJobs(
                            "suspended",
                            counted.apply(jobs.suspended()),
                            JobScope.where("Suspended", job -> job.state() == JobState.SUSPENDED)),
                    "suspended"));
        }
        return new OverviewModel(
                overview.capacities().stream().map(OverviewModel::card).toList(),
                Stream.concat(overview.attention().stream().map(OverviewModel::notice), problems(snapshot).stream())
                        .toList(),
                totals,
                jobs.causes().stream()
                        .map(cause -> new Share(
                                ofJobs("cause-" + Words.of(cause), cause.title(), JobScope.waitingFor(cause)),
                                ofJobs(
                                        "waiting-" + Words.of(cause),
                                        Words.number(jobs.waiting(cause)),
                                        JobScope.waitingFor(cause)),
                                (double) jobs.waiting(cause) / (double) jobs.waiting()))
                        .toList(),
                overview.queues().stream()
                        .sorted(Comparator.comparingLong(
                                queue -> -queue.jobs().waiting() - queue.jobs().running()))
                        .limit(MOST_QUEUES)
                        .map(queue -> row(queue, snapshot.clock(), counted))
                        .toList(),
                !withUse
                        ? "This is the design, which has no jobs. Simulation and Live show them."
                        : !overview.jobsAreKnown() ? "The scheduler does not show you every job." : "",
                withUse ? PlotGrid.overTime(snapshot).stream().limit(2).toList() : List.of());
    }

    private static Card card(Capacity capacity) {
        String id = capacity.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
        Figure total = ofNodes(
                id,
                capacity.title() + ": " + capacity.text(capacity.total()),
                NodeScope.of(capacity.title(), Optional.empty()));
        return new Card(
                total,
                percent(capacity.share(Capacity.Use.USED)),
                Stream.of(Capacity.Use.values())
                        .map(use -> ofNodes(
                                id + "-" + Words.of(use),
                                capacity.text(capacity.part(use).amount()) + " "
                                        + Words.of(use).replace('-', ' '),
                                NodeScope.of(capacity.title(), Optional.of(use))))
                        .toList(),
                Stream.of(Capacity.Use.values())
                        .mapToDouble(use -> capacity.share(use).orElse(0))
                        .toArray());
    }

    /** Neither 0% nor 100% stands for what is only nearly so. */
    private static String percent(OptionalDouble share) {
        double value = share.orElse(0);
        return share.isEmpty()
                ? ""
                : (value > 0 && value < 1
                                ? Math.max(1, Math.min(99, Math.round(100 * value)))
                                : Math.round(100 * value))
                        + "%";
    }

    private static Notice notice(Attention attention) {
        String id = "attention-" + Words.of(attention.kind());
        Figure headline = attention.nodes().isEmpty()
                ? ofJobs(id, attention.headline(), JobScope.waitingFor(WaitCause.IMPOSSIBLE))
                : new Figure("figure-" + id, attention.headline(), model -> {
                    model.select(new Focus.Nodes(attention.nodes()));
                    model.navigation()
                            .show(NodeScope.named(
                                    Words.capitalised(Words.of(attention.kind())) + ": "
                                            + Words.count(attention.nodes().size(), "node"),
                                    attention.nodes()));
                });
        return switch (attention.kind()) {
            case DOWN -> new Notice(Feather.X_OCTAGON, "error", headline, attention.detail());
            case NEVER_RUNS -> new Notice(Feather.SLASH, "error", headline, attention.detail());
            case DRAINED -> new Notice(Feather.ALERT_TRIANGLE, "warning", headline, attention.detail());
            case IDLE -> new Notice(Feather.PAUSE_CIRCLE, "warning", headline, attention.detail());
            case MAINTENANCE -> new Notice(Feather.TOOL, "note", headline, attention.detail());
            case RESERVATION -> new Notice(Feather.CALENDAR, "note", headline, attention.detail());
        };
    }

    private static Optional<Notice> problems(Snapshot snapshot) {
        List<Problem> errors = snapshot.design().problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .toList();
        return errors.stream()
                .findFirst()
                .map(first -> new Notice(
                        Feather.ALERT_CIRCLE,
                        "error",
                        new Figure(
                                "figure-errors",
                                Words.count(errors.size(), "error") + " in the configuration",
                                model -> model.navigation().show(Panel.PROBLEMS)),
                        Words.sentence(first.message())));
    }

    private static QueueRow row(Overview.QueueLoad queue, long now, LongFunction<String> counted) {
        String name = queue.name();
        Supply cores = queue.cores();
        OptionalDouble share = cores.used().isEmpty() || cores.total().orElse(0) == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of((double) cores.used().getAsLong()
                        / (double) cores.total().getAsLong());
        Optional<Job> longest = queue.jobs().longestWaiting();
        Consumer<WorkspaceModel> select = model -> model.select(new Focus.OfQueue(name));
        return new QueueRow(
                new Figure(
                        "figure-queue-" + name,
                        name,
                        select.andThen(model -> model.navigation().show(Panel.QUEUES))),
                share.orElse(0),
                new Figure(
                        "figure-load-" + name,
                        share.isEmpty() ? Words.UNKNOWN : percent(share),
                        select.andThen(model -> model.navigation()
                                .show(NodeScope.named("Nodes of " + name, model.highlightedNames())))),
                ofJobs("running-in-" + name, counted.apply(queue.jobs().running()), JobScope.RUNNING.inQueue(name)),
                ofJobs("waiting-in-" + name, counted.apply(queue.jobs().waiting()), JobScope.WAITING.inQueue(name)),
                new Figure(
                        "figure-longest-" + name,
                        longest.map(job -> Durations.rough((double) Math.max(0, now - job.eligibleSince())))
                                .orElse(""),
                        model -> {
                            model.navigation().show(JobScope.WAITING.inQueue(name));
                            longest.ifPresent(job -> model.select(new Focus.OfJob(job.id())));
                        }));
    }

    private static Figure ofJobs(String id, String text, JobScope scope) {
        return new Figure("figure-" + id, text, model -> model.navigation().show(scope));
    }

    private static Figure ofNodes(String id, String text, NodeScope scope) {
        return new Figure("figure-" + id, text, model -> model.navigation().show(scope));
    }
}
