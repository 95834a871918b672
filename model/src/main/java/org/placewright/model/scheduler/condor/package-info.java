/** What HTCondor makes of a cluster's machines, and how it matches a job with their slots. */
@NullMarked
package org.placewright.model.scheduler.condor;

import org.jspecify.annotations.NullMarked;
