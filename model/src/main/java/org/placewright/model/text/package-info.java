/** Names, host lists, numbers and times as text, and the refusal that carries a message to the user. */
@NullMarked
package org.placewright.model.text;

import org.jspecify.annotations.NullMarked;
