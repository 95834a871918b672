package org.placewright.app.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.explain.Caveat;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;

/**
 * Holds our verdicts against those of a real OpenPBS 23.06 on random, partly filled sites. A request that it kept waiting was tried
 * again on the empty site, which tells "later" from "never". {@code -Dplacewright.recordings=DIR} takes other recordings.
 */
class RecordedSitesTest {
    private static final Pattern VNODE = Pattern.compile("[(+]([^():+]+)");

    private record Result(String site, Recording.Trial trial, String verdict, Explanation ours) {
        boolean agrees() {
            return verdict.equals(trial.verdict());
        }

        boolean hasTheSameNodes() {
            return VNODE.matcher(trial.said())
                    .results()
                    .map(found -> found.group(1))
                    .collect(Collectors.toSet())
                    .equals(Set.copyOf(ours.nodes()));
        }

        /** A server that has no scheduler may take a job for which there are no nodes. */
        boolean agreesOnTakingIt() {
            return agrees()
                    || (trial.verdict().equals("taken")
                            && ours.reasons().stream()
                                    .limit(1)
                                    .noneMatch(
                                            reason -> reason.code().key().matches("queue-limit|queue-closed|refused")));
        }

        boolean hasTheSameQueue() {
            return ours.filters().get(0).steps().get(1).label().equals("queue " + trial.said());
        }

        boolean isExcused() {
            return ours.caveats().stream()
                    .anyMatch(caveat -> caveat.setting().matches("acl_groups|group_list|strict_ordering"));
        }

        @Override
        public String toString() {
            return "%s: %s %s%n    real: %s, %s%n    we: %s %s %s %s"
                    .formatted(
                            site,
                            trial.user(),
                            trial.options(),
                            trial.verdict(),
                            trial.said(),
                            verdict,
                            ours.nodes(),
                            ours.reasons().stream()
                                    .limit(1)
                                    .map(Reason::message)
                                    .toList(),
                            ours.caveats().stream().map(Caveat::setting).toList());
        }
    }

    @TempDir
    Path folder;

    @Test
    void ourVerdictsAndNodesAreThoseOfOpenPbs() throws IOException {
        List<Result> results =
                replay(Path.of(System.getProperty("placewright.recordings", "src/test/recorded/openpbs-sites")));
        double nodes = share(
                "choices of nodes",
                results.stream()
                        .filter(result -> result.agrees() && result.verdict().equals("now"))
                        .toList(),
                Result::hasTheSameNodes);
        share("verdicts", results, Result::agrees);
        assertThat(results).hasSizeGreaterThanOrEqualTo(500);
        assertThat(results.stream().filter(result -> !result.agrees() && !result.isExcused()))
                .hasSizeLessThanOrEqualTo(results.size() / 100);
        assertThat(nodes).isGreaterThan(0.95);
    }

    /** Its server had no MoM and no scheduler, so it only took a job into a queue, or refused it. */
    @Test
    void torqueTakesAndRoutesTheSameJobs() throws IOException {
        List<Result> results =
                replay(Path.of(System.getProperty("placewright.torqueRecordings", "src/test/recorded/torque-sites")));
        double queues = share(
                "queues",
                results.stream()
                        .filter(result -> result.trial().verdict().equals("taken")
                                && result.verdict().equals("now"))
                        .toList(),
                Result::hasTheSameQueue);
        assertThat(share("admissions", results, Result::agreesOnTakingIt)).isGreaterThanOrEqualTo(0.99);
        assertThat(queues).isGreaterThanOrEqualTo(0.99);
    }

    private static double share(String what, List<Result> results, Predicate<Result> isRight) {
        List<Result> misses = results.stream().filter(isRight.negate()).toList();
        System.out.printf("%d of %d %s are the real ones%n", results.size() - misses.size(), results.size(), what);
        misses.forEach(miss -> System.out.println("  " + miss));
        return 1 - (double) misses.size() / results.size();
    }

    private List<Result> replay(Path recordings) throws IOException {
        List<Result> results = new ArrayList<>();
        try (Stream<Path> files = Files.list(recordings)) {
            for (Path file : files.sorted().toList()) {
                Recording recording = Recording.read(file);
                for (Recording.Scene scene : recording.scenes()) {
                    try (Workspace workspace =
                            Workspace.open(recording.capture(scene, Files.createTempDirectory(folder, "site")))) {
                        results.addAll(workspace
                                .jobs()
                                .ask(explainer -> scene.trials().stream()
                                        .map(trial -> result(recording.name(), trial, explainer))
                                        .toList()));
                    }
                }
            }
        }
        return results;
    }

    private static Result result(String site, Recording.Trial trial, Explainer explainer) {
        try {
            Explanation ours =
                    explainer.explain(new JobScripts(explainer.context().cluster(), trial.user())
                            .read(Optional.empty(), Submission.Syntax.PBS, trial.options()));
            return new Result(site, trial, Words.of(ours.verdict()), ours);
        } catch (InputError badUsage) {
            return new Result(
                    site,
                    trial,
                    "never",
                    new Explanation(
                            Explanation.Verdict.NEVER,
                            List.of(),
                            OptionalLong.empty(),
                            List.of(Reason.of(Reason.Code.UNKNOWN_NAME, badUsage.reason())),
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of()));
        }
    }
}
