package org.placewright.model.whatif;

import org.placewright.model.cluster.Unit;

/** What is compared. */
public enum Figure {
    JOBS("Jobs", "jobs", Unit.COUNT),
    WAIT("Mean wait", "meanWaitSeconds", Unit.SECONDS),
    SLOWDOWN("Mean bounded slowdown", "meanBoundedSlowdown", Unit.PLAIN),
    UTILISATION("Utilisation", "utilisation", Unit.SHARE),
    HOPS("Mean hops", "meanHops", Unit.PLAIN),
    SHARED_LINKS("Shared links", "sharedLinks", Unit.SHARE);

    private final String label;
    private final String key;
    private final Unit unit;

    Figure(String label, String key, Unit unit) {
        this.label = label;
        this.key = key;
        this.unit = unit;
    }

    public String label() {
        return label;
    }

    /** Its name in JSON and CSV. */
    public String key() {
        return key;
    }

    public Unit unit() {
        return unit;
    }
}
