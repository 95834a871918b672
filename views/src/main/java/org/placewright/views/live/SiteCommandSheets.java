package org.placewright.views.live;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.explain.RackImpact;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.site.ChangeResult;
import org.placewright.model.site.JobMove;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.RealSite;
import org.placewright.model.workspace.SlurmSubmission;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.SiteControl;
import org.placewright.views.common.WorkspaceModel;

/** Changes of the real cluster. Each shows its exact commands, asks, runs them and logs them. */
public record SiteCommandSheets(Context context, LiveModel live) implements SiteControl {
    /** Each change of a job is logged and read back by itself, which costs the scheduler two requests. */
    private static final int MOST_JOBS = 200;

    private static final Duration TYPING_PAUSE = Duration.ofMillis(400);

    /** Reads the form at once, and leaves the slow part for later. */
    private interface Plan {
        BiFunction<SiteCommands, Reading, List<SiteCommand>> fromForm();
    }

    @Override
    public void change(HealthEdits.Change change) {
        List<String> nodes = context.model().highlightedNames();
        Form form = Form.forSheet();
        switch (change) {
            case DRAIN -> {
                Field<String> reason = form.text("health-reason", "Reason", "", "as the scheduler should show it");
                form.with(Controls.withId(Controls.paragraph(touchedByADrain(nodes)), "drain-touches"));
                ask("Drain " + HostList.brief(nodes), form, () -> {
                    String typed = reason.get();
                    return (commands, reading) -> List.of(commands.drain(nodes, typed));
                });
            }
            case RESUME -> {
                Field<String> reason = form.text(
                        "health-reason", "Only if the reason is", "", "empty resumes them whatever their reason");
                ask("Resume " + HostList.brief(nodes), form, () -> {
                    String typed = reason.get();
                    return (commands, reading) -> List.of(commands.resume(nodes, typed));
                });
            }
            case FAIL ->
                context.model()
                        .report(new Refusal("a failure can only be simulated; on the real cluster, drain the nodes"));
        }
    }

    @Override
    public void act(JobAction action, List<Job> jobs) {
        askAbout(
                Controls.title(action),
                jobs,
                action::appliesTo,
                action == JobAction.CANCEL
                        ? SiteCommands::cancel
                        : (commands, id) -> commands.move(JobMove.valueOf(action.name()), id));
    }

    /** The scheduler drains only nodes, but work on a rack puts its switches at risk too. */
    private String touchedByADrain(List<String> nodes) {
        Snapshot now = context.model().snapshot();
        Set<String> drained = Set.copyOf(nodes);
        List<String> running = now.jobs().stream()
                .filter(job -> job.state().holdsNodes() && job.nodes().stream().anyMatch(drained::contains))
                .map(Job::label)
                .toList();
        List<String> ofRack = context.model().focus() instanceof Focus.OfRack rack
                ? RackImpact.ofRack(now.cluster(), now.design().fabric(), now.engineState(), rack.name())
                : List.of();
        return Stream.concat(
                        Stream.of(
                                running.isEmpty()
                                        ? "no job runs there"
                                        : Words.count(running.size(), "job", "runs", "run") + " there, and may finish: "
                                                + Words.some(running, 8)),
                        ofRack.stream().limit(8))
                .map(line -> Words.sentence(line) + ".")
                .collect(Collectors.joining("\n"));
    }

    /** The selected jobs that run. */
    public void requeue() {
        Predicate<Job> runs = job -> job.state() == JobState.RUNNING;
        Set<Long> ids = context.model().focus().jobIds();
        askAbout(
                "Requeue",
                context.model().snapshot().jobs().stream()
                        .filter(job -> ids.contains(job.id()) && runs.test(job))
                        .toList(),
                runs,
                (commands, id) -> commands.move(JobMove.REQUEUE, id));
    }

