package org.placewright.model.site;

import java.util.List;
import org.placewright.model.format.io.SourceFile;

/** Opens the reading of module commands, without a module system to run them, to the tests of other packages. */
public final class ModuleSteps {
    private ModuleSteps() {}

    public static List<String> of(SourceFile script) {
        return ModuleLines.of(script, warning -> {}).stream()
                .map(String::valueOf)
                .toList();
    }
}
