package org.placewright.views.sets;

import java.util.List;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import org.placewright.model.cluster.Words;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.scheduler.SetTrial;
import org.placewright.model.workspace.Design;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Latest;
import org.placewright.views.common.Sheet;

/** Generates placement sets within a budget, and shows what that budget gives in hops as the slider moves. */
public final class CompileSheet {
    private final Context context;
    private final Design design;
    private final Latest trial;
    private final Label summary = Controls.withId(Controls.paragraph(""), "sets-summary");
    private final XYChart.Series<String, Number> withSets = series("sets, by PBS's rules");
    private final XYChart.Series<String, Number> withCompact = series("compact");

    public CompileSheet(Context context) {
        this.context = context;
        design = context.model().snapshot().design();
        trial = new Latest(context.model().threads());
    }

    public void show() {
        context.model()
                .threads()
                .compute(() -> new SetCompiler(design.cluster(), design.fabric()), this::show, context.model()::report);
    }

    private void show(SetCompiler compiler) {
        // Logarithmic, since a doubling matters as much at 20 sets as at 20,000.
        Slider slider = Controls.withId(
                new Slider(0, Math.log(Math.max(2, compiler.largestBudget())), Math.log(compiler.usualBudget())),
                "sets-slider");
        slider.setBlockIncrement(Math.log(2) / 2);
        slider.setAccessibleText("Budget");
        Form form = Form.forSheet();
        Field<Integer> budget = form.text(
                "sets-budget",
                "Most sets",
                Integer.toString(compiler.usualBudget()),
                "",
                text -> Words.integer(text, 1, Integer.MAX_VALUE));
        form.with(slider).with(summary).blame(budget);
        TextField typed = (TextField) form.lookup("#sets-budget");
        slider.valueProperty().addListener((source, before, value) -> {
            if (!typed.isFocused()) {
                typed.setText(Long.toString(Math.round(Math.exp(value.doubleValue()))));
            }
        });
        Sheet sheet = new Sheet(context.sheets(), "Generate placement sets from the fabric", "Generate", form)
                .width(720)
                .below(
                        chart(),
                        Controls.muted(
                                "Measured on a seeded workload of whole-node jobs. The sets of the key 'switch' are replaced."));
        Runnable measure = () -> sheet.attempt(() -> {
            int most = budget.get();
            if (typed.isFocused()) {
                slider.setValue(Math.log(most));
            }
            summary.setText("Measuring\u2026");
            trial.compute(
                    () -> Measured.of(design, compiler.within(most)),
                    measured -> {
                        summary.setText(measured.compiled().summary() + ".");
                        plot(withSets, measured.hops());
                    },
                    sheet::refuse);
        });
        form.onChange(measure);
        measure.run();
        context.model()
                .threads()
                .compute(
                        () -> SetTrial.ofCompact(design.cluster(), design.fabric()),
                        hops -> plot(withCompact, hops),
                        sheet::refuse);
        sheet.show(() -> {
            int most = budget.get();
            trial.abandon();
            context.model()
                    .threads()
                    .compute(
                            () -> SetEdits.replace(compiler.within(most)),
                            edit -> context.model().apply(edit, sheet::close, sheet::refuse),
                            sheet::refuse);
        });
    }

    private record Measured(SetCompiler.Result compiled, List<SetTrial.Size> hops) {
        static Measured of(Design design, SetCompiler.Result compiled) {
            return new Measured(compiled, SetTrial.ofSets(design.cluster(), design.fabric(), compiled.sets()));
        }
    }

    private BarChart<String, Number> chart() {
        BarChart<String, Number> chart = new BarChart<>(new CategoryAxis(), new NumberAxis());
        chart.getXAxis().setLabel("Jobs of up to so many nodes");
        chart.getYAxis().setLabel("Mean hops, by shortest paths");
        chart.setAnimated(false);
        chart.setPrefHeight(320);
        chart.getData().addAll(List.of(withSets, withCompact));
        return Controls.withId(chart, "sets-chart");
    }

    private static XYChart.Series<String, Number> series(String name) {
        XYChart.Series<String, Number> series = new XYChart.Series<>();
        series.setName(name);
        return series;
    }

    private static void plot(XYChart.Series<String, Number> series, List<SetTrial.Size> hops) {
        series.getData()
                .setAll(hops.stream()
                        .map(size -> new XYChart.Data<String, Number>(Words.number(size.nodes()), size.meanHops()))
                        .toList());
    }
}
