package org.placewright.model.format.merge;

import java.util.List;
import java.util.Optional;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.selection.Renaming;

/**
 * What a workspace remembers for the next import.
 *
 * @param parts what each family of files has said, at most one for each
 * @param renamings all that the user has renamed, in order
 */
public record Memory(List<Part> parts, List<Renaming> renamings) {
    public static final Memory NONE = new Memory(List.of(), List.of());

    public Optional<Part> of(Family family) {
        return parts.stream().filter(part -> part.family() == family).findFirst();
    }
}
