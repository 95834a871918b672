/** Edits, as pure functions from one cluster to the next. The console and the command line share them. */
@NullMarked
package org.placewright.model.edit;

import org.jspecify.annotations.NullMarked;
