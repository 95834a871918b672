/** The network: generating it, recognising its shape, and measuring distance on it. */
@NullMarked
package org.placewright.model.fabric;

import org.jspecify.annotations.NullMarked;
