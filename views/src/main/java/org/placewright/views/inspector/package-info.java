/** The panel that shows and edits whatever is selected. */
@NullMarked
package org.placewright.views.inspector;

import org.jspecify.annotations.NullMarked;
