/** What is remembered of the real cluster, and what follows from it. Times are Unix time. */
@NullMarked
package org.placewright.model.past;

import org.jspecify.annotations.NullMarked;
