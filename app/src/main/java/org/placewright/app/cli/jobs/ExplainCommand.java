package org.placewright.app.cli.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Caveat;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.status.JobStory;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say whether a job would start now, later or never, why, and what to change. Exits 1 for never.",
        footer = {
            "Examples:",
            "  placewright explain site.db job.sh",
            "  placewright explain tagged-lab --qsub '-q gpu -l nodes=4:ecc:kf'"
        })
public final class ExplainCommand extends ReportCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "With #SBATCH or #PBS lines, or an HTCondor submit file.")
    @Nullable
    Path script;

    @Option(
            names = "--job",
            paramLabel = "ID",
            description = "A job of the workspace, by its scheduler's id if it has one.")
    @Nullable
    String id;

    @Option(names = "--reply", description = "With --job, say why it waits in a few sentences for its user.")
    boolean reply;

    @Mixin
    RequestOptions job;

    @Override
    public Integer call() {
        Location location = Location.of(reference);
        Optional<Path> stored = location.workspace();
        if (id != null && (stored.isEmpty() || script != null)) {
            throw new Refusal("--job explains a job that a workspace has already, so give a workspace and no script");
        }
        if (reply && (id == null || json)) {
            throw new Refusal("--reply goes with --job, and not with --json");
        }
        if (stored.isEmpty()) {
            return report(Explainer.ofIdle(location.load()));
        }
        try (Workspace workspace = Workspace.open(stored.get())) {
            Optional<Job> there = Optional.ofNullable(id).map(workspace.jobs()::unfinished);
            return workspace.jobs().ask(explainer -> answer(explainer, there));
        }
    }

    private int answer(Explainer explainer, Optional<Job> there) {
        EngineState state = explainer.state();
        if (state.timeBase() == TimeBase.REAL && !json && !reply) {
            note("this is the cluster as of " + state.timeBase().format(state.now())
                    + "; 'capture --into' reads it again");
        }
        return there.map(own -> reply
                        ? reply(explainer, own)
                        : report(explainer.explain(own), Submission.of(own.request()), explainer))
                .orElseGet(() -> report(explainer));
    }

    private int reply(Explainer explainer, Job waiting) {
        WaitCause cause = new WaitCauses(
                        explainer.context().cluster(), explainer.context().fabric(), explainer.state())
                .of(waiting)
                .orElseThrow(() -> new Refusal("job " + waiting.label() + " does not wait"));
        JobStory story = JobStory.of(explainer, waiting, cause);
        print(story.reply(story.changes(explainer)));
        return cause == WaitCause.IMPOSSIBLE ? ExitCode.NO : ExitCode.DONE;
    }

    private int report(Explainer explainer) {
        Cluster cluster = explainer.context().cluster();
        Submission submission = job.read(script, cluster);
        return report(explainer.explain(submission), submission, explainer);
    }

    private int report(Explanation explanation, Submission submission, Explainer explainer) {
        if (json) {
            printJson(
                    toJson(explanation, submission.request(), explainer.state().now()));
        } else {
            describe(explanation, submission, explainer);
        }
        return explanation.verdict() == Explanation.Verdict.NEVER ? ExitCode.NO : ExitCode.DONE;
    }

    private static Doc toJson(Explanation explanation, Request request, long now) {
        return Doc.mapping()
                .put("verdict", Words.of(explanation.verdict()))
                .put(
                        "nodes",
                        Doc.texts(explanation.verdict() == Explanation.Verdict.NOW ? explanation.nodes() : List.of()))
                .put(
                        "reasons",
                        Doc.list(explanation.reasons().stream()
                                .map(reason -> Doc.mapping()
                                        .put("code", reason.code().key())
                                        .put("message", reason.message())
                                        .put("nodes", Doc.texts(reason.nodes())))))
                .put("fixes", Doc.texts(explanation.fixes()))
                .put("warnings", Doc.texts(explanation.warnings()))
                .put(
                        "caveats",
                        Doc.list(explanation.caveats().stream()
                                .map(caveat -> Doc.mapping()
                                        .put("setting", caveat.setting())
                                        .put("message", caveat.message()))))
                .put("request", request.summary())
                .put(
                        "waitSeconds",
                        explanation.start().isPresent()
                                ? Doc.of(explanation.start().getAsLong() - now)
                                : Doc.none())
                .put("expectedNodes", Doc.texts(explanation.nodes()))
                .put(
                        "funnel",
                        Doc.list(IntStream.range(0, explanation.filters().size())
                                .boxed()
                                .flatMap(chunk -> explanation.filters().get(chunk).steps().stream()
                                        .map(step -> Doc.mapping()
                                                .put("chunk", chunk + 1L)
                                                .put("step", step.label())
                                                .put("nodes", step.left().size())))));
    }

    private void describe(Explanation explanation, Submission submission, Explainer explainer) {
        print(Words.of(explanation.verdict()) + ": "
                + explanation.headline(explainer.state().now()));
        print("\nIt asks for " + submission.request().summary()
                + (submission.indexes().isEmpty()
                        ? ""
                        : "; this is the first of "
                                + Words.count(submission.indexes().size(), "job"))
                + ".");
        if (explanation.verdict() == Explanation.Verdict.LATER
                && !explanation.nodes().isEmpty()) {
            print("It would then get " + HostList.brief(explanation.nodes()) + ".");
        }
        for (NodeFilter filter : explanation.filters()) {
            print("");
            printTable(filter.steps().stream()
                    .map(step -> List.of(
                            "  " + step.label(),
                            Words.number(step.left().size()),
                            HostList.brief(explainer.context().cluster().nodes().names(step.left()))))
                    .toList());
        }
        section(
                "Why not the other nodes",
                explanation.reasons().stream().skip(1).map(Reason::message).toList());
        section("What would help", explanation.fixes());
        section(
                "What could change this answer",
                explanation.caveats().stream().map(Caveat::toString).toList());
        explanation.warnings().forEach(this::warn);
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            print("\n" + title + ":");
            lines.forEach(line -> print("  " + line));
        }
    }
}
