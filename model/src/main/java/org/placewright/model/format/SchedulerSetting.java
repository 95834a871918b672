package org.placewright.model.format;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.htcondor.OwnMacros;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * One of a scheduler's own settings that Placewright does not model, as the user gives it. Its edit is refused if the scheduler would
 * refuse the setting, or if no export would carry it.
 *
 * @param value empty to remove it
 */
public record SchedulerSetting(Scheduler scheduler, String key, String value) {
    private static final Pattern FORM = Pattern.compile("(\\w+):\\s*([\\w.]+)\\s*=(\\P{Cntrl}*)");
    /** Keys of slurm.conf that the export works out itself, or that begin another kind of line. */
    private static final Set<String> NOT_SETTINGS = Set.of(
            "grestypes",
            "topologyplugin",
            "version",
            "whole",
            "include",
            "nodename",
            "partitionname",
            "nodeset",
            "downnodes",
            "frontendname");

    private static final String SAMPLE = "sample";
    private static final Set<Problem.Code> FAULTS =
            Set.of(Problem.Code.REFUSED_SETTING, Problem.Code.MISTAKE_IN_SETTING);

    public enum Scheduler {
        SLURM(Target.SLURM, PassthroughSettings.Dialect.SLURM),
        PBS(Target.PBS, PassthroughSettings.Dialect.PBS),
        TORQUE(Target.TORQUE, PassthroughSettings.Dialect.TORQUE),
        HTCONDOR(Target.HTCONDOR, PassthroughSettings.Dialect.HTCONDOR);

        private final Target target;
        private final PassthroughSettings.Dialect dialect;

        Scheduler(Target target, PassthroughSettings.Dialect dialect) {
            this.target = target;
            this.dialect = dialect;
        }
    }

