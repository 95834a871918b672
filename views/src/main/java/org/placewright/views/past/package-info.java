/** What has been recorded of the real cluster. */
@NullMarked
package org.placewright.views.past;

import org.jspecify.annotations.NullMarked;
