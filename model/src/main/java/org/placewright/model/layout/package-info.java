/** Where each switch and node is drawn, as plain geometry in map units. */
@NullMarked
package org.placewright.model.layout;

import org.jspecify.annotations.NullMarked;
