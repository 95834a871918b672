package org.placewright.model.site;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.site.SchedulerAdapter.Query;

/** What a scheduler answered to the queries of one reading, which are all asked in one session. Each answer is a file with its query's name. */
final class QueryAnswers {
    private final SchedulerAdapter adapter;
    private final List<Query> ofCluster;
    private final Optional<Query> ofJobs;
    private final Map<Query, SourceFile> answers = new HashMap<>();

    private QueryAnswers(Shell shell, List<Query> ofCluster, Optional<Query> ofJobs, List<Query> others) {
        adapter = shell.adapter();
        this.ofCluster = ofCluster;
        this.ofJobs = ofJobs;
        List<Query> queries = Stream.of(ofCluster.stream(), ofJobs.stream(), others.stream())
                .flatMap(some -> some)
                .toList();
        List<String> outputs = shell.run(queries.stream()
                .map(query -> new Shell.Step(query.command(), "", query.optional()))
                .toList());
        for (int at = 0; at < queries.size(); at++) {
            SourceFile answer = new SourceFile(Path.of(queries.get(at).name()), outputs.get(at));
            if (answer.endsAbruptly()) {
                throw Reading.badAnswer(answer);
            }
            answers.put(queries.get(at), answer);
        }
    }

    /** Asks the adapter's queries, and then the others. */
    static QueryAnswers ofClusterAndJobs(Shell shell, Query jobs, List<Query> others) {
        return new QueryAnswers(shell, shell.adapter().clusterQueries(), Optional.of(jobs), others);
    }

    /** The first query is for the nodes. */
    static QueryAnswers ofCluster(Shell shell, List<Query> queries) {
        return new QueryAnswers(shell, queries, Optional.empty(), List.of());
    }

    SourceFile to(Query query) {
        return Objects.requireNonNull(answers.get(query), query.name());
    }

    /** @param rules more files that tell of the cluster */
    Reading reading(Optional<SourceFile> jobDetails, List<SourceFile> rules) {
        List<SourceFile> files = new ArrayList<>(List.of(to(ofCluster.get(0))));
        List<String> unanswered = new ArrayList<>();
        for (Query query : ofCluster.subList(1, ofCluster.size())) {
            // Where there is no partition or topology, Slurm says so in a sentence.
            if (to(query).text().contains("=")) {
                files.add(to(query));
            } else if (!query.mayBeEmpty()) {
                unanswered.add(query.name());
            }
        }
        files.addAll(rules);
        return Reading.of(
                new Reading.Output(files, unanswered, ofJobs.isPresent()),
                ofJobs.flatMap(query -> listing(to(query), jobDetails)).stream().toList(),
                ZoneOffset.UTC,
                Instant.now().getEpochSecond());
    }

    private Optional<JobListing> listing(SourceFile jobs, Optional<SourceFile> details) {
        Optional<JobListing> listing = JobListing.recognise(jobs, details);
        if (listing.isEmpty() && (!jobs.text().isBlank() || adapter.alwaysPrintsJobHeading())) {
            throw Reading.badAnswer(jobs);
        }
        return listing;
    }
}
