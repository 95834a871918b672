package org.placewright.views.common;

import java.util.List;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.job.Job;
import org.placewright.model.workspace.JobAction;

/** What the usual actions mean while the real cluster is on show. */
public interface SiteControl {
    /** On the highlighted nodes. */
    void change(HealthEdits.Change change);

    void act(JobAction action, List<Job> jobs);
}