    private void askAbout(
            String verb,
            List<Job> jobs,
            Predicate<Job> applies,
            BiFunction<SiteCommands, String, SiteCommand> command) {
        if (jobs.isEmpty() || jobs.size() > MOST_JOBS) {
            context.model()
                    .report(new Refusal(
                            jobs.isEmpty()
                                    ? "select the running jobs first"
                                    : "at most " + MOST_JOBS + " real jobs are changed at once, and "
                                            + Words.number(jobs.size()) + " are selected"));
            return;
        }
        ask(
                verb + " " + (jobs.size() == 1 ? "job " + jobs.get(0).label() : Words.count(jobs.size(), "job")),
                Form.forSheet(),
                () -> (commands, reading) -> {
                    // Of several, one that has moved on meanwhile is left out.
                    Set<String> still = reading.jobs().stream()
                            .filter(applies)
                            .map(Job::externalId)
                            .collect(Collectors.toSet());
                    return jobs.stream()
                            .map(Job::externalId)
                            .filter(id -> jobs.size() == 1 || still.contains(id))
                            .map(id -> command.apply(commands, id))
                            .toList();
                });
    }

    /** A maintenance window, on the highlighted nodes if there are any. */
    public void reserve() {
        WorkspaceModel model = context.model();
        Form form = Form.forSheet();
        Field<String> name = form.text("window-name", "Name", "maintenance", "");
        Field<List<String>> nodes = Inputs.highlightedOrAll(form, "window-nodes", model);
        Field<Long> delay = form.text("window-delay", "Starts in", "1d", "", Durations::parse);
        Field<Long> length = form.text("window-length", "Lasts", "4h", "", Durations::parse);
        ask("Plan maintenance", form, () -> {
            Snapshot now = model.snapshot();
            long start = now.clock() + delay.get();
            Reservation window = new Reservation(
                    name.get(), Reservation.Kind.MAINTENANCE, nodes.get(), start, start + length.get(), List.of());
            return (commands, reading) -> List.of(commands.reserve(
                    window, new SchedulingContext(now.cluster(), now.design().fabric()), now.engineState()));
        });
    }

    public void unreserve() {
        List<String> names = context.cluster().rules().reservations().stream()
                .map(SiteReservation::name)
                .toList();
        if (names.isEmpty()) {
            context.model().report(new Refusal("the cluster lists no reservation"));
            return;
        }
        Form form = Form.forSheet();
        Field<String> name = form.choice("window-name", "Reservation", names, one -> one, names.get(0));
        ask("Delete a reservation", form, () -> {
            String chosen = name.get();
            return (commands, reading) -> List.of(commands.unreserve(chosen));
        });
    }

    public void applyTags() {
        Cluster design = context.model().session().latest().cluster();
        ask(
                "Apply the design's tags",
                Form.forSheet(),
                () -> (commands, reading) -> List.of(commands.applyTags(design)));
    }

    public void submit() {
        Form form = Form.forSheet();
        Field<Path> script = SaveAs.anyFile(form, "Script");
        Field<String> options = form.text("sbatch-options", "Options", "", "as for sbatch");
        ask("Place a script and submit it", form, () -> {
            Path path = script.get();
            String typed = options.get();
            LiveModel.View view =
                    live.viewValue().getValue().orElseThrow(() -> new Refusal("connect to the cluster first"));
            Shell shell = view.shell()
                    .filter(used -> used.connection().scheduler().takesPlacedJobs())
                    .orElseThrow(() -> new Refusal("only Slurm can be handed a script with its nodes"));
            Design design = context.model().session().latest().design();
            return (commands, reading) -> {
                // Each plan asks the controller, so one that the next keystroke cancels must not get that far.
                LockSupport.parkNanos(TYPING_PAUSE.toNanos());
                if (Thread.currentThread().isInterrupted()) {
                    throw new Refusal("the options have changed");
                }
                SlurmSubmission plan = SlurmSubmission.plan(
                        design, new SlurmSubmission.Site(shell, reading, commands), path, typed, Optional.empty());
                return List.of(plan.command().orElseThrow(() -> new Refusal(plan.verdict())));
            };
        });
    }

    /** Not on the window's thread. */
    private SiteCommands commands(Shell shell, Reading reading) {
        return context.model()
                .session()
                .call(workspace -> workspace.origin())
                .join()
                .commands(shell.connection(), reading);
    }

