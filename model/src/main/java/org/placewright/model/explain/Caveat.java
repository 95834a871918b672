package org.placewright.model.explain;

/** Something that could change a verdict, and that is not modelled or not known. The setting has its scheduler's name. */
public record Caveat(String setting, String message) {
    @Override
    public String toString() {
        return setting + ": " + message;
    }
}
