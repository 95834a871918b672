package org.placewright.model.tuning;

import org.placewright.model.text.FigureUnit;

/** What is kept of every replay. One is the search's goal, and each of the others may get only so much worse. */
public enum Measure {
    WAIT("Mean wait", FigureUnit.SECONDS, 60, 0.05, 0.15),
    SLOWDOWN("Mean bounded slowdown", FigureUnit.PLAIN, 0, 0.05, 0.15),
    HOPS("Mean hops", FigureUnit.PLAIN, 0.05, 0.15, 0.25),
    WIDE_WAIT("Mean wait of the wide jobs", FigureUnit.SECONDS, 60, 0, 0.1),
    LONGEST_WIDE_WAIT("Longest wait of a wide job", FigureUnit.SECONDS, 600, 0.3, 0.5),
    LONGEST_WAIT("Longest wait of any job", FigureUnit.SECONDS, 600, 0.3, 0.5),
    NEVER_STARTED("Jobs that could not start", FigureUnit.COUNT, 1, 0, 0);

    private final String label;
    private final FigureUnit unit;
    private final double floor;
    private final double aim;
    private final double limit;

    /**
     * @param floor is added to two values before they are divided, so that a change of a value near zero does not count as large
     * @param aim the growth that the search allows. It is below the limit, since other jobs will give other figures.
     */
    Measure(String label, FigureUnit unit, double floor, double aim, double limit) {
        this.label = label;
        this.unit = unit;
        this.floor = floor;
        this.aim = aim;
        this.limit = limit;
    }

    public String label() {
        return label;
    }

    public FigureUnit unit() {
        return unit;
    }

    /** The share by which it may grow, on the jobs that the search did not see. */
    public double limit() {
        return limit;
    }

    double aim() {
        return aim;
    }

    /** A scale on which like changes add up. A replay without a job has no slowdown. */
    double logarithm(double value) {
        return Math.log(Math.max(value + floor, 1e-9));
    }

    boolean isWithin(double growth, double before, double after) {
        return after + floor <= (1 + growth) * (before + floor) + 1e-9;
    }
}
