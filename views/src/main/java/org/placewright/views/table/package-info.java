/** The one table of the console: it sorts, filters, groups and folds away from the JavaFX thread, and remembers its columns. */
@NullMarked
package org.placewright.views.table;

import org.jspecify.annotations.NullMarked;
