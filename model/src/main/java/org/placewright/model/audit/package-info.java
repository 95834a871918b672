/** How the jobs of a log were really placed, and what could be better. */
@NullMarked
package org.placewright.model.audit;

import org.jspecify.annotations.NullMarked;
