package org.placewright.app.support;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Share;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.node.Condition;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobShape;
import org.placewright.model.past.JobStep;
import org.placewright.model.recording.Recorder;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.Resources;
import org.placewright.model.site.Reading;
import org.placewright.model.text.HostList;

/** Made-up readings of a cluster, at times that a test chooses. */
public final class Readings {

    public static final Duration INTERVAL = Duration.ofSeconds(30);

    private Readings() {}

    public static Reading of(Cluster cluster, long time, List<Job> jobs) {
        return new Reading(
                Import.of(cluster),
                jobs,
                List.of(),
                Instant.ofEpochSecond(time),
                new Reading.Output(List.of(), List.of(), true));
    }

    /** As if it had taken no time. */
    public static void record(Recorder recorder, Reading reading) {
        recorder.record(
                reading,
                new Recorder.Timing(reading.time(), reading.time()),
                Optional.empty(),
                INTERVAL,
                Duration.ZERO);
    }

    /** With a core on each of its nodes. A time of 0 is none. */
    public static Job job(
            String id, String user, JobState state, long submitted, long started, long ended, String nodes) {
        List<String> names = HostList.expand(nodes);
        int cores = Math.max(1, names.size());
        return ListedJobs.of(
                SiteFacts.of(id).withTotals(KnownAmounts.all(Resources.ofCores(cores))),
                ListedJobs.sized(cores, cores).named("work", user),
                state,
                "",
                new JobTimes(submitted, started, ended, 3600),
                names.stream().map(node -> new Share(node, Resources.ONE_CORE)).toList());
    }

    public static JobReport logged(
            String id, String user, JobStep.Kind end, long submitted, long started, long ended, List<String> nodes) {
        return new JobReport(
                new JobIdentity(JobIdentity.idOf(id), submitted, user, "work", "", ""),
                JobShape.of(id, "", 3600, 1, Resources.ofCores(Math.max(1, nodes.size())), nodes),
                started,
                ended,
                end,
                "",
                JobStep.Source.LOGGED);
    }

    public static Cluster with(Cluster cluster, String nodes, Condition condition) {
        return cluster.withNodes(cluster.nodes().changed(cluster.select(nodes), spec -> spec.withTransient(condition)));
    }
}
