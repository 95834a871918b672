package org.placewright.model.format.merge;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.selection.Renaming;

/**
 * What a workspace remembers for the next import.
 *
 * @param parts what each family of files has said, at most one for each
 * @param renamings all that the user has renamed, in order
 */
public record ImportHistory(List<PartialCluster> parts, List<Renaming> renamings) {
    public static final ImportHistory NONE = new ImportHistory(List.of(), List.of());

    public Optional<PartialCluster> of(FormatFamily family) {
        return parts.stream().filter(part -> part.family() == family).findFirst();
    }

    /** The site's rules as they were last read. What a running controller said counts for more than its files. */
    public SiteRules rules() {
        return parts.stream()
                .sorted(Comparator.comparing(part -> part.family() == FormatFamily.SLURM_RULES))
                .map(part -> part.cluster().rules())
                .reduce(SiteRules.NONE, SiteRules::overlaidWith);
    }
}
