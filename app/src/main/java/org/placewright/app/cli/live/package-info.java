/** Commands that read or change the real cluster. */
@NullMarked
package org.placewright.app.cli.live;

import org.jspecify.annotations.NullMarked;
