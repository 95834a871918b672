/** Commands that edit a cluster in place, and its history. */
@NullMarked
package org.placewright.app.cli.edit;

import org.jspecify.annotations.NullMarked;
