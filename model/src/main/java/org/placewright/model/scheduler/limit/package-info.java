/** The limit stage: the rules that refuse a job or keep it waiting, however much is free. */
@NullMarked
package org.placewright.model.scheduler.limit;

import org.jspecify.annotations.NullMarked;
