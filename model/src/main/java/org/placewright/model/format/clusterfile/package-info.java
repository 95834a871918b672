/** Placewright's own cluster file, as YAML or JSON. */
@NullMarked
package org.placewright.model.format.clusterfile;

import org.jspecify.annotations.NullMarked;