    /** Only the command on show can be run, and only if a new reading gives the same. */
    private void ask(String title, Form form, Plan plan) {
        WorkspaceModel model = context.model();
        Optional<LiveModel.View> view =
                live.viewValue().getValue().filter(last -> last.shell().isPresent());
        if (view.isEmpty() || !live.changesAllowedProperty().get()) {
            model.report(new Refusal(
                    view.isEmpty()
                            ? "this is saved output; connect to the cluster to change it"
                            : "the real cluster is read-only; tick Allow changes in the green bar first"));
            return;
        }
        Shell shell = view.get().shell().orElseThrow();
        TextArea preview = Controls.styled(Controls.report("order-commands", 6), "code");
        Sheet sheet = new Sheet(context.sheets(), title, "Run it", form)
                .dangerous()
                .width(760)
                .below(
                        Controls.paragraph("This is run on the real cluster, "
                                + shell.connection().fullLabel() + ":"),
                        preview);
        List<SiteCommand> shown = new ArrayList<>();
        AtomicReference<Reading> latest = new AtomicReference<>(view.get().reading());
        LatestTask planning = new LatestTask(model.threads());
        Consumer<Refusal> showRefusal = refusal -> preview.setText("# " + Words.sentence(refusal.reason()));
        Runnable update = () -> {
            shown.clear();
            planning.cancel();
            try {
                BiFunction<SiteCommands, Reading, List<SiteCommand>> planned = plan.fromForm();
                Reading reading = Objects.requireNonNull(latest.get());
                planning.compute(
                        () -> planned.apply(commands(shell, reading), reading),
                        all -> {
                            all.stream()
                                    .filter(command -> !command.commands().isEmpty())
                                    .forEach(shown::add);
                            preview.setText(all.stream()
                                    .map(command -> command.remarks().stream()
                                                    .map(remark -> "# " + remark + "\n")
                                                    .collect(Collectors.joining())
                                            + command.text())
                                    .collect(Collectors.joining("\n")));
                        },
                        showRefusal);
            } catch (Refusal refusal) {
                showRefusal.accept(refusal);
            }
        };
        form.onChange(update);
        update.run();
        sheet.show(() -> {
            List<SiteCommand> agreed = List.copyOf(shown);
            if (agreed.isEmpty()) {
                throw new Refusal("there is no command to run yet");
            }
            BiFunction<SiteCommands, Reading, List<SiteCommand>> again = plan.fromForm();
            Consumer<Refusal> refused = refusal -> {
                sheet.refuse(refusal);
                update.run();
                if (!sheet.isShowing()) {
                    model.report(refusal);
                }
            };
            model.threads()
                    .compute(
                            () -> {
                                Reading now = Reading.take(shell);
                                latest.set(now);
                                return again.apply(commands(shell, now), now);
                            },
                            fresh -> {
                                if (!sheet.isShowing()) {
                                    model.statusProperty().set(title + ": cancelled, and nothing was run.");
                                } else if (fresh.size() == agreed.size()
                                        && IntStream.range(0, fresh.size())
                                                .allMatch(at -> fresh.get(at).looksLike(agreed.get(at)))) {
                                    run(fresh, 0, shell, sheet, refused);
                                } else {
                                    refused.accept(
                                            new Refusal(
                                                    "the cluster or the script has changed meanwhile, so nothing was run; look at the commands again"));
                                }
                            },
                            refused);
        });
    }

    /** One after another from an index on, until one is not done or the user closes the sheet. */
    private void run(List<SiteCommand> all, int index, Shell shell, Sheet sheet, Consumer<Refusal> refused) {
        WorkspaceModel model = context.model();
        SiteCommand command = all.get(index);
        model.threads()
                .compute(
                        () -> RealSite.run(
                                command,
                                shell,
                                work -> model.session()
                                        .call(workspace -> work.applyAsLong(workspace.site()))
                                        .join()),
                        result -> {
                            String text = command.title() + ": " + result.text()
                                    + (all.size() == 1 ? "" : " (" + (index + 1) + " of " + all.size() + ")");
                            if (result.isDone() && index + 1 < all.size() && sheet.isShowing()) {
                                model.statusProperty().set(text);
                                run(all, index + 1, shell, sheet, refused);
                                return;
                            }
                            live.refresh();
                            if (result.status() == ChangeResult.Status.FAILED && index == 0) {
                                refused.accept(new Refusal(text));
                                return;
                            }
                            // Something may have changed, so the same commands are not offered again.
                            sheet.close();
                            model.statusProperty().set(text);
                            if (!result.isDone()) {
                                model.report(new Refusal(text));
                            }
                        },
                        refused);
    }
}
