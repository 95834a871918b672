/** What readers and writers of other programs' formats have in common. */
@NullMarked
package org.placewright.model.format.exchange;

import org.jspecify.annotations.NullMarked;
