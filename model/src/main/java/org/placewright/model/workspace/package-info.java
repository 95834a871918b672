/** The one door for change: edits, undo, driving the engine, and publishing snapshots. */
@NullMarked
package org.placewright.model.workspace;

import org.jspecify.annotations.NullMarked;
