package org.placewright.model.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.resource.ResourceKind.GPUS;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.explain.Explainer;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.ExportOptions;
import org.placewright.model.format.Importer;
import org.placewright.model.format.Target;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.htcondor.CondorHistory;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbsplan.SchedConfigPatch;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.scan.ForwardingTables;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.format.slurmplan.ConfTree;
import org.placewright.model.format.slurmplan.SlurmFilePlanner;
import org.placewright.model.format.workload.LoggedEnds;
import org.placewright.model.format.workload.Operation;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.format.workload.SwfWriter;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.job.Submission;
import org.placewright.model.node.Attribute;
import org.placewright.model.past.Change;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobSteps;
import org.placewright.model.past.RecordedJob;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.selection.Selection;
import org.placewright.model.site.JobListing;
import org.placewright.model.site.ModuleSteps;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Variant;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;

/** Every way in for text, followed as far as is cheap. The property test and the fuzzer feed the same ones. */
enum Parser {
    /** Every format of a cluster. A line of {@code %%} starts a further file. */
    IMPORT(Parser::imported),
    /** A site's files, planned for a fixed design. A line of {@code %%} starts an included file, and then gres.conf and the topology. */
    PLAN(Parser::plan),
    SCHED_CONFIG(text ->
            SchedConfigPatch.settings(SchedConfigPatch.with(FileEdit.bytesOf(text), "resources", "ncpus, mem"))),
    LISTING(Parser::listing),
    ROUTES(Parser::routes),
    SCRIPT(Parser::script),
    MODULES(text -> ModuleSteps.of(file(text))),
    WORKLOAD(Parser::workload),
    ENDED_JOBS(Parser::endedJobs),
    OPERATIONS(text -> Operation.readAll(Scratch.holding(text))),
    HOST_LIST(Parser::hostList),
    SELECTION(Parser::selection),
    VALUE(Parser::value),
    VARIANT(text -> Variant.parse(ShellWords.of(text), lab(), name -> lab()));

    private static final Cluster LAB = Fixtures.yaml("""
            nodes:
              - {names: n1, cores: 4, memory: 8GB, gpus: "v100:2", tags: [ib], attributes: {rack: 3, disk: 1TB}}
              - {names: n2, cores: 8, tags: [ib, ssd]}
            generator: {shape: hypercube, dimensions: 1, nodesPerSwitch: 1}
            queues: {work: {rule: "*", maxTime: 2d}}
            sets: {s1: n1, s2: n2}
            """);
    private static final int SMALL = 300;

    @SuppressWarnings("ImmutableEnumChecker") // The readers hold no state.
    private final Consumer<String> reader;

    Parser(Consumer<String> reader) {
        this.reader = reader;
    }

    /** Whether the text is accepted. Anything thrown is a fault. */
    boolean accepts(String text) {
        return !Inputs.isOutOfScope(text) && passes(() -> reader.accept(text));
    }

    private static boolean passes(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }

