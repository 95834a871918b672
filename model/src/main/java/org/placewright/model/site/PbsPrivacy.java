package org.placewright.model.site;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/** Without {@code query_other_jobs}, a server of PBS or Torque shows a plain user no jobs but their own. */
final class PbsPrivacy {
    private PbsPrivacy() {}

    /** Nothing if the listing has several users' jobs, as a manager's or an operator's does. */
    static Unseen unseen(Cluster cluster, List<Job> listed, int onNodesOnly) {
        // Every server prints log_events, so that shows whether its settings were read.
        boolean hides = Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                .map(cluster.settings().passthrough()::anyCase)
                .anyMatch(server -> server.getOrDefault(
                                "query_other_jobs", server.containsKey("log_events") ? "False" : "True")
                        .matches("(?i)[fn0].*"));
        if (!hides
                || listed.stream()
                                .map(job -> job.request().user())
                                .distinct()
                                .limit(2)
                                .count()
                        > 1) {
            return Unseen.NOTHING;
        }
        return new Unseen(
                "Not seen: other users' waiting jobs",
                List.of(
                        "the server shows other users' jobs only to its managers and operators (query_other_jobs), so those that wait "
                                + (onNodesOnly == 0
                                        ? "may be missing"
                                        : "are missing, and " + Words.count(onNodesOnly, "running job", "is", "are")
                                                + " known only from the nodes")),
                List.of());
    }
}
