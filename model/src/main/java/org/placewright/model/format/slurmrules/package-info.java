/** Reads the site's rules from what scontrol, sacctmgr and sshare print. */
@NullMarked
package org.placewright.model.format.slurmrules;

import org.jspecify.annotations.NullMarked;
