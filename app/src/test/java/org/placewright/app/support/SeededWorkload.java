package org.placewright.app.support;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Outage;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.store.RevisionStore;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.Workspace;

/** Jobs with memory, GPUs, arrays and dependencies, among failures, edits and reservations, all drawn from a seed. */
public final class SeededWorkload {
    private static final int STEPS = 220;

    private final Workspace workspace;
    private final Random random;
    private final StringBuilder course = new StringBuilder();
    private long lastId = 1;

    private SeededWorkload(Workspace workspace, long seed) {
        this.workspace = workspace;
        random = new Random(seed);
    }

    /** A line for each job, and a digest of what every waiting job was told, and when it was to start, after every step. */
    public static List<String> run(Workspace workspace, long seed) {
        SeededWorkload workload = new SeededWorkload(workspace, seed);
        IntStream.range(0, STEPS).forEach(workload::step);
        workspace.jobs().advance(2 * 86_400);
        return Stream.concat(
                        workspace.jobs().all().stream().map(SeededWorkload::line),
                        Stream.of("reasons " + RevisionStore.digest(workload.course.toString())))
                .toList();
    }

    private static String line(Job job) {
        return job.id() + " " + Words.of(job.state())
                + job.runIntervals(Run.FOREVER).stream()
                        .map(stay -> " " + stay.run().queue() + " " + stay.run().started() + "-" + stay.until() + " "
                                + HostList.fold(stay.run().nodes()))
                        .collect(Collectors.joining());
    }

    private void step(int number) {
        int kind = random.nextInt(20);
        try {
            if (kind < 10) {
                submit();
            } else if (kind < 14) {
                workspace.jobs().advance(1 + random.nextInt(900));
            } else if (kind < 16) {
                workspace.apply(failure());
            } else if (kind < 17) {
                workspace.apply(edit());
            } else if (kind < 19) {
                workspace
                        .jobs()
                        .act(pick(JobAction.CANCEL, JobAction.HOLD, JobAction.RELEASE), Long.toString(earlierJob()));
            } else {
                long start = workspace.jobs().advance(1) + random.nextInt(3_000);
                workspace
                        .jobs()
                        .reserve(new Reservation(
                                "r" + number % 3,
                                pick(Reservation.Kind.RESERVATION, Reservation.Kind.MAINTENANCE),
                                List.of(node(), node()),
                                start,
                                start + 1_800,
                                List.of()));
            }
        } catch (Refusal refusal) {
            course.append("refused\n");
        }
        for (Job job : workspace.jobs().inView()) {
            course.append(job.id() + " " + job.reason() + "\n");
        }
        if (number % 10 == 0) {
            new TreeMap<>(workspace.jobs().forecast())
                    .forEach((id, run) -> course.append(id + " " + run.started() + run.nodes() + "\n"));
        }
    }

    private void submit() {
        boolean isPbs = random.nextInt(8) == 0;
        int minutes = 5 + random.nextInt(random.nextBoolean() ? 25 : 150);
        String options = isPbs
                ? "-q " + pick("batch", "short") + " -l walltime=00:" + (5 + minutes % 25) + ":00 -l select="
                        + pick(
                                "1:ncpus=8:mem=100gb+2:ncpus=4",
                                "3:ncpus=4:mem=8gb -l place=scatter",
                                "1:ncpus=2:ngpus=1+1:ncpus=8")
                : "-t " + minutes + " " + size() + " "
                        + pick(
                                "",
                                "",
                                "",
                                "",
                                "--no-requeue",
                                "--begin=now+600",
                                "--array=1-4%2",
                                "--hold",
                                "--dependency=afterok:" + earlierJob(),
                                "--dependency=afterany:" + earlierJob(),
                                "--switches=1@4",
                                "--reservation=r1",
                                "-x " + node());
        Submission read = new JobScripts(workspace.cluster(), "user" + random.nextInt(4))
                .read(Optional.empty(), isPbs ? Submission.Syntax.PBS : Submission.Syntax.SLURM, options);
        Request timed =
                read.request().timed(read.request().limitSeconds(), OptionalLong.of(30 + random.nextInt(66 * minutes)));
        lastId = workspace.jobs().submit(read.with(timed)).get(0).id();
    }

    private String size() {
        int few = 1 + random.nextInt(4);
        return pick(
                "-n " + (1 + random.nextInt(40)),
                "-n " + 4 * few + " --mem-per-cpu=" + 2 * few + "G",
                "-N " + few + " --exclusive",
                "-N " + few + " -c 4 --mem=" + 20 * few + "G",
                "-N " + few + " -c 2 -C " + pick("fast", "ssd", "fast&ssd"),
                "-p short,batch -N 1-" + few + " -c 8",
                "-p wide -N " + (2 + few),
                "-p gpu --gres=gpu:" + pick("", "a100:", "v100:", "t4:") + pick(1, 1, 2) + " -c 4 --mem=24G",
                "-p gpu -n 4 --gpus=" + (1 + few),
                "-p gpu -n " + few + " --gpus-per-task=1");
    }

    private Edit failure() {
        String reason = "event " + random.nextInt(100);
        List<Outage.Part> leaf = List.of(new Outage.OfSwitch("l" + (1 + random.nextInt(5))));
        return pick(
                HealthEdits.ofNodes(HealthEdits.Change.FAIL, List.of(node()), reason),
                HealthEdits.ofNodes(HealthEdits.Change.DRAIN, List.of(node(), node()), reason),
                HealthEdits.ofAdapters(HealthEdits.Change.FAIL, List.of(node()), reason),
                HealthEdits.ofParts(pick(HealthEdits.Change.values()), leaf, reason),
                HealthEdits.ofNodes(
                        HealthEdits.Change.RESUME, workspace.cluster().nodes().names(), ""),
                HealthEdits.ofParts(
                        HealthEdits.Change.RESUME,
                        workspace.cluster().outages().stream().map(Outage::part).toList(),
                        ""));
    }

    private Edit edit() {
        return pick(
                TagEdits.add("fast", List.of(node())),
                TagEdits.remove("ssd", List.of(node())),
                TagEdits.add("unrelated", List.of(node())),
                CablingEdits.move(List.of(node()), List.of("l" + (1 + random.nextInt(5)))));
    }

    private long earlierJob() {
        return Math.max(1, lastId - random.nextInt(6));
    }

    private String node() {
        List<String> names = workspace.cluster().nodes().names();
        return names.get(random.nextInt(names.size()));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
