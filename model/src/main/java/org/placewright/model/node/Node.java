package org.placewright.model.node;

import org.placewright.model.text.Names;

/** A machine that runs jobs. */
public record Node(String name, NodeSpec spec) {
    public Node {
        Names.checked("node", name);
    }

    public Hardware hardware() {
        return spec.hardware();
    }

    public Health health() {
        return spec.condition().health();
    }
}
