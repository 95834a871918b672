package org.placewright.views.studies;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.report.Report;
import org.placewright.model.format.report.ReportPage;
import org.placewright.model.replay.Progress;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.ReplaceOption;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** A study's form, with its result beside it. The work goes on while other pages are shown, and the status bar lists it. */
final class StudyPane<R> extends HBox {
    static final double LABEL_WIDTH = 66;

    private static final double FORM_WIDTH = 350;

    /**
     * What makes one kind of study.
     *
     * @param name as in {@code audit}, for its controls and its file
     * @param start reads the form, and gives the work for a background thread
     * @param csv the figures to save beside the page, if it has such
     */
    record Study<R>(
            String name,
            String doing,
            String purpose,
            Supplier<Function<Progress, R>> start,
            Function<R, Report> report,
            Function<R, Optional<String>> csv) {}

    private final Context context;
    private final Form form;
    private final Study<R> study;
    private final LatestTask work;
    private final ReportView view;
    private final ProgressBar bar = new ProgressBar(0);
    private final FlowPane buttons;
    private final ObjectProperty<Optional<R>> result = new SimpleObjectProperty<>(Optional.empty());

    StudyPane(Context context, Form form, Study<R> study) {
        this.context = context;
        this.form = form;
        this.study = study;
        work = context.model().task(study.doing());
        view = Controls.growing(new ReportView(study.name() + "-result", study.purpose()));
        Button run = Controls.styled(
                Controls.button(study.name() + "-run", Words.capitalised(study.name()), this::run), Styles.ACCENT);
        run.disableProperty().bind(work.busyValue());
        buttons = Controls.flow(List.of(
                run,
                Controls.shownWhen(Controls.button(study.name() + "-stop", "Stop", work::cancel), work.busyValue())));
        offer("save", "Save the report\u2026", any -> true, this::save);
        bar.setMaxWidth(Double.MAX_VALUE);
        ScrollPane side = new ScrollPane(
                Controls.styled(new VBox(10, form, buttons, Controls.shownWhen(bar, work.busyValue())), "cards"));
        side.setFitToWidth(true);
        side.setMinWidth(FORM_WIDTH);
        side.setPrefWidth(FORM_WIDTH);
        view.setPrefWidth(0);
        getChildren().addAll(side, Controls.styled(view, "study-result"));
    }

    /** Adds a button that is there while the result suits it. */
    void offer(String id, String text, Predicate<R> suits, Consumer<R> action) {
        buttons.getChildren()
                .add(Controls.shownWhen(
                        Controls.button(
                                study.name() + "-" + id,
                                text,
                                () -> result.get().ifPresent(action)),
                        result.map(now -> now.filter(suits).isPresent())));
    }

    private void run() {
        form.clearErrors();
        bar.setProgress(0);
        AtomicInteger percent = new AtomicInteger();
        Progress progress = share -> {
            if (percent.getAndSet((int) (100 * share)) != (int) (100 * share)) {
                context.model().threads().ui().execute(() -> bar.setProgress(share));
            }
        };
        try {
            Function<Progress, R> task = study.start().get();
            work.compute(
                    () -> {
                        R found = task.apply(progress);
                        return Map.entry(found, study.report().apply(found));
                    },
                    found -> {
                        result.set(Optional.of(found.getKey()));
                        view.show(found.getValue());
                    },
                    form::show);
        } catch (Refusal refusal) {
            form.show(refusal);
        }
    }

    private void save(R found) {
        Form where = Form.forSheet();
        Optional<String> csv = study.csv().apply(found);
        Field<Path> path = SaveAs.file(
                where,
                csv.isPresent() ? "Report, with CSV" : "Report",
                context.model().session().home().toAbsolutePath().resolveSibling(study.name() + ".html"));
        ReplaceOption replacing = new ReplaceOption(where, "Replace files that Placewright did not write");
        Sheet sheet = new Sheet(context.sheets(), "Save the report as one HTML file", "Save", where).width(720);
        sheet.show(() -> {
            Outputs outputs = replacing.outputs();
            Path page = path.get();
            Path figures =
                    page.resolveSibling(String.valueOf(page.getFileName()).replaceFirst("(?i)\\.html?$", "") + ".csv");
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                outputs.write(
                                        Stream.concat(
                                                        Stream.of(Map.entry(
                                                                page,
                                                                ReportPage.html(study.report()
                                                                        .apply(found)))),
                                                        csv.stream().map(text -> Map.entry(figures, text)))
                                                .toList(),
                                        Set.of(page));
                                return "Wrote " + page + (csv.isPresent() ? " and " + figures.getFileName() : "");
                            },
                            done -> {
                                context.model().statusProperty().set(replacing.status(done));
                                sheet.close();
                            },
                            sheet::refuse);
        });
    }
}
