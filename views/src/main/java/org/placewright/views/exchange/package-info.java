/** Getting clusters in and out: import, export, and copies. */
@NullMarked
package org.placewright.views.exchange;

import org.jspecify.annotations.NullMarked;
