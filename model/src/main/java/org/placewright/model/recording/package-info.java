/** Writing the real cluster's past, and asking it questions. */
@NullMarked
package org.placewright.model.recording;

import org.jspecify.annotations.NullMarked;
