/** The pages of the console, and which of them is on show with which jobs and nodes. */
@NullMarked
package org.placewright.views.navigation;

import org.jspecify.annotations.NullMarked;
