package org.placewright.app.cli.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.NodeJson;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.check.CommonCause;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.Selector;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Impact;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Condition;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.selection.Selection;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.status.UnavailableNodes;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that take nodes and parts of the fabric out of use, and bring them back. */
public final class HealthCommands {
    private HealthCommands() {}

    abstract static class Change extends BaseCommand {
        @Parameters(index = "0", paramLabel = "WORKSPACE", description = "A workspace or a cluster file.")
        String reference;

        @Parameters(index = "1", arity = "0..1", paramLabel = "SELECTION", description = "The nodes.")
        @Nullable
        Selection selection;

        @Option(names = "--adapter", description = "Only the selected nodes' fabric adapters.")
        boolean adapter;

        @Option(names = "--switch", paramLabel = "SWITCHES", description = "These switches, as a host list.")
        String switches = "";

        @Option(names = "--link", arity = "2", paramLabel = "SWITCH", description = "Every cable between two switches.")
        List<String> ends = new ArrayList<>();

        @Option(
                names = "--rack",
                description = "This rack's nodes and switches. The selection rack=NAME is its nodes alone.")
        String rack = "";

        @Option(names = "--reason", paramLabel = "TEXT")
        String reason = "";

        @Option(names = "--dry-run", description = "Show what it would touch, and change nothing.")
        boolean dryRun;

        @Override
        public Integer call() {
            if (Stream.of(selection != null, !switches.isEmpty(), !ends.isEmpty(), !rack.isEmpty())
                                    .filter(given -> given)
                                    .count()
                            != 1
                    || (adapter && selection == null)) {
                throw new CommandLine.ParameterException(
                        spec.commandLine(), "give a selection of nodes, or --switch, or --link, or --rack");
            }
            Location location = Location.of(reference);
            if (dryRun && location.workspace().isEmpty()) {
                carryOut(Explainer.ofIdle(location.load()), edit -> false);
                return ExitCode.DONE;
            }
            // A passing state reaches no cluster file, so it goes to the workspace beside it.
            try (Workspace workspace =
                    location instanceof Location.OfFile file ? Workspace.beside(file) : openWorkspace(reference)) {
                carryOut(workspace.jobs().ask(explainer -> explainer), workspace::apply);
            }
            return ExitCode.DONE;
        }

        private void carryOut(Explainer present, Predicate<Edit> apply) {
            SchedulingContext before = present.context();
            Edit edit = edit(before.cluster(), NodeUsage.of(before.cluster().nodes(), present.state()));
            Cluster after = edit.applyTo(before.cluster());
            List<String> impact =
                    Impact.ofTakingOut(before, new SchedulingContext(after, before.fabric()), present.state());
            boolean changed = dryRun ? !after.equals(before.cluster()) : apply.test(edit);
            print(!changed ? "Nothing to change." : (dryRun ? "Would do: " : "") + edit.description());
            impact.forEach(line -> print("  " + line));
            List<String> stillDesigned = after.nodes()
                    .names(after.nodes()
                            .having(node -> node.condition().health().takesJobs()
                                    && !node.designed().health().takesJobs())
                            .minus(before.cluster()
                                    .nodes()
                                    .having(node -> node.condition().health().takesJobs())));
            if (!stillDesigned.isEmpty()) {
                print("  the design still has " + HostList.brief(stillDesigned)
                        + " out of use; to change that, use: node set --state up");
            }
            if (spec.name().equals("fail")) {
                CommonCause.among(after, CommonCause.failed(after))
                        .forEach(cause -> print("  failed nodes share " + cause));
            }
        }

        private Edit edit(Cluster cluster, NodeUsage usage) {
            HealthEdits.Change change = Words.constant(HealthEdits.Change.class, spec.name());
            if (!rack.isEmpty()) {
                return HealthEdits.ofRack(change, rack, reason);
            }
            if (selection == null) {
                return HealthEdits.ofParts(
                        change,
                        Stream.<Outage.Part>concat(
                                        HostList.expand(switches).stream().map(Outage.OfSwitch::new),
                                        IntStream.range(0, ends.size() / 2)
                                                .mapToObj(pair -> Outage.OfLink.between(
                                                        ends.get(2 * pair), ends.get(2 * pair + 1))))
                                .toList(),
                        reason);
            }
            List<String> nodes =
                    cluster.nodes().names(usage.inform(Selector.strict(cluster)).select(selection));
            if (nodes.isEmpty()) {
                warn("the selection " + Words.quote(selection.toString()) + " holds no node");
            }
            return adapter ? HealthEdits.ofAdapters(change, nodes, reason) : HealthEdits.ofNodes(change, nodes, reason);
        }
    }

    @Command(
            name = "drain",
            description = "Start no more jobs on nodes, or over a part of the fabric. Running jobs go on.",
            footer = {"Example:", "  placewright drain site.db switch:leaf3 --reason 'new firmware' --dry-run"})
    public static final class Drain extends Change {}

    @Command(
            name = "fail",
            description =
                    "Mark nodes, adapters, switches or a link as down. Jobs that need them fail or requeue at once.",
            footer = {
                "Examples:",
                "  placewright fail site.db cn017 --adapter",
                "  placewright fail site.db --link leaf3 spine1"
            })
    public static final class Fail extends Change {}

    @Command(
            name = "resume",
            description = "Bring back what is drained or down.",
            footer = {"Example:", "  placewright resume site.db 'cn[017-020]'"})
    public static final class Resume extends Change {}

    @Command(
            name = "health",
            description = "List what is draining, drained or down, and what the failed nodes have in common.",
            footer = {"Example:", "  placewright health site.db"})
    public static final class Report extends ReportCommand {
        @Override
        public Integer call() {
            return Location.of(reference).read(this::report);
        }

        private int report(Cluster cluster, EngineState state) {
            List<UnavailableNodes> nodes = UnavailableNodes.of(cluster.nodes(), NodeUsage.of(cluster.nodes(), state));
            List<CommonCause> causes = CommonCause.among(cluster, CommonCause.failed(cluster));
            if (json) {
                printJson(Doc.mapping()
                        .put(
                                "nodes",
                                Doc.list(nodes.stream()
                                        .map(same -> NodeJson.condition(
                                                        Doc.mapping(), same.condition(), same.draining())
                                                .put("nodes", Doc.texts(same.names()))
                                                .putIfAny(
                                                        "places",
                                                        Doc.texts(
                                                                cluster.racks().placesOf(same.names()))))))
                        .put(
                                "fabric",
                                Doc.list(cluster.outages().stream()
                                        .map(outage -> condition(outage.condition())
                                                .put("part", outage.part().toString()))))
                        .put(
                                "inCommon",
                                Doc.list(causes.stream()
                                        .map(cause -> Doc.mapping()
                                                .put("what", cause.label())
                                                .put(
                                                        "failed",
                                                        Doc.texts(
                                                                cluster.nodes().names(cause.unhealthy())))
                                                .put("nodes", cause.size())))));
            } else {
                for (UnavailableNodes same : nodes) {
                    print(HostList.fold(same.names()) + ": " + same.describe());
                    cluster.racks().placesOf(same.names()).forEach(place -> print("  " + place));
                }
                cluster.outages().forEach(outage -> print(outage.part() + ": " + outage.condition()));
                causes.forEach(cause -> print("failed nodes share " + cause));
                if (nodes.isEmpty() && cluster.outages().isEmpty()) {
                    print("Everything is up.");
                }
            }
            return ExitCode.DONE;
        }

        private static Doc.Fields condition(Condition condition) {
            return Doc.mapping().put("state", Words.of(condition.health())).put("reason", condition.reason());
        }
    }
}
