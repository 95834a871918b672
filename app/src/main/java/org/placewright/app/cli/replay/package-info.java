/** Commands that replay a workload. */
@NullMarked
package org.placewright.app.cli.replay;

import org.jspecify.annotations.NullMarked;
