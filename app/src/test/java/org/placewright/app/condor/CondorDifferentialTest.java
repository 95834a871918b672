package org.placewright.app.condor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.CondorPool;
import org.placewright.app.support.Draw;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Caveat;
import org.placewright.model.explain.Explanation;
import org.placewright.model.explain.Explanation.Verdict;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/**
 * Compares verdicts with a real HTCondor pool, on pools and submit files that are drawn from a seed. The pool is partly filled and captured.
 * A job that then runs there is {@code now}, one that runs once the pool is emptied is {@code later}, and any other is {@code never}.
 */
class CondorDifferentialTest {
    private static final boolean IS_LONG = Boolean.getBoolean("placewright.long");
    private static final long FIRST_SEED = Long.getLong("placewright.seed", IS_LONG ? 2001 : 2);
    private static final int POOLS = Integer.getInteger("placewright.pools", IS_LONG ? 14 : 1);
    private static final int FILES = Integer.getInteger("placewright.requests", IS_LONG ? 40 : 25);
    private static final int PARALLEL_FILES = IS_LONG ? 2 : 0;
    /** Nearly every parallel job has these caveats, so they explain no miss. */
    private static final Set<String> OF_ANY_PARALLEL_JOB = Set.of("DedicatedScheduler", "machine_count");

    /** One job of a submit file. Its real verdict is filled in as the pool shows it. */
    private static final class Trial {
        final String file;
        final String id;
        final Request request;
        Verdict real = Verdict.NEVER;
        String ranIn = "";

        Trial(String file, String id, Request request) {
            this.file = file;
            this.id = id;
            this.request = request;
        }
    }

    @TempDir
    Path folder;

    private final Map<String, Integer> counts = new TreeMap<>();
    private final Set<String> missed = new HashSet<>();
    private final Set<String> unexplained = new HashSet<>();
    private int files;

