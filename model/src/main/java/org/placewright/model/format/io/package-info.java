/** What every format shares: decoding text, naming a place in a file, and writing safely. */
@NullMarked
package org.placewright.model.format.io;

import org.jspecify.annotations.NullMarked;
