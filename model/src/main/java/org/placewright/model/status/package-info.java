/** Figures about jobs on a cluster: what is in use, each queue's load, and traffic. */
@NullMarked
package org.placewright.model.status;

import org.jspecify.annotations.NullMarked;
