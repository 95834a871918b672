package org.placewright.model.past;

/**
 * The time for which the scheduler's history of ended jobs has been read. Both ends are 0 before it was first asked.
 *
 * @param periodSeconds how much one query asks for
 * @param notBefore when it may be asked again after a failure
 */
public record HistoryCursor(long from, long until, long periodSeconds, long notBefore) {}
