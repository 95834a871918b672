/** The command line. */
@NullMarked
package org.placewright.app.cli;

import org.jspecify.annotations.NullMarked;
