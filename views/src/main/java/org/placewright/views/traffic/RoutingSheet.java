package org.placewright.views.traffic;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.scan.ForwardingTables;
import org.placewright.model.format.terminal.SavedOutput;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** Chooses the routing that routes and link loads follow. */
public final class RoutingSheet {
    private RoutingSheet() {}

    public static void show(Context context, TrafficModel traffic) {
        Form form = Form.forSheet();
        form.fact("In use", Words.capitalised(traffic.routingLabel()));
        Field<Optional<RoutingModel>> model = form.choice(
                "routing-model",
                "Model",
                Stream.concat(
                                Stream.of(Optional.<RoutingModel>empty()),
                                Stream.of(RoutingModel.values()).map(Optional::of))
                        .toList(),
                chosen -> chosen.map(Controls::title).orElse("The usual one for the fabric"),
                Optional.empty());
        Field<Boolean> real = form.check("routing-real", "Use the site's real tables, from dump_fts", false);
        Field<Path> path = SaveAs.anyFile(form, "Tables");
        form.showWhen(model, () -> !real.get());
        form.showWhen(path, real::get);
        form.showOtherErrorsAt(path);
        Sheet sheet = new Sheet(context.sheets(), "Routing", "Use", form).width(640);
        sheet.show(() -> {
            if (!real.get()) {
                traffic.useModel(model.get());
                sheet.close();
                return;
            }
            Path chosen = path.get();
            Cluster cluster = context.cluster();
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                SourceFile file = SavedOutput.withoutPrompts(chosen);
                                return Map.entry(file, new ForwardingTables(file, cluster));
                            },
                            read -> {
                                traffic.useTables(read.getKey());
                                context.model()
                                        .statusProperty()
                                        .set("Routes follow " + read.getValue().label());
                                sheet.close();
                            },
                            sheet::refuse);
        });
    }
}
