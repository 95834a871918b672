/** The search for settings of a site's scheduler that serve its jobs better. */
@NullMarked
package org.placewright.model.tuning;

import org.jspecify.annotations.NullMarked;
