/** Output that was saved from a terminal, made into what each program printed before any reader sees it. */
@NullMarked
package org.placewright.model.format.terminal;

import org.jspecify.annotations.NullMarked;
