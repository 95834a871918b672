/** The one search field, for a job, user, account, node, tag or selection. */
@NullMarked
package org.placewright.views.search;

import org.jspecify.annotations.NullMarked;
