/** YAML and JSON as one small tree that remembers its lines. */
@NullMarked
package org.placewright.model.format.document;

import org.jspecify.annotations.NullMarked;
