package org.placewright.model.job;

import org.placewright.model.resource.Resources;

/** What a job holds on one node. */
public record Share(String node, Resources held) {
    public int cores() {
        return held.cores();
    }
}
