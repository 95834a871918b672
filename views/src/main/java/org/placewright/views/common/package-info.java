/** What every feature of the console shares: the workspace's view model, forms, sheets and small controls. */
@NullMarked
package org.placewright.views.common;

import org.jspecify.annotations.NullMarked;
