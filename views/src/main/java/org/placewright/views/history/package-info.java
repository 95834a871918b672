/** Who changed what and when. */
@NullMarked
package org.placewright.views.history;

import org.jspecify.annotations.NullMarked;
