/** The Studies page: auditing a log, tuning the settings, and comparing variants. */
@NullMarked
package org.placewright.views.studies;

import org.jspecify.annotations.NullMarked;
