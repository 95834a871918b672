package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Shell;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Workspace;

/**
 * Fills random sites on a real Slurm, captures each, and holds our verdict on random requests against what Slurm then does. A request
 * that Slurm keeps waiting is tried again on the empty site, which tells "later" from "never".
 *
 * <p>The profile {@code long} has 50 sites. {@code -Dplacewright.seeds=FIRST-LAST} chooses others, and {@code -Dplacewright.keep=FOLDER} keeps
 * each site's captures and trials.
 */
class DifferentialTest {
    private static final boolean IS_LONG =
            Boolean.getBoolean("placewright.long") || System.getProperty("placewright.seeds") != null;
    private static final int REQUESTS_ON_A_SITE = IS_LONG ? 40 : 15;
    private static final int SITES_AT_ONCE = 5;

    /** The priority and the nodes are compared only where both sides have them. */
    private record Trial(
            Path capture,
            RandomRequest request,
            JsonNode ours,
            OptionalLong priority,
            RealVerdicts.Answer real,
            String expected) {
        boolean agrees() {
            return ours.get("verdict").asText().equals(expected);
        }

        boolean hasPriority() {
            return priority.isPresent()
                    && real.state() == RealVerdicts.State.PENDING
                    && request.options().stream().noneMatch(word -> word.matches("\\w+,\\w+|:"));
        }

        /** Slurm rounds each factor down, and a job ages between the two looks at it. */
        boolean hasSlurmsPriority() {
            return Math.abs(priority.getAsLong() - real.priority()) <= 3;
        }

        boolean bothStart() {
            return agrees() && expected.equals("now") && !request.options().contains(":");
        }

        boolean hasSlurmsNodes() {
            return CliWorkspace.texts(ours.get("nodes")).equals(HostList.expand(real.detail()));
        }

        @Override
        public String toString() {
            return "%s/%s, %s%n    Slurm: %s, %s%n    we: %s, %s %s %s"
                    .formatted(
                            capture.getParent().getFileName(),
                            capture.getFileName(),
                            request,
                            expected,
                            real,
                            ours.get("verdict").asText(),
                            CliWorkspace.nodes(ours),
                            priority,
                            ours.at("/reasons/0/message").asText());
        }
    }

    @TempDir
    Path folder;

    private final List<String> wrongShares = Collections.synchronizedList(new ArrayList<>());

    @Test
    void ourVerdictsPrioritiesAndSharesAreSlurms() throws Exception {
        String[] seeds = System.getProperty("placewright.seeds", IS_LONG ? "401-453" : "433-435")
                .split("-", -1);
        ExecutorService pool = Executors.newFixedThreadPool(SITES_AT_ONCE);
        List<Trial> trials = new ArrayList<>();
        try {
            for (Future<List<Trial>> site : pool.invokeAll(
                    LongStream.rangeClosed(Long.parseLong(seeds[0]), Long.parseLong(seeds[seeds.length - 1]))
                            .<Callable<List<Trial>>>mapToObj(seed -> () -> trialsOn(seed))
                            .toList())) {
                trials.addAll(site.get());
            }
        } finally {
            pool.shutdownNow();
        }

        assertThat(trials).isNotEmpty();
        System.out.println(trials.stream().collect(Collectors.groupingBy(Trial::expected, Collectors.counting())));
        double nodes = share(
                "choices of nodes", trials.stream().filter(Trial::bothStart).toList(), Trial::hasSlurmsNodes);
        double priorities =
                share("priorities", trials.stream().filter(Trial::hasPriority).toList(), Trial::hasSlurmsPriority);
        assertThat(share("verdicts", trials, Trial::agrees)).isGreaterThanOrEqualTo(IS_LONG ? 0.99 : 0.95);
        assertThat(priorities).isGreaterThanOrEqualTo(IS_LONG ? 0.9 : 0.7);
        assertThat(nodes).isGreaterThanOrEqualTo(0.7);
        assertThat(wrongShares).isEmpty();
    }

