package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;

/** Reads PBS's qmgr dumps, the output of pbsnodes, qstat and pbs_rstat, and sched_config. */
public final class PbsReader implements FormatReader {
    @Override
    public FormatFamily family() {
        return FormatFamily.PBS;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (PbsJson.isOne(file)) {
            return Optional.of("PBS's JSON");
        }
        if (PbsReservations.isListing(file)) {
            return Optional.of("PBS's reservations");
        }
        return SchedConfigFile.variantOf(file).equals(Optional.of(PbsVariant.PBS))
                ? Optional.of("PBS's sched_config")
                : recogniseAmbiguous(file).filter(kind -> PbsVariant.PBS.wrote(file));
    }

    @Override
    public Optional<String> recogniseAmbiguous(SourceFile file) {
        return PbsVariant.PBS.sharedForm(file);
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        ServerState state = new ServerState();
        ServerScopes scopes = new ServerScopes(PbsVariant.PBS, builder);
        for (SourceFile file : files) {
            if (PbsReservations.isListing(file)) {
                continue;
            }

            if (PbsJson.isOne(file)) {
                state.addAll(
                        scopes.add(
                                file,
                                NodeStates.asTransient(PbsJson.read(file, builder), file, PbsVariant.PBS, builder)),
                        builder);
            } else if (SchedConfigFile.variantOf(file).isPresent()) {
                SchedConfigFile.read(file, PbsVariant.PBS, builder);
                scopes.addSchedConfig(file);
            } else {
                state.addAll(scopes.add(file, PbsVariant.PBS.readSharedForm(file, state, builder)), builder);
            }
        }
        builder.previous()
                .ifPresent(previous -> fillIn(
                        state,
                        previous,
                        NodeStates.withTransientOf(
                                previous, PbsVariant.PBS, new PbsEncoder(previous, new ExportNotes()).state())));
        new PbsDecoder(state, builder).decode();
        new ServerSettings(PbsVariant.PBS).remark(state, files, builder);
        List<SourceFile> reservations =
                files.stream().filter(PbsReservations::isListing).toList();
        reservations.forEach(file -> PbsReservations.read(file, state, builder));
        List<String> reserved = state.all(ServerState.Kind.NODE).stream()
                .filter(node -> node.get("resv").isPresent())
                .map(ServerState.Entry::name)
                .toList();
        if (reservations.isEmpty() && !reserved.isEmpty()) {
            builder.note("the reservations on " + HostList.brief(reserved)
                    + " were not read, and their times are unknown; they come from pbs_rstat -f");
        }
        return builder.finish(family(), files);
    }

    /** Nodes mean little without the queues and the server, and the reverse, so what a later import lacks comes from the last. */
    static void fillIn(ServerState state, Cluster previous, ServerState encoded) {
        // An export also defines resources that the earlier files did not. Only the earlier nodes may need those.
        if (!state.all(ServerState.Kind.NODE).isEmpty() || previous.nodes().size() == 0) {
            Set<String> defined = previous.settings()
                    .passthrough()
                    .anyCase(PassthroughSettings.Dialect.PBS_RESOURCES)
                    .keySet();
            encoded.all(ServerState.Kind.RESOURCE).stream()
                    .map(ServerState.Entry::name)
                    .filter(name -> !defined.contains(name))
                    .toList()
                    .forEach(name -> encoded.delete(ServerState.Kind.RESOURCE, name));
        }
        for (ServerState.Kind kind : ServerState.Kind.values()) {
            if (state.all(kind).isEmpty()) {
                encoded.all(kind).forEach(old -> old.settings().forEach(state.entry(kind, old.name())::set));
            }
        }
    }
}
