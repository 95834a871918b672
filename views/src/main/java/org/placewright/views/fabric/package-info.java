/** Building a fabric: the wizard, switches and links, and deriving them from names and tags. */
@NullMarked
package org.placewright.views.fabric;

import org.jspecify.annotations.NullMarked;
