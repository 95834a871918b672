/** Scans of an InfiniBand or Omni-Path fabric. */
@NullMarked
package org.placewright.model.format.scan;

import org.jspecify.annotations.NullMarked;
