package org.placewright.views.table;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the user wants a table's rows. Columns are known by their titles.
 *
 * @param groupBy empty for no groups
 * @param toggled the keys of the lines that the user has opened or closed
 */
public record TableQuery(
        Map<String, ColumnFilter> filters, List<TableQuery.Sort> sorts, String groupBy, Set<Object> toggled) {
    public static final TableQuery PLAIN = new TableQuery(Map.of(), List.of(), "", Set.of());

    public record Sort(String column, boolean ascending) {}

    public TableQuery filtered(String column, ColumnFilter filter) {
        Map<String, ColumnFilter> changed = new LinkedHashMap<>(filters);
        changed.put(column, filter);
        changed.values().removeIf(ColumnFilter::isEmpty);
        return new TableQuery(changed, sorts, groupBy, toggled);
    }

    public TableQuery unfiltered() {
        return new TableQuery(Map.of(), sorts, groupBy, toggled);
    }

    public TableQuery sorted(List<Sort> value) {
        return new TableQuery(filters, value, groupBy, toggled);
    }

    public TableQuery grouped(String column) {
        return new TableQuery(filters, sorts, column, toggled);
    }

    public TableQuery toggling(Object key) {
        Set<Object> changed = new HashSet<>(toggled);
        if (!changed.remove(key)) {
            changed.add(key);
        }
        return new TableQuery(filters, sorts, groupBy, changed);
    }
}