    public static SchedulerSetting parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new Refusal(Words.quote(text) + " is not a setting such as slurm:NodeAddr={node}-ib");
        }
        return new SchedulerSetting(
                Words.constant(Scheduler.class, parts.group(1)),
                parts.group(2),
                parts.group(3).strip());
    }

    /** Those that all these owners have alike. */
    public static List<SchedulerSetting> sharedBy(List<PassthroughSettings> owners) {
        return Stream.of(Scheduler.values())
                .flatMap(scheduler -> owners.stream()
                        .limit(1)
                        .flatMap(first -> first.of(scheduler.dialect).entrySet().stream())
                        .filter(setting -> !PbsKeys.isRemark(setting.getKey())
                                && (scheduler != Scheduler.HTCONDOR
                                        || OwnMacros.isWritten(setting.getKey(), setting.getValue()))
                                && owners.stream()
                                        .allMatch(owner -> owner.of(scheduler.dialect)
                                                .entrySet()
                                                .contains(setting)))
                        .map(setting -> new SchedulerSetting(scheduler, setting.getKey(), setting.getValue())))
                .toList();
    }

    public Edit onNodes(List<String> names) {
        return checked(
                ofNodes(names),
                ofNodes(List.of(SAMPLE)),
                cluster -> cluster.nodes().get(0).spec().passthrough());
    }

    public Edit onQueue(String name) {
        if (scheduler == Scheduler.HTCONDOR) {
            throw new Refusal("HTCondor has no queues");
        }
        return checked(
                ofQueue(name),
                ofQueue(SAMPLE),
                cluster -> cluster.requireQueue(SAMPLE).passthrough());
    }

    public Edit onCluster() {
        Edit edit = Edit.ofSettings(settings -> settings.withPassthrough(applyTo(settings.passthrough())));
        return scheduler == Scheduler.SLURM
                ? ofController(edit)
                : checked(edit, edit, cluster -> cluster.settings().passthrough());
    }

    /** A setting that bears on a verdict goes into the site's rules too, so that the engine knows of it. */
    private Edit ofController(Edit kept) {
        if (NOT_SETTINGS.contains(key.toLowerCase(Locale.ROOT))) {
            throw notCarried();
        }
        if (PolicyKeys.of(RuleTable.CONFIG, "").stream()
                .anyMatch(own -> own.rule().name().equalsIgnoreCase(key))) {
            return PolicyEdits.set(RuleTable.CONFIG, "", Map.of(key, value));
        }
        return new Edit(kept.description(), before -> {
            // The export is refused if Slurm would refuse the setting.
            scheduler.target.export(kept.applyTo(sampleOf(before)));
            return kept.applyTo(RuleTable.CONFIG
                    .keyNamed(key)
                    .map(rule -> before.withRules(before.rules()
                            .withConfig(before.rules().config().values().withText(rule, value))))
                    .orElse(before));
        });
    }

    private Refusal notCarried() {
        return new Refusal("an export would not carry " + Words.quote(key)
                + " as it is given; where Placewright has a setting of its own for it, use that");
    }

    private Edit ofNodes(List<String> names) {
        return NodeEdits.change(key, names, spec -> spec.withPassthrough(applyTo(spec.passthrough())));
    }

    private Edit ofQueue(String name) {
        return QueueEdits.change(name, queue -> queue.withPassthrough(applyTo(queue.passthrough())));
    }

    private Edit checked(Edit edit, Edit ofSample, Function<Cluster, PassthroughSettings> owner) {
        return value.isEmpty()
                ? edit
                : new Edit(edit.description(), before -> {
                    Cluster after = edit.applyTo(before);
                    if (scheduler == Scheduler.HTCONDOR) {
                        // HTCondor takes any macro, so there is no list to hold the key against.
                        return Optional.of(after)
                                .filter(any -> OwnMacros.isWritten(key, value))
                                .orElseThrow(this::notCarried);
                    }
                    requireAccepted(before, after);
                    if (!owner.apply(exportedAndRead(ofSample.applyTo(sampleOf(before))))
                            .anyCase(scheduler.dialect)
                            .containsKey(key)) {
                        throw notCarried();
                    }
                    return after;
                });
    }

    private PassthroughSettings applyTo(PassthroughSettings kept) {
        Map<String, String> values = kept.anyCase(scheduler.dialect);
        values.compute(key, (name, old) -> value.isEmpty() ? null : value);
        return kept.with(scheduler.dialect, values);
    }

    private static void requireAccepted(Cluster before, Cluster after) {
        Fabric fabric = Fabric.of(after);
        List<String> known = faults(before, fabric);
        faults(after, fabric).stream()
                .filter(fault -> !known.contains(fault))
                .findFirst()
                .ifPresent(fault -> {
                    throw new Refusal(fault);
                });
    }

    /** One node and one queue, with the site's own resources. */
    private static Cluster sampleOf(Cluster cluster) {
        PassthroughSettings.Dialect resources = PassthroughSettings.Dialect.PBS_RESOURCES;
        return Cluster.empty(SAMPLE)
                .withSettings(ClusterSettings.named(SAMPLE)
                        .withPassthrough(PassthroughSettings.NOTHING.with(
                                resources, cluster.settings().passthrough().of(resources))))
                .withNodes(new NodeTable(List.of(new Node(SAMPLE, NodeSpec.of(new Hardware(64, 256_000, List.of()))))))
                .withQueues(List.of(Queue.of(SAMPLE, Members.ALL)));
    }

    /** An import keeps just those settings that are not modelled, so it tells which those are. */
    private Cluster exportedAndRead(Cluster sample) {
        return Importer.readUnchecked(
                        scheduler.target.export(sample).files().entrySet().stream()
                                .map(file -> new SourceFile(Path.of(file.getKey()), file.getValue()))
                                .toList(),
                        new ImportMessages(),
                        listing -> {})
                .cluster();
    }

    private static List<String> faults(Cluster cluster, Fabric fabric) {
        return Checks.run(cluster, fabric).stream()
                .filter(problem -> FAULTS.contains(problem.code()))
                .map(Problem::message)
                .toList();
    }
}
