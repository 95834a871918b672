package org.placewright.model.text;

/** How a figure is written for people. */
public enum FigureUnit {
    COUNT,
    PLAIN,
    SHARE,
    SECONDS;

    public String format(double value) {
        return switch (this) {
            case COUNT -> value < 10 ? Words.decimal(value, 1) : Words.number(Math.round(value));
            case PLAIN -> value < 1000 ? Words.decimal(value, 2) : Words.number(Math.round(value));
            case SHARE -> Words.decimal(100 * value, 1) + "%";
            case SECONDS -> Durations.rough(value);
        };
    }
}
