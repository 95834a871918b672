package org.placewright.model.format.exchange;

import java.util.List;
import org.placewright.model.job.Job;

/** What a scheduler's listing of nodes says beyond the cluster's design: the nodes' states, and the jobs on them. */
public record NodeListing(List<SiteNode> nodes, List<Job> jobs) {}
