package org.placewright.model.site;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.InputFiles;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.htcondor.Schedds;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A real cluster at one moment: its nodes, queues and topology, its jobs, and what else it lists of each node.
 *
 * @param imported without the warnings of {@link Importer#checked}, which only a capture needs
 * @param jobs as {@link ListedJobs} builds them, for a {@link JobResolver} to complete
 */
public record Reading(Import imported, List<Job> jobs, List<SiteNode> nodes, Instant time, Reading.Output output) {
    private static final Pattern SERVER = Pattern.compile("\\.\\D.*");

    /**
     * What it was read from.
     *
     * @param files those that tell of the cluster
     * @param unanswered the optional commands that failed or showed nothing
     * @param listsJobs false for saved output without a listing of jobs, where a job that is missing may well be there
     * @param leftOut what else the saved files held
     * @param schedds HTCondor's, whose jobs may share ids
     * @param unseen what the scheduler did not show
     */
    public record Output(
            List<SourceFile> files,
            List<String> unanswered,
            boolean listsJobs,
            ImportMessages leftOut,
            Schedds schedds,
            Unseen unseen) {
        public Output(
                List<SourceFile> files,
                List<String> unanswered,
                boolean listsJobs,
                ImportMessages leftOut,
                Schedds schedds) {
            this(files, unanswered, listsJobs, leftOut, schedds, Unseen.NOTHING);
        }

        public Output(List<SourceFile> files, List<String> unanswered, boolean listsJobs) {
            this(files, unanswered, listsJobs, new ImportMessages(), Schedds.NONE);
        }

        /** Whether the job of this id would be listed if it were still there. */
        public boolean wouldList(String id) {
            return listsJobs && !schedds.isSilentOn(id);
        }
    }

    /** Asks the scheduler, but not Slurm's accounting database. */
    public static Reading take(Shell shell) {
        return take(shell, RuleQueries.ofController());
    }

    public static Reading take(Shell shell, RuleQueries rules) {
        Connection connection = shell.connection();
        Reading read = shell.adapter().read(shell, rules);
        return read.named(Origin.nameOf(read.cluster())
                .orElse(connection.hostName().isEmpty() ? Words.of(connection.scheduler()) : connection.hostName()));
    }

    /** Asks only these queries, of which the first is for the nodes. */
    static Reading withoutJobs(Shell shell, List<SchedulerAdapter.Query> queries) {
        return QueryAnswers.ofCluster(shell, queries).reading(Optional.empty(), List.of());
    }

    static Refusal badAnswer(SourceFile answer) {
        return new Refusal("the answer of " + answer.path() + " is cut short, or is not what was asked for");
    }

    /** From saved output, as of when it was saved. */
    public static Reading saved(List<Path> paths) {
        List<SourceFile> files = new ArrayList<>();
        List<JobListing> listings = new ArrayList<>();
        ImportMessages leftOut = new ImportMessages();
        paths.stream()
                .flatMap(path ->
                        InputFiles.at(path, file -> JobListing.recognise(file).isPresent(), leftOut).stream())
                .forEach(file -> JobListing.recognise(file).ifPresentOrElse(listings::add, () -> files.add(file)));
        long time = paths.stream()
                .mapToLong(path -> path.toFile().lastModified() / 1000)
                .max()
                .orElseThrow(() -> new Refusal("give at least one file"));
        Output output = new Output(files, List.of(), !listings.isEmpty(), leftOut, Schedds.NONE);
        List<SourceFile> ofCondor = listings.stream()
                .filter(JobListing.OfCondor.class::isInstance)
                .map(listing -> ((JobListing.OfCondor) listing).file())
                .toList();
        listings.removeIf(JobListing.OfCondor.class::isInstance);
        Reading reading = CondorReading.withSaved(of(output, listings, ZoneId.systemDefault(), time), ofCondor);
        long lastEvent = SavedTime.lastEvent(reading.jobs());
        long byJobs = SavedTime.isTooLate(time, reading.jobs())
                ? lastEvent
                : reading.time().getEpochSecond();
        return reading.at(Instant.ofEpochSecond(Math.max(
                        lastEvent,
                        SavedTime.withReservations(byJobs, reading.cluster().rules()))))
                .withUnseen(RuleQueries.Answers.NONE);
    }

    Reading withUnseen(RuleQueries.Answers rules) {
        return with(SlurmPrivacy.unseen(this, rules));
    }

    private Reading with(Unseen unseen) {
        if (unseen.equals(Unseen.NOTHING)) {
            return this;
        }
        return new Reading(
                unseen.addedTo(imported),
                jobs,
                nodes,
                time,
                new Output(
                        output.files(),
                        output.unanswered(),
                        output.listsJobs(),
                        output.leftOut(),
                        output.schedds(),
                        unseen));
    }

    private Reading at(Instant value) {
        return new Reading(imported, jobs, nodes, value, output);
    }

    static Reading of(Output output, List<JobListing> listings, ZoneId zone, long time) {
        Map<String, Job> jobs = new LinkedHashMap<>();
        listings.forEach(
                listing -> listing.read(zone, time).forEach(job -> jobs.merge(job.externalId(), job, Reading::fuller)));
        ImportMessages messages = new ImportMessages();
        messages.addAll(output.leftOut());
        output.unanswered()
                .forEach(query -> messages.warn(query + " failed or had nothing to show, so that part is missing"));
        List<NodeListing> onNodes = new ArrayList<>();
        Import read = output.files().isEmpty()
                ? Import.of(Cluster.empty("jobs"))
                : Importer.readUnchecked(output.files(), messages, onNodes::add);
        // The nodes also list the jobs that a user may not see.
        Set<String> listed = jobs.keySet().stream().map(Reading::withoutServer).collect(Collectors.toSet());
        List<Job> ofListings = List.copyOf(jobs.values());
        onNodes.stream()
                .flatMap(listing -> listing.jobs().stream())
                .filter(job -> !listed.contains(withoutServer(job.externalId())))
                .forEach(job -> jobs.put(job.externalId(), job));
        long latest = SavedTime.lastEvent(jobs.values());
        List<SiteNode> nodes =
                onNodes.stream().flatMap(listing -> listing.nodes().stream()).toList();
        return new Reading(
                        read, List.copyOf(jobs.values()), nodes, Instant.ofEpochSecond(Math.max(time, latest)), output)
                .with(
                        output.listsJobs()
                                ? PbsPrivacy.unseen(read.cluster(), ofListings, jobs.size() - ofListings.size())
                                : Unseen.NOTHING);
    }

    /** Of two listings of one job, that which says more. */
    private static Job fuller(Job earlier, Job later) {
        ToLongFunction<Job> facts = job -> job.totals().kinds().size()
                + job.request().options().size()
                + job.run().stream()
                        .flatMap(run -> run.shares().stream())
                        .limit(1)
                        .filter(share -> !share.held().isEmpty())
                        .count();
        return facts.applyAsLong(earlier) > facts.applyAsLong(later) ? earlier : later;
    }

    private Reading named(String name) {
        Cluster named = cluster().withSettings(cluster().settings().withName(name));
        return new Reading(imported.with(named), jobs, nodes, time, output);
    }

    static String withoutServer(String id) {
        return id.indexOf('.') < 0 ? id : SERVER.matcher(id).replaceFirst("");
    }

    /** The nodes that Slurm has reserved. */
    public List<String> reserved() {
        return nodes.stream()
                .filter(node -> node.states().contains(SiteNode.State.RESERVED))
                .map(SiteNode::name)
                .toList();
    }

    List<String> unfinishedIds() {
        return jobs.stream()
                .filter(job -> !job.state().isFinished())
                .map(Job::externalId)
                .toList();
    }

    Map<String, SiteNode> nodesByName() {
        return nodes.stream().collect(Collectors.toMap(SiteNode::name, node -> node, (earlier, later) -> later));
    }

    public Cluster cluster() {
        return imported.cluster();
    }
}
