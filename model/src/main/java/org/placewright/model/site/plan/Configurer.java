package org.placewright.model.site.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsVariant;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** All that differs between schedulers when their configuration is changed. HTCondor has none, since it has no central one. */
interface Configurer {
    /** What must change, with the files and the cluster that this was worked out from. */
    record Proposal(Draft draft, Map<String, String> read, Cluster site) {}

    static Configurer of(Scheduler scheduler) {
        return switch (scheduler) {
            case SLURM -> new SlurmConfigurer();
            case PBS -> new PbsConfigurer(PbsVariant.PBS);
            case TORQUE -> new PbsConfigurer(PbsVariant.TORQUE);
            case HTCONDOR ->
                throw new Refusal(
                        "each machine of HTCondor has a configuration of its own, so Placewright applies none; 'plan' gives the lines");
        };
    }

    Proposal propose(Cluster design, Known known, Folder folder, Optional<Cluster> running);

    /** Those that a site in this state still needs. */
    List<Command> commands(Cluster site, List<Change> changes);

    /** Whether commands make this change, and not the files. */
    boolean isCommanded(Change change);

    /** False where it is not known. */
    default boolean needsRestart(List<Change> changes, Optional<Running> running) {
        return false;
    }

    /** The command that has the scheduler read its files again. */
    Command reload(SiteFolder folder);

    /** What a reload would undo. The folder is as it will be. */
    default List<PassingStates> passingStates(List<Change> changes, Folder folder) {
        return List.of();
    }

    /** What the running scheduler has, for the changes that commands make. */
    Definitions definitions(Cluster running);

    /** The changes that the running scheduler does not show. */
    List<Change> untaken(List<Change> changes, Cluster running);

    /** What the daemons need, and what else the change brings about. The folder is as it will be. */
    List<String> effects(SiteChange change, Folder folder, Optional<Running> running);

    /** Why the change must not be made by us, or not now. */
    List<String> obstacles(SiteChange change, Folder folder, Optional<Running> running);

    /** For a scheduler whose files do not hold its nodes: saved output in the folder, or else what the workspace last read. */
    static Cluster lastKnown(Scheduler scheduler, FormatFamily family, Known known, Folder folder) {
        List<SourceFile> saved = folder.names().stream()
                .filter(name -> name.matches(".*\\.(qmgr|txt|conf|ads)|nodes"))
                .flatMap(name ->
                        folder.read(name).map(bytes -> new SourceFile(Path.of(name), FileEdit.textOf(bytes))).stream())
                .filter(file -> Importer.familyOf(file)
                        .filter(found ->
                                found == family || (family == FormatFamily.TORQUE && found == FormatFamily.PBS))
                        .isPresent())
                .toList();
        if (!saved.isEmpty()) {
            return Importer.readUnchecked(saved, new ImportMessages(), listing -> {})
                    .cluster();
        }
        return known.from(family::equals).imports().stream()
                .map(PartialCluster::cluster)
                .findFirst()
                .orElseThrow(() -> new Refusal("what " + scheduler.label() + " has now is not known; add --from "
                        + Words.of(scheduler) + " to ask it, or save its output in the folder"));
    }
}
