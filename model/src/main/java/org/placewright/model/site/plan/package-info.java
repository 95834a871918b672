/** Changing a site's own configuration: the plan, its steps, and the journal that lets them be finished or undone. */
@NullMarked
package org.placewright.model.site.plan;

import org.jspecify.annotations.NullMarked;
