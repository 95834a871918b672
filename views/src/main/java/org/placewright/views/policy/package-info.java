/** The site's priorities, accounts, QOS, preemption and licences, and what a change of them does to the waiting jobs. */
@NullMarked
package org.placewright.views.policy;

import org.jspecify.annotations.NullMarked;
