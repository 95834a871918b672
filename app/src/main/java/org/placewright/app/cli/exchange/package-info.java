/** Commands that make a cluster, or write one out. */
@NullMarked
package org.placewright.app.cli.exchange;

import org.jspecify.annotations.NullMarked;
