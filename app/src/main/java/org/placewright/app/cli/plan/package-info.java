/** The commands that change a site's own configuration. */
@NullMarked
package org.placewright.app.cli.plan;

import org.jspecify.annotations.NullMarked;
