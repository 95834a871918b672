package org.placewright.model.format.exchange;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.model.format.io.Authorship;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;

/** A folder's topology file of the form that an export does not write. Slurm reads topology.yaml in place of topology.conf. */
record OtherTopologyFile(Path file, boolean hidesTheExport, Authorship author) {
    private static final String CONF = "topology.conf";
    private static final String YAML = "topology.yaml";

    static Optional<OtherTopologyFile> of(Export export, Path folder) {
        boolean writesConf = export.files().containsKey(CONF);
        Path other = folder.resolve(writesConf ? YAML : CONF);
        boolean alreadyHidden = !writesConf && Files.exists(folder.resolve(YAML));
        return writesConf == export.files().containsKey(YAML) || alreadyHidden || !Files.isRegularFile(other)
                ? Optional.empty()
                : Optional.of(new OtherTopologyFile(other, writesConf, Authorship.of(other)));
    }

    Optional<String> objection() {
        return author.objection().map(cause -> cause + ", and " + effect());
    }

    /**
     * After the export, moves the file aside if Placewright wrote it and it would hide the new one. Anybody else's file
     * stays.
     */
    void resolve(Consumer<String> notes) {
        if (author.objection().isPresent()) {
            notes.accept(file + " stays as it is, and " + effect());
        } else if (hidesTheExport) {
            Path aside = Outputs.backupOf(file);
            try {
                Files.move(file, aside);
            } catch (IOException e) {
                throw InputError.of(file, e);
            }
            notes.accept(file + " of an earlier export would hide the new " + CONF + ", and is now " + aside);
        }
    }

    private String effect() {
        return hidesTheExport
                ? "Slurm reads it in place of the new " + CONF
                : "Slurm reads the new " + YAML + " in its place";
    }
}
