/** Questions that are put to a copy of the engine: verdicts, start estimates, and the effect of an edit. */
@NullMarked
package org.placewright.model.explain;

import org.jspecify.annotations.NullMarked;
