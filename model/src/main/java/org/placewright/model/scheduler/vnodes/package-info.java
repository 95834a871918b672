/** PBS's own choice of vnodes. */
@NullMarked
package org.placewright.model.scheduler.vnodes;

import org.jspecify.annotations.NullMarked;
