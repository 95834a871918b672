package org.placewright.app.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.workload.Operation;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;

/**
 * Gives {@code place} and a private slurmctld the same whole-node jobs. Our time is that of the decision. Slurm's is what it logs
 * for the whole request, which also checks the job, records it, and saves its state.
 */
final class SlurmComparison {
    private static final double FULLEST = 0.93;
    private static final long SEED = Long.getLong("placewright.seed", 1);
    private static final Pattern GRANTED = Pattern.compile("allocation (\\d+)");

    /** The fabric is the arguments of {@code generate}. Slurm gets whichever of its selectors gives it fewer hops there. */
    private record Course(String name, String fabric, int largestJob, int operations, String selector) {}

    private static final String BY_CORE = "SelectTypeParameters=CR_Core";
    private static final Course TREE =
            new Course("1,024 nodes in a tree", "fat-tree --fanout 16,8,8", 128, 1500, BY_CORE);
    private static final Course CUBE = new Course(
            "512 nodes in a hypercube",
            "hypercube --dimensions 6 --nodes-per-switch 8 --numbering binary",
            128,
            1500,
            "SelectType=select/linear");
    private static final Course BIG =
            new Course("32,768 nodes in a tree", "fat-tree --fanout 32,32,32", 1024, 700, BY_CORE);

    private record Answer(String nodes, double micros) {}

    private final Bench bench;
    private final Course course;
    private final Path file;
    private final Cluster cluster;
    private final List<Operation> operations = new ArrayList<>();

    private SlurmComparison(Bench bench, Course course) throws IOException, InterruptedException {
        this.bench = bench;
        this.course = course;
        file = bench.file("race.yaml");
        bench.run(Stream.of(
                        Stream.of("generate"),
                        Stream.of(course.fabric().split(" ")),
                        Stream.of("--cores", "4", "--force", "-o", file))
                .flatMap(words -> words)
                .toArray());
        cluster = Location.of(file.toString()).load();
        draw();
    }

    static List<Figure> ofSpeed(Bench bench) throws IOException, InterruptedException {
        SlurmComparison race = new SlurmComparison(bench, BIG);
        List<Answer> ours = race.askPlacewright(race.file);
        List<Answer> onTheCube = race.askPlacewright("hypercube-12d");
        List<Answer> slurms = race.askSlurm();
        return List.of(
                ratio(
                        "median decision on 32,768 nodes, Slurm's over ours",
                        median(slurms),
                        median(ours),
                        Figure.Bound.AT_LEAST,
                        100),
                ratio(
                        "all decisions on 32,768 nodes, Slurm's over ours",
                        total(slurms),
                        total(ours),
                        Figure.Bound.AT_LEAST,
                        20),
                race.hops(ours, slurms),
                ratio(
                        "median decision on hypercube-12d, over that tree's",
                        median(onTheCube),
                        median(ours),
                        Figure.Bound.AT_MOST,
                        5),
                ratio(
                        "all decisions on hypercube-12d, over that tree's",
                        total(onTheCube),
                        total(ours),
                        Figure.Bound.AT_MOST,
                        5));
    }

