/** A comparison as a page and as a spreadsheet. */
@NullMarked
package org.placewright.model.format.report;

import org.jspecify.annotations.NullMarked;
