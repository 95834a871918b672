/** Importing again: a three-way merge of what files said last time, what they say now, and the user's edits. */
@NullMarked
package org.placewright.model.format.merge;

import org.jspecify.annotations.NullMarked;