    static List<Figure> ofHops(Bench bench) throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        for (Course course : List.of(TREE, CUBE)) {
            SlurmComparison race = new SlurmComparison(bench, course);
            figures.add(race.hops(race.askPlacewright(race.file), race.askSlurm()));
        }
        return figures;
    }

    /** Half the sizes are powers of two and half log-uniform. Jobs chosen at random leave to make room. */
    private void draw() {
        Random random = new Random(SEED);
        List<Operation> running = new ArrayList<>();
        int doublings = Integer.numberOfTrailingZeros(course.largestJob());
        int used = 0;
        while (operations.size() < course.operations()) {
            int size = random.nextBoolean()
                    ? 1 << random.nextInt(doublings + 1)
                    : (int) Math.pow(course.largestJob() + 1, random.nextDouble());
            for (used += size; used > FULLEST * cluster.nodes().size(); ) {
                Operation leaving = running.remove(random.nextInt(running.size()));
                used -= leaving.count();
                operations.add(new Operation(leaving.job(), 0));
            }
            running.add(new Operation("job" + operations.size(), size));
            operations.add(running.get(running.size() - 1));
        }
    }

    private List<Answer> askPlacewright(Object reference) throws IOException, InterruptedException {
        Path script = Files.write(
                bench.file("operations"),
                operations.stream()
                        .map(one -> one.count() == 0 ? "- " + one.job() : "+ " + one.job() + " " + one.count())
                        .toList());
        return bench.run("place", reference, script)
                .out()
                .lines()
                .map(line -> line.split(" ", -1))
                .map(words -> new Answer(words[1], Double.parseDouble(words[2])))
                .toList();
    }

    private List<Answer> askSlurm() throws IOException, InterruptedException {
        Path export = Files.createTempDirectory(bench.folder(), "slurm");
        bench.run("export", file, "--to", "slurm", "-o", export);
        Files.writeString(export.resolve("nodes.conf"), course.selector() + "\n", StandardOpenOption.APPEND);
        List<Answer> answers = new ArrayList<>();
        Map<String, String> ids = new HashMap<>();
        try (Slurmctld slurm = new Slurmctld(export, Duration.ofSeconds(100))) {
            for (Operation operation : operations) {
                if (operation.count() == 0) {
                    slurm.run("scancel", ids.get(operation.job()));
                    Processes.await(
                            slurm::log,
                            () -> slurm.run("squeue", "-h", "-t", "CG").isBlank());
                } else {
                    String id = first(
                            GRANTED,
                            slurm.run(
                                    "salloc",
                                    "--immediate",
                                    "--no-shell",
                                    "--exclusive",
                                    "-N",
                                    Integer.toString(operation.count())));
                    ids.put(operation.job(), id);
                    answers.add(new Answer(
                            slurm.run("squeue", "-h", "-j", id, "-o", "%N").strip(),
                            Double.parseDouble(first(
                                    Pattern.compile("allocate_resources JobId=" + id + " .*usec=(\\d+)"),
                                    slurm.log()))));
                }
            }
        }
        return answers;
    }

    private static String first(Pattern pattern, String text) throws IOException {
        Matcher found = pattern.matcher(text);
        if (!found.find()) {
            throw new IOException(
                    "Slurm did not answer as expected: " + text.substring(Math.max(0, text.length() - 400)));
        }
        return found.group(1);
    }

    private Figure hops(List<Answer> ours, List<Answer> slurms) {
        double own = meanHops(ours);
        double other = meanHops(slurms);
        return new Figure(
                "hops on " + course.name() + ", ours over Slurm's",
                own / other,
                Figure.Bound.BELOW,
                1,
                Words.decimal(own, 3) + " against " + Words.decimal(other, 3));
    }

    /** Every answer must be as many free nodes as were asked for. */
    private double meanHops(List<Answer> answers) {
        Fabric fabric = Fabric.of(cluster);
        Iterator<Answer> next = answers.iterator();
        Map<String, NodeSet> held = new HashMap<>();
        DoubleSummaryStatistics hops = new DoubleSummaryStatistics();
        for (Operation operation : operations) {
            if (held.remove(operation.job()) == null) {
                NodeSet nodes =
                        cluster.nodes().named(HostList.expand(next.next().nodes()));
                assertThat(nodes.minus(NodeSet.union(held.values().stream())).size())
                        .as("the free nodes of " + operation.job())
                        .isEqualTo(operation.count());
                held.put(operation.job(), nodes);
                if (nodes.size() > 1) {
                    hops.accept(fabric.meanHops(nodes.toArray()).orElseThrow());
                }
            }
        }
        return hops.getAverage();
    }

    private static double median(List<Answer> answers) {
        return Figure.median(answers.stream().mapToDouble(Answer::micros));
    }

    private static double total(List<Answer> answers) {
        return answers.stream().mapToDouble(Answer::micros).sum();
    }

    private static Figure ratio(String work, double micros, double baseline, Figure.Bound bound, double target) {
        return new Figure(
                work,
                micros / baseline,
                bound,
                target,
                Words.decimal(micros / 1000, 2) + " ms against " + Words.decimal(baseline / 1000, 2) + " ms");
    }
}
