package org.placewright.model.classad;

import org.jspecify.annotations.Nullable;

/** Where an evaluation finds the attributes of one side. Names match in any case. */
public interface AttributeSource {
    @Nullable
    Expression find(String name);

    /** Whether the real ad may have an attribute that is not found here. Its value is then unknown, and not undefined. */
    default boolean mayHave(String name) {
        return false;
    }
}