    /** Prints the misses, and returns the share of the others. */
    private static double share(String what, List<Trial> trials, Predicate<Trial> isRight) {
        List<Trial> misses = trials.stream().filter(isRight.negate()).toList();
        System.out.printf("%d of %d %s are Slurm's%n", trials.size() - misses.size(), trials.size(), what);
        misses.forEach(miss -> System.out.println("  " + miss));
        return 1 - (double) misses.size() / trials.size();
    }

    private List<Trial> trialsOn(long seed) throws IOException, InterruptedException {
        RandomSite site = new RandomSite(seed);
        Path home = Path.of(System.getProperty("placewright.keep", folder.toString()))
                .resolve("site" + seed);
        try (SlurmSandbox slurm = SlurmSandbox.startWithAccounting(site.writeTo(home))) {
            try {
                List<Trial> trials = trialsOn(site, slurm, home);
                Files.write(
                        home.resolve("trials.txt"),
                        trials.stream().map(Trial::toString).toList());
                return trials;
            } catch (AssertionError failure) {
                // Some odd requests crash the controller, which then has no verdict to give.
                if (slurm.attemptAs("root", "scontrol", "ping").exit() == 0) {
                    throw failure;
                }
                System.out.println("site " + seed + " is left out, since its slurmctld died");
                return List.of();
            }
        }
    }

    private List<Trial> trialsOn(RandomSite site, SlurmSandbox slurm, Path home) throws InterruptedException {
        RealVerdicts real = new RealVerdicts(slurm);
        site.accounting.forEach(
                command -> slurm.run("sacctmgr", ("-i " + command).strip().split(" +", -1)));
        // Slurm works out its fair-share factors when it starts, and then only once a minute. The nodes in the cloud
        // come up too.
        slurm.run("scontrol", "reconfigure");
        site.changes.forEach(command -> slurm.run("scontrol", command.split(" ", -1)));
        Thread.sleep(1_000);
        IntStream.range(0, site.draw.of(3, 6, 10, 14, 20)).forEach(job -> real.submit(RandomRequest.plain(site)));
        real.settle();
        List<Trial> trials = new ArrayList<>();
        String captured = "";
        CliWorkspace workspace = null;
        for (int number = 0; number < REQUESTS_ON_A_SITE; number++) {
            if (workspace == null || !real.fingerprint().equals(captured)) {
                real.settle();
                captured = real.fingerprint();
                workspace = capture(slurm, home.resolve(number + ".db"));
            }
            RandomRequest request = RandomRequest.any(
                    site,
                    slurm.run("squeue", "-h", "-t", "R", "-S", "i", "-o", "%i")
                            .lines()
                            .findFirst()
                            .orElse("1"));
            Outcome ours = workspace.attempt(
                    "explain", "--user", request.user(), "--sbatch=" + Shell.quoted(request.options()), "--json");
            RealVerdicts.Answer answer = real.tryOut(request);
            trials.add(new Trial(
                    workspace.workspace(),
                    request,
                    ours.exit() < 2 ? ours.json() : refusal(ours),
                    ours.exit() == 0 ? priority(workspace, request) : OptionalLong.empty(),
                    answer,
                    answer.state() == RealVerdicts.State.RUNNING
                            ? "now"
                            : answer.state() == RealVerdicts.State.REFUSED ? "never" : "later"));
        }
        return afterTryingOnTheEmptySite(slurm, real, trials);
    }

    private static JsonNode refusal(Outcome outcome) {
        ObjectNode json = new ObjectMapper().createObjectNode().put("verdict", "never");
        json.putArray("nodes");
        json.putArray("reasons").addObject().put("message", outcome.err().strip());
        return json;
    }

