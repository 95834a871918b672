package org.placewright.views.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Submission;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.ModuleCheck;
import org.placewright.model.site.ModuleSystem;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** A simulated job, from a form or from a script, explained while it is typed. */
public final class SubmitSheet {
    private enum Source {
        FORM,
        SCRIPT
    }

    private record Answer(Explanation explanation, Snapshot snapshot) {}

    private final Context context;
    private final Form form = Form.forSheet();
    private final Field<Source> source = form.choice(
            "job-source",
            "Describe it by",
            List.of(Source.values()),
            one -> one == Source.FORM ? "A form" : "A script, or a command line",
            Source.FORM);
    private final RequestForm rows;
    private final Field<String> script;
    private final Field<Boolean> checkModules;
    private final Field<OptionalLong> run;
    private final Field<String> user;
    private final ExplanationView explanation;
    private final LatestTask explaining;
    private final LatestTask checking;
    private final Sheet sheet;
    private String scriptName = "script";

    public SubmitSheet(Context context) {
        this.context = context;
        explaining = new LatestTask(context.model().threads());
        checking = new LatestTask(context.model().threads());
        explanation = new ExplanationView(context);
        rows = new RequestForm(form, context.cluster(), context.model().focus(), () -> source.get() == Source.FORM);
        TextArea text = Controls.styled(Controls.withId(new TextArea(), "job-script"), "code", "report");
        text.setPrefRowCount(16);
        script = form.wideText(
                text,
                "Paste a #SBATCH or #PBS script or an HTCondor submit file, or type: sbatch -N4 -t 30",
                Controls.iconButton("browse-script", Feather.FOLDER, "Open a script", () -> browse(text)));
        checkModules = form.check("job-modules", "Check its module lines, by running the site's module files", false);
        run = form.text("job-run", "Really runs for", "", "its whole limit", Durations::parseLimit);
        user = form.text("job-user", "User", System.getProperty("user.name"), "");
        form.showWhen(script, () -> source.get() == Source.SCRIPT);
        form.showWhen(
                checkModules,
                () -> source.get() == Source.SCRIPT
                        && !context.cluster()
                                .settings()
                                .get(Settings.MODULE_PATH)
                                .isEmpty());
        sheet = new Sheet(context.sheets(), "Submit a simulated job", "Submit", form)
                .width(1120)
                .startingAt(rows.firstField())
                .beside(explanation);
        sheet.cancelOnClose(explaining);
        sheet.cancelOnClose(checking);
        form.onChange(this::update);
    }

    public void show(SimulationModel simulation) {
        sheet.show(() -> {
            Submission submission = submissionTask().get();
            explaining.cancel();
            simulation.submit(submission, sheet::close, sheet::refuse);
        });
        update();
    }

    /** Reads the fields now; reading a script is left for whoever asks. */
    private Supplier<Submission> submissionTask() {
        OptionalLong seconds = run.get();
        UnaryOperator<Submission> timed =
                read -> read.with(read.request().timed(read.request().limitSeconds(), seconds));
        if (source.get() == Source.FORM) {
            Submission typed = timed.apply(Submission.of(rows.request(user.get())));
            return () -> typed;
        }
        JobScripts scripts = new JobScripts(context.cluster(), user.get());
        SourceFile text = scriptText();
        return () -> {
            Submission read = script.showingErrors(() -> scripts.read(text));
            // What is typed here may be only a part of a script, so its form is no cause for a refusal.
            return timed.apply(JobScripts.faultOfForm(text.text())
                    .filter(any -> read.syntax() == Submission.Syntax.SLURM)
                    .map(read::withWarning)
                    .orElse(read));
        };
    }

    private SourceFile scriptText() {
        return new SourceFile(Path.of(scriptName), script.get());
    }

    private void update() {
        explaining.cancel();
        updateModules();
        if (source.get() == Source.SCRIPT && script.get().isBlank()) {
            sheet.clearErrors();
            explanation.clear("The answer appears here as you type.");
            return;
        }
        Session session = context.model().session();
        try {
            Supplier<Submission> submissionTask = submissionTask();
            explaining.compute(
                    () -> {
                        return new Answer(session.longWork().explain(submissionTask.get()), session.latest());
                    },
                    answer -> {
                        sheet.clearErrors();
                        explanation.show(answer.explanation(), answer.snapshot());
                    },
                    this::refuse);
        } catch (Refusal refusal) {
            refuse(refusal);
        }
    }

    private void refuse(Refusal refusal) {
        explanation.clear("");
        sheet.refuse(refusal);
    }

    private void updateModules() {
        checking.cancel();
        boolean wanted = source.get() == Source.SCRIPT && checkModules.get();
        explanation.showModules(wanted ? List.of("Checking\u2026") : List.of());
        if (wanted) {
            SourceFile text = scriptText();
            // A relative folder is beside the cluster's own file.
            Path home = context.model().session().home().toAbsolutePath();
            String path = Stream.of(context.cluster()
                            .settings()
                            .get(Settings.MODULE_PATH)
                            .split(":", -1))
                    .map(folder -> home.resolveSibling(folder).toString())
                    .collect(Collectors.joining(":"));
            checking.compute(
                    () -> ModuleCheck.run(text, path, ModuleSystem.installed()),
                    report -> explanation.showModules(Stream.concat(
                                    report.findings().isEmpty()
                                            ? Stream.of("No findings in "
                                                    + Words.count(
                                                            report.loaded().size(), "module") + ".")
                                            : report.findings().stream().map(Object::toString),
                                    report.warnings().stream())
                            .toList()),
                    refusal -> explanation.showModules(List.of(Words.sentence(refusal.reason()))));
        }
    }

    private void browse(TextArea text) {
        Optional.ofNullable(SaveAs.chooser("Open a script")
                        .showOpenDialog(text.getScene().getWindow()))
                .ifPresent(file -> context.model()
                        .threads()
                        .compute(
                                () -> SourceFile.read(file.toPath()),
                                read -> {
                                    scriptName = file.getName();
                                    text.setText(read.text());
                                },
                                sheet::refuse));
    }
}
