package org.placewright.model.site;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.SiteJob;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsJobs;
import org.placewright.model.format.slurm.SlurmJobs;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A real cluster at one moment: its nodes, queues and topology, its jobs, and what else it lists of each node. */
public record Reading(Import imported, List<SiteJob> jobs, List<SiteNode> nodes, Instant time, Reading.Output output) {
    /**
     * What it was read from.
     *
     * @param files those that tell of the cluster
     * @param unanswered the optional commands that failed or showed nothing
     * @param listsJobs false for saved output without a listing of jobs, where a job that is missing may well be there
     */
    public record Output(List<SourceFile> files, List<String> unanswered, boolean listsJobs) {}

    /** Asks the scheduler. */
    public static Reading take(Shell shell) {
        SchedulerAdapter adapter = shell.connection().scheduler().adapter();
        List<SchedulerAdapter.Query> queries = Stream.concat(
                        adapter.clusterQueries().stream(), Stream.of(adapter.jobQuery()))
                .toList();
        List<String> outputs = shell.run(queries.stream()
                .map(query -> new Shell.Step(query.command(), "", query.optional()))
                .toList());
        List<SourceFile> files = new ArrayList<>();
        ImportMessages remarks = new ImportMessages();
        List<String> unanswered = new ArrayList<>();
        for (int at = 0; at < queries.size(); at++) {
            SourceFile file = new SourceFile(Path.of(queries.get(at).name()), outputs.get(at));
            boolean ofJobs = at == queries.size() - 1;
            if (file.endsAbruptly()
                    || (ofJobs
                            && !isJobListing(file)
                            && (!file.text().isBlank() || adapter.alwaysPrintsJobHeading()))) {
                throw new Refusal(
                        "the answer of " + queries.get(at).name() + " is cut short, or is not what was asked for");
            }
            // Where there is no partition or topology, Slurm says so in a sentence.
            if (at == 0 || file.text().contains("=") || isJobListing(file)) {
                files.add(file);
            } else if (!ofJobs) {
                unanswered.add(queries.get(at).name());
                remarks.warn(queries.get(at).name() + " failed or had nothing to show, so that part is missing");
            }
        }
        Reading reading = of(files, remarks, ZoneOffset.UTC, Instant.now().getEpochSecond());
        String host = shell.connection().machine();
        Import read = reading.imported();
        Cluster named = read.cluster()
                .withSettings(read.cluster()
                        .settings()
                        .withName(host.isEmpty() ? Words.of(shell.connection().scheduler()) : host));
        return new Reading(
                read.with(named),
                reading.jobs(),
                reading.nodes(),
                reading.time(),
                new Output(reading.output().files(), unanswered, true));
    }

    /** From saved output, as of when it was saved. */
    public static Reading saved(List<Path> paths) {
        List<SourceFile> files = paths.stream().map(SourceFile::read).toList();
        return of(
                files,
                new ImportMessages(),
                ZoneId.systemDefault(),
                paths.stream()
                        .mapToLong(path -> path.toFile().lastModified() / 1000)
                        .max()
                        .orElseThrow(() -> new Refusal("give at least one file")));
    }

    private static Reading of(List<SourceFile> files, ImportMessages remarks, ZoneId zone, long time) {
        Draft unheard = new Draft("jobs", new ImportMessages(), List.of(), Optional.empty());
        Map<String, SiteJob> jobs = new LinkedHashMap<>();
        List<SourceFile> rest =
                files.stream().filter(file -> !isJobListing(file)).toList();
        files.stream()
                .filter(Reading::isJobListing)
                .flatMap(file -> (SlurmJobs.isListing(file)
                                ? SlurmJobs.read(file, time)
                                : PbsJobs.isListing(file) ? PbsJobs.read(file, zone, unheard) : CondorJobs.read(file))
                        .stream())
                .forEach(job -> jobs.put(job.id(), job));
        Import read = rest.isEmpty() ? Import.of(Cluster.empty("jobs")) : Importer.read(rest, remarks);
        // The nodes also list the jobs that a user may not see, or that another HTCondor schedd runs.
        Set<String> listed = jobs.keySet().stream().map(Reading::withoutServer).collect(Collectors.toSet());
        List<SiteNode> nodes = new ArrayList<>();
        for (SourceFile file : rest) {
            PbsJobs.OnNodes pbs = PbsJobs.onNodes(file, unheard);
            nodes.addAll(pbs.nodes());
            nodes.addAll(SlurmJobs.nodes(file));
            Stream.concat(pbs.jobs().stream(), CondorJobs.inSlots(file).stream())
                    .filter(job -> !listed.contains(withoutServer(job.id())))
                    .forEach(job -> jobs.put(job.id(), job));
        }
        long latest = jobs.values().stream()
                .map(SiteJob::times)
                .mapToLong(times -> Math.max(times.submitted(), Math.max(times.started(), times.ended())))
                .max()
                .orElse(0);
        return new Reading(
                read,
                List.copyOf(jobs.values()),
                nodes,
                Instant.ofEpochSecond(Math.max(time, latest)),
                new Output(rest, List.of(), rest.size() < files.size()));
    }

    private static String withoutServer(String id) {
        return id.replaceFirst("\\.\\D.*", "");
    }

    private static boolean isJobListing(SourceFile file) {
        return PbsJobs.isListing(file) || CondorJobs.isListing(file) || SlurmJobs.isListing(file);
    }

    /** The nodes that Slurm has reserved. */
    public List<String> reserved() {
        return nodes.stream()
                .filter(node -> node.states().contains(SiteNode.State.RESERVED))
                .map(SiteNode::name)
                .toList();
    }

    Map<String, SiteNode> nodesByName() {
        return nodes.stream().collect(Collectors.toMap(SiteNode::name, node -> node, (earlier, later) -> later));
    }

    public Cluster cluster() {
        return imported.cluster();
    }
}
