package org.placewright.model.workspace;

/** Something that happened to the cluster and not to a job, on the jobs' clock. */
public record ClusterEvent(long time, String text) {}