    @Test
    void verdictsAndMatchesAreThoseOfARealPool() throws IOException, InterruptedException {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + POOLS; seed++) {
            compare(seed, Files.createDirectory(folder.resolve("pool" + seed)));
            System.out.printf(
                    "to seed %d: %d submit files, %d with a miss, %d of those without a caveat; %s%n",
                    seed, files, missed.size(), unexplained.size(), counts);
        }
        assertThat(counts).containsKeys("real now", "real later", "real never");
        assertThat(unexplained).hasSizeLessThanOrEqualTo(files / 100);
    }

    private void compare(long seed, Path own) throws IOException, InterruptedException {
        Draw draw = new Draw(seed);
        RandomPool drawn = RandomPool.of(draw);
        // A claim that went from job to job would give a job a slot that was cut for another.
        try (CondorPool pool = started(drawn, own, "CLAIM_WORKLIFE = 0\n")) {
            Files.writeString(own.resolve("items.txt"), RandomSubmitFile.ITEMS);
            Stream.of("alice", "bob")
                    .forEach(user -> pool.runAs(user, "printf '" + RandomSubmitFile.ITEMS + "' >items.txt"));
            RealJobs real = new RealJobs(pool);
            CliWorkspace site = connected(pool, drawn, own);
            Cluster cluster = Location.of(site.workspace().toString()).load();
            List<Trial> trials = new ArrayList<>();
            for (int at = 0; at < FILES; at++) {
                trials.addAll(held(
                        real,
                        cluster,
                        own,
                        "seed " + seed + ", file " + at,
                        draw.of("alice", "alice", "bob"),
                        RandomSubmitFile.vanilla(draw)));
            }
            compareMatches(trials, real, CondorSite.of(cluster));

            List<String> fillers = fill(pool, real, draw);
            Map<Trial, Explanation> ours = explained(site, trials);
            note(
                    real.run(trials.stream().map(trial -> trial.id).toList(), expected(ours, Verdict.NOW)),
                    trials,
                    Verdict.NOW);
            Map<String, String> waiting = capturedStates(site);
            pool.run(Stream.concat(Stream.of("condor_rm"), fillers.stream()).toArray(String[]::new));
            note(real.run(List.of(), expected(ours, Verdict.LATER)), trials, Verdict.LATER);
            trials.stream()
                    .filter(trial -> trial.real != Verdict.NOW)
                    .forEach(trial -> judgeCaptured(trial, waiting.get(trial.id)));
            ours.forEach(this::judge);
        }
        for (int at = 0; at < PARALLEL_FILES; at++) {
            compareParallel(
                    drawn,
                    Files.createDirectory(own.resolve("parallel" + at)),
                    "seed " + seed + ", parallel file " + at,
                    RandomSubmitFile.parallel(draw));
        }
    }

    /** The dedicated scheduler keeps the slots that it has had, so each such job gets a new pool. */
    private void compareParallel(RandomPool drawn, Path own, String name, String text)
            throws IOException, InterruptedException {
        try (CondorPool pool = started(drawn, own, "")) {
            RealJobs real = new RealJobs(pool);
            CliWorkspace site = connected(pool, drawn, own);
            List<Trial> one =
                    held(real, Location.of(site.workspace().toString()).load(), own, name, "alice", text);
            Map<Trial, Explanation> ours = explained(site, one);
            note(real.run(List.of(one.get(0).id), expected(ours, Verdict.NOW)), one, Verdict.NOW);
            ours.forEach(this::judge);
        }
    }

    private static CondorPool started(RandomPool drawn, Path own, String onMachines)
            throws IOException, InterruptedException {
        CondorPool pool = new CondorPool(own, drawn.head());
        drawn.machines().forEach((host, configuration) -> pool.start(host, "STARTD", configuration + onMachines));
        Processes.await(
                () -> "the slots of " + drawn,
                () -> new HashSet<>(pool.slots("State == \"Unclaimed\" && SlotID == TotalSlots", "Machine")).size()
                        == drawn.machines().size());
        return pool;
    }

    private static CliWorkspace connected(CondorPool pool, RandomPool drawn, Path own) throws IOException {
        CliWorkspace site =
                CliWorkspace.ofYaml(own, "nodes: 'm[1-" + drawn.machines().size() + "]" + CondorPool.DOMAIN + "'");
        Connection connection = pool.connection("head");
        try (Workspace workspace = Workspace.open(site.workspace())) {
            workspace.site().remember(connection, Reading.take(new Shell(connection, Shell.DEFAULT_TIMEOUT, false)));
        }
        Outcome.done("capture", "--into", site.workspace());
        return site;
    }

    /** Both must refuse the file, or make as many jobs of it. */
    private List<Trial> held(RealJobs real, Cluster cluster, Path own, String name, String user, String text) {
        files++;
        String file = name + ", of " + user + ":\n" + text;
        List<String> ids = real.hold(user, text);
        List<Request> requests = new ArrayList<>();
        try {
            Submission read = new JobScripts(cluster, user).read(new SourceFile(own.resolve("job.sub"), text));
            IntStream.range(0, Math.max(1, read.indexes().size())).forEach(at -> requests.add(read.requestOf(at)));
        } catch (Refusal refusal) {
            count("files that we refuse");
        }
        if (requests.size() != ids.size()) {
            miss(file, "HTCondor makes " + ids.size() + " jobs, and we " + requests.size(), List.of());
            return List.of();
        }
        return IntStream.range(0, ids.size())
                .mapToObj(at -> new Trial(file, ids.get(at), requests.get(at)))
                .toList();
    }

    /** On the idle pool. HTCondor's own evaluation knows nothing of the dynamic slot that is to come. */
    private void compareMatches(List<Trial> trials, RealJobs real, CondorSite site) {
        for (Trial trial : trials) {
            SlotMatch match = site.matchesOf(trial.request).get(0);
            Set<String> realSlots = real.matchingSlots(trial.id);
            Set<String> slots = new TreeSet<>();
            site.nodes().all().stream()
                    .forEach(node -> site.slotsOf(node).stream()
                            .filter(slot -> !(match.onIdle(node, slot) instanceof SlotMatch.Obstacle obstacle)
                                    || obstacle.stage() == SlotMatch.Stage.DYNAMIC_SLOT)
                            .forEach(slot -> slots.add(
                                    slot.label() + "@" + site.nodes().get(node).name())));
            count(slots.equals(realSlots) ? "same slots" : "other slots");
            if (!slots.equals(realSlots)) {
                miss(trial.file, trial.id + " matches " + realSlots + ", and for us " + slots, List.of());
            }
        }
    }

    /** Starts some long jobs, and removes those that do not start. */
    private static List<String> fill(CondorPool pool, RealJobs real, Draw draw) {
        List<String> ids = new ArrayList<>();
        for (int at = 0; at < 4; at++) {
            ids.addAll(real.hold(
                    "alice",
                    "executable = /bin/sleep\narguments = 3000\n+IsFiller = true\naccounting_group = physics\nrequest_cpus = "
                            + draw.of(1, 1, 2, 3) + "\nrequest_memory = " + draw.of(130, 450, 900, 1900)
                            + (draw.oneIn(4) ? "\nrequest_" + draw.of("gpus", "gpus", "fpga") + " = 1" : "")
                            + "\nqueue " + draw.upTo(2) + "\n"));
        }
        real.run(ids, List.of());
        Processes.await(() -> "slots that show the jobs", () -> {
            pool.runWith("condor_hold -constraint 'IsFiller && JobStatus == 1'; true", "sh");
            long running = pool.run("condor_q", "-allusers", "-constraint", "JobStatus == 2", "-af", "ProcId")
                    .lines()
                    .count();
            return pool.slots("Activity == \"Busy\"", "Name").size() == running
                    && pool.slots("State != \"Unclaimed\"", "Name").size() == running
                    && pool.slots("PartitionableSlot", "NumDynamicSlots").stream()
                                    .mapToInt(Integer::parseInt)
                                    .sum()
                            == pool.slots("DynamicSlot", "Name").size();
        });
        return ids;
    }

    private static Map<Trial, Explanation> explained(CliWorkspace site, List<Trial> trials) {
        Outcome.done("capture", "--into", site.workspace());
        Map<Trial, Explanation> ours = new LinkedHashMap<>();
        try (Workspace workspace = Workspace.open(site.workspace())) {
            trials.forEach(trial -> ours.put(
                    trial, workspace.jobs().ask(explainer -> explainer.explain(Submission.of(trial.request)))));
        }
        return ours;
    }

    private static List<String> expected(Map<Trial, Explanation> ours, Verdict verdict) {
        return ours.entrySet().stream()
                .filter(one -> one.getValue().verdict() == verdict)
                .map(one -> one.getKey().id)
                .toList();
    }

    private static void note(Map<String, String> finished, List<Trial> trials, Verdict verdict) {
        trials.stream()
                .filter(trial -> trial.ranIn.isEmpty() && finished.containsKey(trial.id))
                .forEach(trial -> {
                    trial.real = verdict;
                    trial.ranIn = finished.get(trial.id);
                });
    }

    private void judge(Trial trial, Explanation ours) {
        count("real " + Words.of(trial.real));
        count(ours.verdict() == trial.real ? "same verdict" : "other verdict");
        if (ours.verdict() != trial.real) {
            miss(
                    trial.file,
                    trial.id + " is " + trial.real + " " + trial.ranIn + ", and for us " + ours.verdict() + " "
                            + ours.nodes() + ours.reasons(),
                    ours.caveats().stream()
                            .filter(caveat -> !OF_ANY_PARALLEL_JOB.contains(caveat.setting()))
                            .toList());
        }
    }

    private static Map<String, String> capturedStates(CliWorkspace site) {
        Outcome.done("capture", "--into", site.workspace());
        return site.run("jobs", "--json")
                .json()
                .valueStream()
                .collect(Collectors.toMap(
                        job -> job.get("externalId").asText(),
                        job -> job.get("state").asText()));
    }

    /** A job that was captured while it waited is judged by the ad that the schedd has of it. */
    private void judgeCaptured(Trial trial, String state) {
        boolean isSame = (trial.real == Verdict.NEVER ? "blocked" : "queued").equals(state);
        count(isSame ? "same captured state" : "other captured state");
        if (!isSame) {
            miss(trial.file, trial.id + " is " + trial.real + ", and was captured as " + state, List.of());
        }
    }

    private void miss(String file, String how, List<Caveat> caveats) {
        System.out.println("MISS " + file + how + " " + caveats);
        missed.add(file);
        if (caveats.isEmpty()) {
            unexplained.add(file);
        }
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }
}
