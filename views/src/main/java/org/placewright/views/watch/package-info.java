/** The tabs that follow the jobs as things happen: queues, events, charts and the timeline. */
@NullMarked
package org.placewright.views.watch;

import org.jspecify.annotations.NullMarked;
