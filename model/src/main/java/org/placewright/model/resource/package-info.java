/** The kinds of resource that nodes have and jobs ask for, and amounts of them. */
@NullMarked
package org.placewright.model.resource;

import org.jspecify.annotations.NullMarked;
