package org.placewright.app.cli;

import java.util.function.Function;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.Target;
import org.placewright.model.format.markdown.JobSyntax;
import org.placewright.model.format.slurm.TopologyKind;
import org.placewright.model.node.Health;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.site.ModuleSystem;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.tuning.Goal;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Speed;
import picocli.CommandLine;

/** Reads option values as the cluster file does, so that both refuse the same things in the same words. */
final class Converters {
    private Converters() {}

    static void register(CommandLine root) {
        constant(root, Policy.class);
        constant(root, Placement.class);
        constant(root, Goal.class);
        constant(root, RoutingModel.class);
        constant(root, FabricSpec.Numbering.class);
        constant(root, Target.class);
        constant(root, Scheduler.class);
        constant(root, JobSyntax.class);
        constant(root, ModuleSystem.class);
        constant(root, TopologyKind.class);
        parsed(root, SlurmVersion.class, SlurmVersion::parse);
        constant(root, Tag.Status.class);
        constant(root, Health.class);
        constant(root, CompletionCommand.Shell.class);

        parsed(root, Speed.class, Speed::parse);
        parsed(root, Selection.class, Selection::parse);
    }

    private static <E extends Enum<E>> void constant(CommandLine root, Class<E> type) {
        parsed(root, type, word -> Words.constant(type, word));
    }

    private static <T> void parsed(CommandLine root, Class<T> type, Function<String, T> parser) {
        root.registerConverter(type, new Parsed<>(parser));
    }

    private record Parsed<T>(Function<String, T> parser) implements CommandLine.ITypeConverter<T> {
        @Override
        public T convert(String text) {
            try {
                return parser.apply(text);
            } catch (Refusal refusal) {
                throw new CommandLine.TypeConversionException(refusal.reason());
            }
        }
    }
}
