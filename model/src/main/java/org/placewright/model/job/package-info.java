/** One scheduler-neutral request, and the life of a job. */
@NullMarked
package org.placewright.model.job;

import org.jspecify.annotations.NullMarked;
