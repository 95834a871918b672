/** What several commands share: output, exit codes, and opening a cluster. */
@NullMarked
package org.placewright.app.cli.common;

import org.jspecify.annotations.NullMarked;
