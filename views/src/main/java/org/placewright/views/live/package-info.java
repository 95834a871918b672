/** The real cluster in the console: connecting, watching, and changing it. */
@NullMarked
package org.placewright.views.live;

import org.jspecify.annotations.NullMarked;
