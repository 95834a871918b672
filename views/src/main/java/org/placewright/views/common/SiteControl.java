package org.placewright.views.common;

import java.util.List;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.job.Job;

/** What the usual actions mean while the real cluster is on show. */
public interface SiteControl {
    /** On the highlighted nodes. */
    void change(HealthEdits.Change change);

    void cancel(List<Job> jobs);
}
