package org.placewright.model.format.exchange;

/** The times that a scheduler gives of a job, as Unix time, and its time limit in seconds. Each is 0 if it is not given. */
public record JobTimes(long submitted, long started, long ended, long limit) {}