    /** What Placewright wrote itself, it must read. */
    private static <T> T readBack(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Refusal refusal) {
            throw new AssertionError("written, but not read back", refusal);
        }
    }

    static Cluster lab() {
        return LAB;
    }

    private static SourceFile file(String text) {
        return new SourceFile(Scratch.path("input"), text);
    }

    private static void imported(String text) {
        String[] texts = text.split("\n%%\n", 4);
        Cluster cluster = Importer.checked(Importer.readUnchecked(
                        IntStream.range(0, texts.length)
                                .mapToObj(i -> new SourceFile(Scratch.path("file" + i), texts[i]))
                                .toList(),
                        new ImportMessages(),
                        listing -> {}))
                .cluster();
        if (cluster.nodes().size()
                        + cluster.wiring().links().size()
                        + cluster.wiring().switches().size()
                <= SMALL) {
            // One of each for an input, since all of them would take most of the fuzzer's time.
            Path saved = Path.of(text.length() % 3 == 0 ? "saved.yaml" : "saved.json");
            readBack(() -> ClusterFile.parse(new SourceFile(saved, ClusterFile.text(cluster, saved))));
            Target target = Fixtures.pick(new Random(text.hashCode()), List.of(Target.values()));
            Optional<SlurmVersion> version =
                    Optional.of(SlurmVersion.WITH_YAML).filter(any -> target == Target.SLURM && text.length() % 2 == 0);
            passes(() -> target.export(cluster, new ExportOptions(version, Optional.empty(), Optional.empty())));
        }
    }

    private static void plan(String text) {
        List<String> names = List.of("slurm.conf", "nodes.conf", "gres.conf", "topology.conf", "topology.yaml");
        String[] texts = text.split("\n%%\n", names.size());
        ConfTree tree = new ConfTree(new Folder() {
            @Override
            public String path() {
                return "/site";
            }

            @Override
            public List<String> names() {
                return names.subList(0, texts.length);
            }

            @Override
            public Optional<String> read(String name) {
                return Optional.of(names().indexOf(name)).filter(at -> at >= 0).map(at -> FileEdit.bytesOf(texts[at]));
            }
        });
        Cluster site = tree.cluster();
        if (site.nodes().size() + site.wiring().links().size() <= SMALL) {
            Random random = new Random(text.hashCode());
            Cluster design = Fixtures.pick(
                    random, List.of(LAB, RandomEdits.next(random, site).applyTo(site)));
            SlurmFilePlanner.plan(design, tree, Known.NOTHING).files().forEach(FileEdit::diff);
        }
    }

    private static void listing(String text) {
        JobListing.recognise(file(text))
                .orElseThrow(() -> new Refusal("not a listing of jobs"))
                .read(ZoneOffset.UTC, 0);
    }

    private static void routes(String text) {
        new ForwardingTables(file(text), LAB)
                .on(Fabric.of(LAB).islands().get(0))
                .next(0, 1, 1);
    }

    private static void script(String text) {
        Submission submission = new JobScripts(LAB, "ann").read(file(text));
        submission.request().summary();
        submission
                .request()
                .constraints()
                .forEach(constraint -> readBack(() -> Selection.parse(constraint.toString())));
        Explainer.ofIdle(LAB).explain(submission);
    }

    private static void workload(String text) {
        SwfWriter.write(Workloads.read(Scratch.holding(text)), "");
    }

    private static void endedJobs(String text) {
        List<JobReport> reports = new ArrayList<>();
        if (LoggedEnds.read(Scratch.holding(text), SacctFormat.UNKNOWN, ZoneOffset.UTC, reports::add)
                .isEmpty()) {
            reports.addAll(CondorHistory.read(file(text)));
        }
        for (JobReport report : reports) {
            RecordedJob job =
                    new RecordedJob(1, report.identity(), JobSteps.first(report, JobSteps.Arrival.NEW, report.ended()));
            IntStream.range(0, job.steps().size())
                    .forEach(step -> job.change(step)
                            .map(Change::timeText)
                            .ifPresent(time -> assertThat(time).isNotEmpty()));
            assertThat(readBack(() -> job.listedAt(Long.MAX_VALUE))).isPresent();
            assertThat(JobSteps.next(job, report, report.ended())).isEmpty();
        }
    }

    private static void hostList(String text) {
        List<String> names = HostList.expand(text);
        assertThat(readBack(() -> HostList.expand(HostList.foldInOrder(names)))).isEqualTo(names);
    }

    private static void selection(String text) {
        Selection selection = Selection.parse(text);
        assertThat(Selector.lenient(LAB).select(readBack(() -> Selection.parse(selection.toString()))))
                .isEqualTo(Selector.lenient(LAB).select(selection));
        LAB.select(text);
    }

    private static void value(String text) {
        long readings = Stream.<Consumer<String>>of(
                        Durations::parse,
                        Sizes::parseMebibytes,
                        Speed::parse,
                        GPUS::parse,
                        Ports::parse,
                        Attribute::parse,
                        Words::positive,
                        SlurmVersion::parse,
                        SlurmTime::seconds,
                        SlurmValues::instant,
                        PbsValues::seconds,
                        PbsSizes::bytes)
                .filter(parser -> passes(() -> parser.accept(text)))
                .count();
        if (readings == 0) {
            throw new Refusal("no kind of value");
        }
    }
}
