package org.placewright.app.cli.live;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.past.Change;
import org.placewright.model.past.ChangeCounts;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.past.FailingNode;
import org.placewright.model.recording.RealPast;
import org.placewright.model.text.Dates;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "changes",
        description = "List what happened to the real cluster, as 'record' and Live mode have kept it.",
        footer = {
            "A time after 'by' is that of the reading which showed the change.",
            "",
            "Examples:",
            "  placewright changes site.db --since 14h",
            "  placewright changes site.db --since 2026-03-02 --kind node,job-failed --nodes cn017",
            "  placewright changes site.db --failing"
        })
public final class ChangesCommand extends WorkspaceCommand {

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "A span back from now, as 12h, or a date, as '2026-03-02 18:00'.")
    private String since = "";

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            split = ",",
            description = "Only these kinds, as node-drained, or all that begin so, as node.")
    private List<String> kinds = new ArrayList<>();

    @Option(names = "--nodes", paramLabel = "HOSTLIST", description = "Only what concerns these nodes.")
    private String nodes = "";

    @Option(names = "--user", paramLabel = "NAME", description = "Only this user's jobs.")
    private @Nullable String user;

    @Option(names = "--failing", description = "List the nodes that keep failing instead, by default over 30 days.")
    private boolean failing;

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    private long printed;

    @Override
    protected void run(Workspace workspace) {
        if (failing && (!kinds.isEmpty() || !nodes.isEmpty() || user != null)) {
            throw new Refusal("--failing compares all nodes, so it takes no --kind, --nodes or --user");
        }
        Instant now = Instant.now();
        long from = !since.isEmpty()
                ? Dates.parseSince(since, now)
                : failing ? now.minus(RealPast.RECENT).getEpochSecond() : 0;
        ChangeFilter all =
                ChangeFilter.since(from).onNodes(HostList.expand(nodes)).ofUser(Optional.ofNullable(user));
        ChangeFilter filter = kinds.isEmpty()
                ? all
                : all.ofKinds(kinds.stream()
                        .flatMap(word -> Change.Kind.named(word).stream())
                        .collect(Collectors.toSet()));
        RealPast past = new RealPast(workspace.past());
        if (failing) {
            listFailing(past.failingNodes(from));
        } else if (json) {
            listAsJson(past, filter);
        } else {
            list(past, filter);
        }
        if (printed == 0
                && !filter.nodes().isEmpty()
                && !past.knowsAnyOf(filter.nodes())
                && filter.nodes().stream()
                        .noneMatch(new HostNames(workspace.cluster().nodes().names())::knows)) {
            warn("the workspace knows no node named " + HostList.brief(filter.nodes()));
        }
        if (past.isEmpty()) {
            note("nothing has been recorded; use 'placewright record', or Live mode in the console");
        }
        past.silence(now).ifPresent(this::note);
    }

    private void list(RealPast past, ChangeFilter filter) {
        Map<Change.Kind, Long> counts = new EnumMap<>(Change.Kind.class);
        past.changes(filter, false, change -> {
            counts.merge(change.kind(), 1L, Long::sum);
            print(String.format(
                    Locale.ROOT, "%22s  %-19s  %s", change.timeText(), Words.of(change.kind()), change.message()));
            return isHeard();
        });
        String summary = new ChangeCounts(counts).text();
        if (counts.isEmpty() || !summary.isEmpty()) {
            print(counts.isEmpty() ? "No changes." : "\n" + summary);
        }
    }

    /** A change a line, since there may be millions. */
    private void listAsJson(RealPast past, ChangeFilter filter) {
        PrintWriter out = spec.commandLine().getOut();
        AtomicBoolean isFirst = new AtomicBoolean(true);
        past.changes(filter, false, change -> {
            out.print((isFirst.getAndSet(false) ? "[\n  " : ",\n  ")
                    + JsonWriter.compact(Doc.mapping()
                            .put("time", change.time())
                            .put("kind", Words.of(change.kind()))
                            .put("nodes", Doc.texts(change.nodes()))
                            .put("message", change.message())
                            .put("timeIsExact", Doc.of(change.isExact()))
                            .put("job", change.job().map(Doc::of).orElse(Doc.none()))
                            .put("user", change.user().map(Doc::of).orElse(Doc.none()))));
            return isHeard();
        });
        print(isFirst.get() ? "[]" : "\n]");
    }

    /** False once the output fails, as when head has had enough. Asking flushes it, so that is done only now and then. */
    private boolean isHeard() {
        return ++printed % 1000 != 0 || !spec.commandLine().getOut().checkError();
    }

    private void listFailing(List<FailingNode> found) {
        if (json) {
            printJson(Doc.list(found.stream()
                    .map(node -> Doc.mapping()
                            .put("node", node.node())
                            .put("message", node.message())
                            .put(
                                    "outages",
                                    node.outages().isEmpty()
                                            ? Doc.none()
                                            : Doc.of(node.outages().size()))
                            .put(
                                    "jobs",
                                    node.jobs()
                                            .map(jobs -> Doc.of(jobs.ended()))
                                            .orElse(Doc.none()))
                            .put(
                                    "failedJobs",
                                    node.jobs()
                                            .map(jobs -> Doc.of(jobs.failed()))
                                            .orElse(Doc.none())))));
        } else if (found.isEmpty()) {
            print("No node stands out.");
        } else {
            printTable(found.stream()
                    .map(node -> List.of(node.node(), node.message()))
                    .toList());
        }
    }
}
