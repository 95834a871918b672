/** Commands on the embedded scheduler and its jobs. */
@NullMarked
package org.placewright.app.cli.jobs;

import org.jspecify.annotations.NullMarked;
