package org.placewright.model.classad;

/** The values of which there is only one. As constants of {@link AdValue} itself, they could deadlock its initialisation. */
public final class AdValues {
    public static final AdValue TRUE = new AdValue.Bool(true);
    public static final AdValue FALSE = new AdValue.Bool(false);
    public static final AdValue UNDEFINED = new AdValue.Undefined();
    public static final AdValue ERROR = new AdValue.Invalid();

    private AdValues() {}
}
