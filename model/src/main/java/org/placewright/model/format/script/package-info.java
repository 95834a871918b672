/** Job scripts and submit options, read into the neutral request. */
@NullMarked
package org.placewright.model.format.script;

import org.jspecify.annotations.NullMarked;
