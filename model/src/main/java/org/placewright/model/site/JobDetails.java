package org.placewright.model.site;

/** A scheduler that needs a further query to say what each job holds on each node. */
interface JobDetails {
    SchedulerAdapter.Query jobDetailsQuery();
}
