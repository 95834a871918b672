package org.placewright.model.tuning;

import org.placewright.model.replay.Trace;

/**
 * What is known of a site's jobs before the search, and decides what is worth searching.
 *
 * @param seconds the length of one replay
 * @param wideCores a job is wide with so many cores or more
 * @param mostWaiting the longest that the queue gets under the site's own settings
 */
record LogProfile(Trace log, long seconds, int wideCores, int mostWaiting) {}
