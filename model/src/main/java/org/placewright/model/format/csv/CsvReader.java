package org.placewright.model.format.csv;

import java.util.List;
import java.util.Optional;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.format.text.SourceFile;

/** Reads inventories, with a row for each node, and cabling lists, with a row for each cable. */
public final class CsvReader implements FormatReader {
    @Override
    public Family family() {
        return Family.CSV;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return Optional.of("CSV").filter(kind -> Table.isOne(file));
    }

    @Override
    public List<Part> read(List<SourceFile> files, Draft draft) {
        List<Table> tables = files.stream().map(file -> Table.read(file, draft)).toList();
        Cabling cabling = new Cabling(draft);
        Inventory inventory = new Inventory(draft, cabling);
        tables.stream().filter(table -> !table.listsCables()).forEach(inventory::add);
        inventory.finish();
        tables.stream().filter(Table::listsCables).forEach(cabling::add);
        draft.addFabric(SourceFile.names(files), cabling.wiring());
        return draft.finish(family(), files);
    }
}
