/** What a plan is made of, whichever scheduler it is for: changed settings and changed files. */
@NullMarked
package org.placewright.model.format.plan;

import org.jspecify.annotations.NullMarked;
