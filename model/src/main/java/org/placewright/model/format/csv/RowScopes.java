package org.placewright.model.format.csv;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;

/**
 * What a row of an inventory covers. A filled cell states a value, an empty one only withdraws one, and one with an
 * error says nothing.
 */
final class RowScopes {
    private static final Map<Column, Set<FieldKey>> STATED = Map.of(
            Column.CORES, Set.of(OfResource.CORES),
            Column.GPUS, Set.of(OfResource.GPUS),
            Column.STATE, Set.of(Plain.DESIGNED_STATE));

    /** A node's tags and groups come from several files, so a cell that lacks one does not take it away. */
    private static final Map<Column, Set<FieldKey>> SHOWN = Map.of(
            Column.MEMORY, Set.of(OfResource.MEMORY),
            Column.GPUS, Set.of(OfResource.GPUS, OfModel.GPUS),
            Column.STATE, Set.of(Plain.DESIGNED_STATE, Plain.STATE),
            Column.REASON, Set.of(Plain.DESIGNED_STATE, Plain.STATE),
            Column.TAGS, Set.of(Plain.TAGS),
            Column.QUEUES, Set.of(Plain.QUEUES),
            Column.SETS, Set.of(Plain.SETS));

    private RowScopes() {}

    static FileScope of(Row row, List<String> names, Map<Integer, String> attributes) {
        Set<FieldKey> shown = new HashSet<>();
        Set<FieldKey> stated = new HashSet<>();
        Set<FieldKey> lost = new HashSet<>();
        for (Column column : row.columns().keySet()) {
            (row.isCorrupt(column) ? lost : shown).addAll(SHOWN.getOrDefault(column, Set.of()));
            if (!row.isCorrupt(column) && !row.cell(column).isNothing()) {
                stated.addAll(STATED.getOrDefault(column, Set.of()));
            }
        }
        if (row.isCorrupt(Column.GPU_TYPE)
                || !(row.columns().containsKey(Column.GPU_TYPE)
                        || row.cell(Column.GPUS).text().matches(".*\\D.*"))) {
            lost.add(OfModel.GPUS);
        }
        shown.removeAll(lost);
        attributes.forEach((index, name) -> {
            if (!row.cell(index).isError()) {
                shown.add(new FieldKey.OfAttribute(name));
            }
        });
        return FileScope.of(FileScope.Subject.NODES, names, shown, stated);
    }
}
