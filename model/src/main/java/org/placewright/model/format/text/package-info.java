/** What every format shares: decoding text, naming a place in a file, and writing safely. */
@NullMarked
package org.placewright.model.format.text;

import org.jspecify.annotations.NullMarked;
