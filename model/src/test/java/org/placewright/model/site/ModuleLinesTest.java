package org.placewright.model.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.placewright.model.format.io.SourceFile;

class ModuleLinesTest {
    @Test
    void aVariableIsExpandedOnlyWhileItsValueIsCertain() {
        List<String> warnings = new ArrayList<>();
        List<ModuleLines.Step> steps = ModuleLines.of(new SourceFile(Path.of("job.sh"), """
                V=12
                export CC="gcc/$V" # the compiler
                module load ${CC} mpi/$V
                module save
                V=$(cat version)
                module load a/$V
                for CC in gcc intel; do
                  module load $CC
                done
                """), warnings::add);

        assertThat(steps.stream().filter(step -> !step.verb().isEmpty()))
                .map(String::valueOf)
                .containsExactly("module load gcc/12", "module load mpi/12");
        assertThat(warnings).map(warning -> warning.split(": ", 2)[0]).containsExactly("job.sh:6", "job.sh:8");
    }
}
