package org.placewright.model.workspace;

import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.format.text.SourceFile;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.job.Wish;
import org.placewright.model.scheduler.EngineState;
import org.placewright.model.scheduler.Explainer;
import org.placewright.model.scheduler.Explanation;
import org.placewright.model.scheduler.Machine;
import org.placewright.model.site.Order;
import org.placewright.model.site.Orders;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;

/** A script that our placer has given nodes on the real cluster, and the order that hands it to sbatch. */
public record SlurmSubmission(Explanation explanation, Optional<Order> order, Request pinned) {
    /** Slurm decides when the job starts, so the jobs that wait there are no obstacle here. */
    public static SlurmSubmission plan(Snapshot live, Reading reading, SourceFile script, String options) {
        Cluster cluster = live.cluster();
        if (!script.text().startsWith("#!")) {
            throw script.place(1).error("sbatch takes only a script that starts with #!");
        }
        Submission submission = new JobScripts(cluster, System.getProperty("user.name"))
                .read(Optional.of(script), Submission.Syntax.SLURM, options);
        if (!submission.indexes().isEmpty() || submission.request().chunks().size() > 1) {
            throw script.place(0)
                    .error("one list of nodes cannot serve an array, or a job of several parts; use sbatch itself");
        }
        Request request = submission
                .request()
                .without(Wish.After.class)
                .without(Wish.Delay.class)
                .without(Wish.InReservation.class)
                .with(Request.Flag.HELD, false);
        EngineState running = live.engineState()
                .withJobs(live.jobs().stream()
                        .filter(job -> job.state() == JobState.RUNNING)
                        .toList());
        Explanation explanation =
                new Explainer(new Machine(cluster, live.design().fabric()), running).explain(submission.with(request));
        return new SlurmSubmission(
                explanation,
                Optional.of(explanation.nodes())
                        .filter(nodes -> !nodes.isEmpty())
                        .map(nodes -> new Orders(Scheduler.SLURM, reading.cluster())
                                .submit(script, ShellWords.of(options), request.name(), nodes)),
                explanation.nodes().isEmpty() ? request : request.with(new Wish.Including(explanation.nodes())));
    }
}
