/** Rackslab's RacksDB. */
@NullMarked
package org.placewright.model.format.racksdb;

import org.jspecify.annotations.NullMarked;
