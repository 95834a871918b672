package org.placewright.model.whatif;

import org.placewright.model.text.FigureUnit;

/** What is compared. */
public enum Figure {
    JOBS("Jobs", "jobs", FigureUnit.COUNT),
    WAIT("Mean wait", "meanWaitSeconds", FigureUnit.SECONDS),
    SLOWDOWN("Mean bounded slowdown", "meanBoundedSlowdown", FigureUnit.PLAIN),
    UTILISATION("Utilisation", "utilisation", FigureUnit.SHARE),
    HOPS("Mean hops", "meanHops", FigureUnit.PLAIN),
    SHARED_LINKS("Shared links", "sharedLinks", FigureUnit.SHARE);

    private final String label;
    private final String key;
    private final FigureUnit unit;

    Figure(String label, String key, FigureUnit unit) {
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

    public FigureUnit unit() {
        return unit;
    }
}
