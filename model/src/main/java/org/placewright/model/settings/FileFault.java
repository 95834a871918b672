package org.placewright.model.settings;

import java.util.Optional;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmVersion;

/**
 * A fault of an imported file that the cluster itself cannot show, such as a node that was defined twice. It is remembered until
 * the user dismisses it, or imports that file again.
 *
 * @param file the file's name, without its folder
 * @param line counted from 1, or 0 for the file as a whole
 * @param refused whether the scheduler refuses the file for it
 * @param releases those of Slurm that refuse it, where not all do
 */
public record FileFault(String file, int line, boolean refused, String cause, Optional<Releases> releases) {
    /** As it stands for a release of Slurm; empty if that one takes the file. */
    public Optional<FileFault> under(Optional<SlurmVersion> release) {
        return release.isEmpty() || releases.isEmpty()
                ? Optional.of(this)
                : releases.filter(refusing -> refusing.contains(release.get()))
                        .map(any -> new FileFault(file, line, true, cause, releases));
    }

    public String message() {
        return file + (line > 0 ? ":" + line : "") + ": " + cause;
    }
}
