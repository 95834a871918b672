/** The backfill stage: whose start is protected from the jobs behind it. */
@NullMarked
package org.placewright.model.scheduler.backfill;

import org.jspecify.annotations.NullMarked;
