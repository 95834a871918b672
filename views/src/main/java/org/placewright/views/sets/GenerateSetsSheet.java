package org.placewright.views.sets;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.picture.Plot;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.replay.PlacementSetTrial;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Sheet;

/** Generates placement sets within a budget, and shows what that budget gives in hops as the slider moves. */
public final class GenerateSetsSheet {
    private final Context context;
    private final Design design;
    private final LatestTask trial;
    private final Label summary = Controls.withId(Controls.paragraph(""), "sets-summary");
    private final PlotGrid chart = Controls.withId(new PlotGrid(300, 1), "sets-chart");
    private List<PlacementSetTrial.Size> withSets = List.of();
    private List<PlacementSetTrial.Size> withCompact = List.of();

    public GenerateSetsSheet(Context context) {
        this.context = context;
        design = context.model().snapshot().design();
        trial = new LatestTask(context.model().threads());
        chart.setPrefHeight(320);
    }

    public void show() {
        context.model()
                .threads()
                .compute(() -> new SetCompiler(design.cluster(), design.fabric()), this::show, context.model()::report);
    }

    private void show(SetCompiler compiler) {
        // Logarithmic, since a doubling matters as much at 20 sets as at 20,000.
        Slider slider = Controls.withId(
                new Slider(0, Math.log(Math.max(2, compiler.largestBudget())), Math.log(compiler.defaultBudget())),
                "sets-slider");
        slider.setBlockIncrement(Math.log(2) / 2);
        slider.setAccessibleText("Budget");
        Form form = Form.forSheet();
        Field<Integer> budget = form.text(
                "sets-budget",
                "Most sets",
                Integer.toString(compiler.defaultBudget()),
                "",
                text -> Words.integer(text, 1, Integer.MAX_VALUE));
        form.with(slider).with(summary).showOtherErrorsAt(budget);
        TextField typed = (TextField) form.lookup("#sets-budget");
        slider.valueProperty().addListener((source, before, value) -> {
            if (!typed.isFocused()) {
                typed.setText(Long.toString(Math.round(Math.exp(value.doubleValue()))));
            }
        });
        Sheet sheet = new Sheet(context.sheets(), "Generate placement sets from the fabric", "Generate", form)
                .width(720)
                .below(
                        chart,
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
                        withSets = measured.hops();
                        plot();
                    },
                    sheet::refuse);
        });
        form.onChange(measure);
        measure.run();
        context.model()
                .threads()
                .compute(
                        () -> PlacementSetTrial.ofCompact(design.cluster(), design.fabric()),
                        hops -> {
                            withCompact = hops;
                            plot();
                        },
                        sheet::refuse);
        sheet.show(() -> {
            int most = budget.get();
            trial.cancel();
            context.model()
                    .threads()
                    .compute(
                            () -> SetEdits.replace(compiler.within(most)),
                            edit -> context.model().apply(edit, sheet::close, sheet::refuse),
                            sheet::refuse);
        });
    }

    private record Measured(SetCompiler.Result compiled, List<PlacementSetTrial.Size> hops) {
        static Measured of(Design design, SetCompiler.Result compiled) {
            return new Measured(compiled, PlacementSetTrial.ofSets(design.cluster(), design.fabric(), compiled.sets()));
        }
    }

    private void plot() {
        List<Integer> sizes = Stream.concat(withSets.stream(), withCompact.stream())
                .map(PlacementSetTrial.Size::nodes)
                .distinct()
                .sorted()
                .toList();
        Plot plot = new Plot(
                "Mean hops by shortest paths, of jobs of up to so many nodes",
                Plot.Style.BARS,
                FigureUnit.PLAIN,
                sizes.stream().map(Words::number).toList(),
                List.of(series("sets, by PBS's rules", withSets, sizes), series("compact", withCompact, sizes)));
        chart.show(List.of(plot));
    }

    private static Plot.Series series(String name, List<PlacementSetTrial.Size> hops, List<Integer> sizes) {
        return new Plot.Series(
                name,
                sizes.stream()
                        .mapToDouble(size -> hops.stream()
                                .filter(one -> one.nodes() == size)
                                .mapToDouble(PlacementSetTrial.Size::meanHops)
                                .findFirst()
                                .orElse(Double.NaN))
                        .toArray());
    }
}
