package org.placewright.model.wiring;

import org.placewright.model.text.Words;

/**
 * What a switch offers.
 *
 * @param count 0 if it is not known
 */
public record SwitchPorts(int count, Speed speed) {
    public static final SwitchPorts UNKNOWN = new SwitchPorts(0, Speed.UNKNOWN);

    @Override
    public String toString() {
        return (count > 0 ? Words.count(count, "port") : "ports") + (speed.isKnown() ? " at " + speed.label() : "");
    }
}
