/** Routes over a fabric, and the load that jobs put on its links. */
@NullMarked
package org.placewright.model.routing;

import org.jspecify.annotations.NullMarked;
