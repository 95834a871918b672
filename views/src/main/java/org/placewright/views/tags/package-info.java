/** Curating tags: their list, their page in the inspector, their dialogs, and combining them. */
@NullMarked
package org.placewright.views.tags;

import org.jspecify.annotations.NullMarked;