    /** The site is opened step by step, since a step can also make Slurm refuse a job that it had taken. */
    private static List<Trial> afterTryingOnTheEmptySite(SlurmSandbox slurm, RealVerdicts real, List<Trial> trials)
            throws InterruptedException {
        for (String user : SlurmSandbox.USERS) {
            real.cancel("-u", user);
        }
        slurm.run("sinfo", "-hN", "-t", "drain", "-o", "%N")
                .lines()
                .distinct()
                .forEach(node -> slurm.run("scontrol", "update", "NodeName=" + node, "State=UNDRAIN"));
        // A node that comes back is not used until it has answered the controller.
        while (slurm.run("sinfo", "-h", "-o", "%t").contains("*")) {
            Thread.sleep(300);
        }
        slurm.attemptAs("root", "scontrol", "delete", "ReservationName=repair");
        List<Trial> settled = new ArrayList<>(trials);
        Predicate<Trial> inCourse = trial -> trial.request.options().contains("--reservation=course");
        tryAgain(real, settled, trial -> trial.expected.equals("later") && inCourse.test(trial));
        slurm.attemptAs("root", "scontrol", "delete", "ReservationName=course");
        tryAgain(real, settled, trial -> trial.expected.equals("later") && !inCourse.test(trial));
        if (slurm.run("sinfo", "-hp", "wide", "-o", "%a").startsWith("down")) {
            slurm.run("scontrol", "update", "PartitionName=wide", "State=UP");
            tryAgain(
                    real,
                    settled,
                    trial -> trial.expected.equals("never")
                            && trial.real.state() == RealVerdicts.State.PENDING
                            && trial.request.toString().contains("wide"));
        }
        return settled;
    }

    private static void tryAgain(RealVerdicts real, List<Trial> trials, Predicate<Trial> which)
            throws InterruptedException {
        for (int at = 0; at < trials.size(); at++) {
            Trial trial = trials.get(at);
            if (which.test(trial)) {
                RealVerdicts.Answer again = real.tryOut(trial.request.withoutDelays());
                boolean runs = again.state() == RealVerdicts.State.RUNNING;
                trials.set(
                        at,
                        new Trial(
                                trial.capture,
                                trial.request,
                                trial.ours,
                                trial.priority,
                                runs ? trial.real : trial.real.followedBy(again),
                                runs ? "later" : "never"));
            }
        }
    }

    private CliWorkspace capture(SlurmSandbox slurm, Path file) {
        String before = shares(slurm);
        Reading reading = Reading.take(slurm.shell("root"), RuleQueries.all());
        try (Workspace workspace = Workspace.open(Workspace.create(file, reading.cluster(), "test"))) {
            workspace.jobs().mergeRealJobs(reading);
            Map<String, Double> ours = workspace
                    .jobs()
                    .ask(explainer -> new Engine(explainer.context(), explainer.state(), any -> {}).fairShares());
            // Slurm has no factors before it has first worked them out, and they lack the usage of jobs that have ended
            // since.
            if (!ours.isEmpty() && before.equals(shares(slurm)) && factorsAreCurrent(before)) {
                before.lines()
                        .map(line -> line.strip().split("\\|", -1))
                        .filter(row -> !row[1].isEmpty()
                                && Double.parseDouble(row[2]) > 0
                                && Math.abs(ours.getOrDefault(row[0] + "/" + row[1], -1.0) - Double.parseDouble(row[2]))
                                        > 1e-4)
                        .forEach(row -> wrongShares.add(file + ": " + String.join(" ", row) + ", and we have " + ours));
            }
        }
        return new CliWorkspace(file);
    }

    private static String shares(SlurmSandbox slurm) {
        return slurm.run("sshare", "-anP", "-o", "Account,User,FairShare,RawUsage,NormUsage");
    }

    private static boolean factorsAreCurrent(String shares) {
        List<String[]> rows =
                shares.lines().map(line -> line.strip().split("\\|", -1)).toList();
        double all = Math.max(1, Double.parseDouble(rows.get(0)[3]));
        return rows.stream()
                .filter(row -> !row[1].isEmpty())
                .allMatch(row -> Math.abs(Double.parseDouble(row[3]) / all - Double.parseDouble(row[4])) < 1e-3);
    }

    private static OptionalLong priority(CliWorkspace site, RandomRequest request) {
        try (Workspace workspace = Workspace.open(site.workspace())) {
            return workspace.jobs().ask(explainer -> {
                Engine engine = new Engine(explainer.context(), explainer.state(), any -> {});
                Request read = new JobScripts(explainer.context().cluster(), request.user())
                        .read(Optional.empty(), Submission.Syntax.SLURM, Shell.quoted(request.options()))
                        .request();
                engine.submit(Job.queued(Integer.MAX_VALUE, read, engine.now()));
                engine.schedule();
                return engine.priorityOf(Integer.MAX_VALUE);
            });
        }
    }
}
