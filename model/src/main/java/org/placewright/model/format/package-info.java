/** Reading and writing files. Each format has a sub-package; this package lists the readers and the writers. */
@NullMarked
package org.placewright.model.format;

import org.jspecify.annotations.NullMarked;
