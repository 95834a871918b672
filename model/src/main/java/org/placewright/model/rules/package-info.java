/** The rules of a site's own Slurm: its configuration, licences, QOS, associations, reservations and usage. */
@NullMarked
package org.placewright.model.rules;

import org.jspecify.annotations.NullMarked;
