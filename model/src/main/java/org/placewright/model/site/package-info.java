/** Running a site's own programs. */
@NullMarked
package org.placewright.model.site;

import org.jspecify.annotations.NullMarked;
