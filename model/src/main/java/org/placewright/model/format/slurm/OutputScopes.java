package org.placewright.model.format.slurm;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/** What Slurm's output covers. It states the keys that it prints, which are not all that a configuration can have. */
final class OutputScopes {
    /** In falling order of how much they say. */
    enum Form {
        TEXT,
        JSON,
        TABLE
    }

    private static final Set<FieldKey> OF_NODE = Set.of(OfResource.CORES, OfResource.GPUS, Plain.TAGS, Plain.STATE);
    private static final Set<FieldKey> SHOWN_IF_SET = Set.of(OfResource.MEMORY, OfModel.GPUS, Plain.DESIGNED_STATE);

    private static final Map<String, FieldKey> OF_COLUMN =
            Map.of("CPUTot", OfResource.CORES, "Gres", OfResource.GPUS, "Features", Plain.TAGS, "State", Plain.STATE);

    /** Like records have the same keys, so the settings are worked out once for them all. */
    private final Map<List<String>, FileScope> byKeys = new HashMap<>();

    private final ImportManifest.Builder manifest;
    private final Form form;
    private final boolean json;

    private OutputScopes(ImportManifest.Builder manifest, Form form) {
        this.manifest = manifest;
        this.form = form;
        json = form == Form.JSON;
    }

    /** Returns the records. */
    static List<ConfLine> add(List<ConfLine> records, Form form, ImportBuilder builder) {
        OutputScopes scopes = new OutputScopes(builder.manifest(), form);
        builder.atFinish(() -> records.forEach(scopes::add));
        return records;
    }

    private void add(ConfLine record) {
        boolean isNode = record.kind().equals("nodename");
        if (!isNode && !record.kind().equals("partitionname")) {
            ConfScopes.addTopology(record, manifest);
            return;
        }
        FileScope scope = byKeys.computeIfAbsent(
                record.pairs().stream().map(ConfLine.Pair::key).toList(),
                keys -> form == Form.TABLE || (isNode && !keys.containsAll(List.of("CPUTot", "RealMemory")))
                        ? ofColumns(record, isNode)
                        : isNode ? ofNode(keys) : ofPartition(record, keys));
        manifest.addScope(
                record.place().file(), scope.withNames(isNode ? record.hosts("NodeName") : List.of(record.subject())));
    }

    /** A table or a summary of sinfo states only its columns. A table may leave out some of a partition's nodes. */
    private static FileScope ofColumns(ConfLine record, boolean isNode) {
        return isNode
                ? FileScope.of(
                        FileScope.Subject.NODES,
                        List.of(),
                        Set.of(),
                        record.pairs().stream()
                                .flatMap(pair -> Stream.ofNullable(OF_COLUMN.get(pair.key())))
                                .collect(Collectors.toSet()))
                : FileScope.of(FileScope.Subject.QUEUES, List.of(), Set.of(), ConfScopes.writtenOfPartition(record));
    }

    private FileScope ofNode(List<String> keys) {
        return FileScope.of(
                FileScope.Subject.NODES,
                List.of(),
                FieldKey.union(SHOWN_IF_SET, json ? Set.of() : Set.of(ConfScopes.PASSTHROUGH)),
                FieldKey.union(FieldKey.plus(OF_NODE, Plain.QUEUES), passthrough(keys)));
    }

    /** The JSON leaves out a limit that is not set, and in some versions says nothing of flags or of a partition's state. */
    private FileScope ofPartition(ConfLine record, List<String> keys) {
        Set<FieldKey> stated = new HashSet<>(ConfScopes.OF_WHOLE_PARTITION);
        stated.remove(ConfScopes.PASSTHROUGH);
        if (json) {
            stated.removeAll(FieldKey.of(
                    Settings.DEFAULT,
                    Settings.ASSUMED_DEFAULT,
                    Settings.ENABLED,
                    Settings.STARTED,
                    Settings.WHOLE_NODES));
            stated.addAll(ConfScopes.writtenOfPartition(record));
        }
        return FileScope.of(
                FileScope.Subject.QUEUES,
                List.of(),
                json ? Set.of() : Set.of(ConfScopes.PASSTHROUGH),
                FieldKey.union(stated, passthrough(keys)));
    }

    private List<FieldKey> passthrough(List<String> keys) {
        return Stream.concat(
                        keys.stream(),
                        json
                                ? SlurmJson.keys()
                                : Stream.of("AllowAccounts", "DenyAccounts", "AllowQos", "DenyQos", "Alternate"))
                .filter(ScontrolRecordConverter::determines)
                .<FieldKey>map(key -> new FieldKey.OfPassthrough(PassthroughSettings.Dialect.SLURM, key))
                .toList();
    }
}
