package org.placewright.model.check;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;

/** Settings kept from an import that contradict the nodes' hardware. */
record SettingChecks(Cluster cluster) {
    private static final String PROCS = "Procs";
    private static final Pattern UNTYPED_GPU = Pattern.compile("(?i)(?!.*\\bType=).*\\bName=gpu\\b.*");

    Stream<Problem> run() {
        return Stream.concat(
                find(
                        spec -> !spec.passthrough()
                                .of(PassthroughSettings.Dialect.SLURM)
                                .getOrDefault(PROCS, cores(spec))
                                .equals(cores(spec)),
                        "Procs= contradicts CPUs=, which counts, on ",
                        "Drop Procs=",
                        SettingChecks::withoutProcs),
                find(
                        spec -> !withGpuType(spec).equals(spec),
                        "slurm.conf gives the GPUs a type but gres.conf has no Type= on ",
                        "Add the type to gres.conf",
                        SettingChecks::withGpuType));
    }

    private Stream<Problem> find(
            Predicate<NodeSpec> faulty, String message, String remedy, UnaryOperator<NodeSpec> repair) {
        List<String> nodes = cluster.nodes()
                .names(cluster.nodes()
                        .where(node -> !node.spec().passthrough().settings().isEmpty() && faulty.test(node.spec())));
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(Problem.Code.CONFLICTING_SETTING, message + HostList.brief(nodes), nodes)
                        .fixedBy(new Edit(
                                remedy,
                                NodeEdits.change("a setting", nodes, repair).change())));
    }

    private static String cores(NodeSpec spec) {
        return Integer.toString(spec.hardware().cores());
    }

    private static NodeSpec withoutProcs(NodeSpec spec) {
        Map<String, String> settings = new HashMap<>(spec.passthrough().of(PassthroughSettings.Dialect.SLURM));
        settings.remove(PROCS);
        return spec.withPassthrough(spec.passthrough().with(PassthroughSettings.Dialect.SLURM, settings));
    }

    private static NodeSpec withGpuType(NodeSpec spec) {
        List<Amount> gpus = spec.hardware().amounts(GPUS);
        if (gpus.size() != 1 || !gpus.get(0).type().matches("[\\w.-]+")) {
            return spec;
        }
        Map<String, String> lines = new HashMap<>(spec.passthrough().of(PassthroughSettings.Dialect.SLURM_GRES));
        lines.replaceAll((number, line) -> UNTYPED_GPU.matcher(line).matches()
                ? line + " Type=" + gpus.get(0).type()
                : line);
        return spec.withPassthrough(spec.passthrough().with(PassthroughSettings.Dialect.SLURM_GRES, lines));
    }
}
