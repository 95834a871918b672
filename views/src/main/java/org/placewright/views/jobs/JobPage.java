package org.placewright.views.jobs;

import javafx.scene.control.Label;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;

/** A job in the inspector. */
public final class JobPage {
    private JobPage() {}

    public static Form of(Job job, SimulationModel simulation) {
        Request request = job.request();
        Form form = Form.forInspector()
                .with(Controls.styled(new Label(Words.of(job.state())), "badge", Words.of(job.state())));
        if (!job.reason().isEmpty()) {
            form.with(Controls.withId(
                    Controls.paragraph((job.state() == JobState.BLOCKED
                                    ? "It can never run: " + job.reason()
                                    : Words.sentence(job.reason()))
                            + "."),
                    "job-reason"));
        }
        form.fact("Request", request.summary());
        if (!request.queue().isEmpty()) {
            form.fact("Queue", request.queue());
        }
        if (!request.user().isEmpty()) {
            form.fact("User", request.user());
        }
        form.heading("Simulated time").fact("Submitted", Durations.clock(job.submitted()));
        job.run().ifPresent(run -> {
            form.fact("Started", Durations.clock(run.started()));
            form.fact(
                    job.ended().isPresent() ? "Ended" : "Limit at",
                    job.ended().isEmpty() && run.deadline() >= Run.FOREVER
                            ? "none"
                            : Durations.clock(job.ended().orElse(run.deadline())));
            form.heading("Placement").fact("Nodes", HostList.brief(run.nodes()));
            form.fact("Mean hops", Words.decimal(run.hops(), 2) + ", by shortest paths");
        });
        return job.state().isFinished()
                ? form
                : form.buttons(Controls.button("cancel-job", "Cancel the job", () -> simulation.cancel(job.id())));
    }
}
