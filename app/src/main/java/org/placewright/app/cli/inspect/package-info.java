/** Commands that report on a cluster and its fabric. */
@NullMarked
package org.placewright.app.cli.inspect;

import org.jspecify.annotations.NullMarked;
