/** HTCondor's machine ads, and the configuration of execute nodes. */
@NullMarked
package org.placewright.model.format.htcondor;

import org.jspecify.annotations.NullMarked;
