/** The entry point, which starts the console or runs a command. */
@NullMarked
package org.placewright.app;

import org.jspecify.annotations.NullMarked;
