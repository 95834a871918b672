/** The workspace file, in SQLite. */
@NullMarked
package org.placewright.model.store;

import org.jspecify.annotations.NullMarked;
