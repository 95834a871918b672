package org.placewright.model.job;

import org.placewright.model.resource.KnownAmounts;

/**
 * What a real node has in use that no listed job accounts for, as when the site hides other users' jobs. Nothing says when it
 * ends, so it lasts until the next reading. Of a kind that is not known here, it is not known how much the node has in use.
 *
 * @param busy whether the scheduler shows the node as running a job, which it may do without any amount
 */
public record UnlistedUse(String node, KnownAmounts held, boolean busy) {}
