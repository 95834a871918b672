/** The embedded engine's jobs: submitting, watching, and running the clock. */
@NullMarked
package org.placewright.views.jobs;

import org.jspecify.annotations.NullMarked;
