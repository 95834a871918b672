/** Inventories and cabling lists, as spreadsheets save them. */
@NullMarked
package org.placewright.model.format.csv;

import org.jspecify.annotations.NullMarked;
