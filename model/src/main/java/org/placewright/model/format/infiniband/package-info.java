/** The output of InfiniBand's fabric tools. */
@NullMarked
package org.placewright.model.format.infiniband;

import org.jspecify.annotations.NullMarked;
