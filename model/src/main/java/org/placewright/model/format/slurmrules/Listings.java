package org.placewright.model.format.slurmrules;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Gathers what the files list, and records what each of them covers. */
final class Listings {
    static final Columns QOS = new Columns(RuleTable.QOS);
    static final Columns ASSOCIATIONS = new Columns(RuleTable.ASSOCIATIONS);

    /** How much of its kind a listing holds. */
    enum Extent {
        ALL,
        SOME,
        /** All, if it has the entries that every site has. A filter, or Slurm's PrivateData, leaves those out. */
        UNKNOWN
    }

    /** Rows of associations, or of their usage. */
    record Accounts(List<Row> rows, Extent extent, Set<FieldKey> covered) {}

    private final ImportBuilder builder;
    private final Map<RuleTable, SortedMap<String, RuleValues>> tables = new EnumMap<>(RuleTable.class);
    private final List<Accounts> accounts = new ArrayList<>();
    private final ReadingTime time = new ReadingTime();
    private SiteRules configured = SiteRules.NONE;

    Listings(ImportBuilder builder) {
        this.builder = builder;
    }

    ReadingTime time() {
        return time;
    }

    void warn(Place place, String message) {
        builder.warn(place, message);
    }

    void addConfig(Place place, ControllerSettings settings, boolean isWhole) {
        configured = configured.overlaidWith(settings.rules(isWhole));
        cover(place, FieldKey.union(settings.covered(isWhole), isWhole ? ControllerSettings.DERIVED : Set.of()));
    }

    void addQos(Place place, List<Row> rows, Set<FieldKey> covered) {
        rows.forEach(row -> {
            String name = row.text("name").toLowerCase(Locale.ROOT);
            put(
                    RuleTable.QOS,
                    row.place(),
                    name,
                    QOS.read(row, entries(RuleTable.QOS).getOrDefault(name, RuleValues.NONE)));
        });
        // One that was asked for by name says nothing of the others.
        boolean isAll = rows.size() > 1
                || rows.stream().anyMatch(row -> row.text("name").equals("normal"));
        cover(place, isAll ? FieldKey.plus(covered, FieldKey.OfRule.entriesOf(RuleTable.QOS)) : covered);
    }

    void addAccounts(List<Row> rows, Extent extent, Set<FieldKey> covered) {
        if (!rows.isEmpty()) {
            accounts.add(new Accounts(rows, extent, covered));
        }
    }

    /** Every record has the names of {@code scontrol show licenses}. */
    void addLicences(Place place, List<Row> rows) {
        for (Row row : rows) {
            if (row.text("total").isEmpty()) {
                throw row.place()
                        .error("licence " + Words.quote(row.text("licensename"))
                                + " has no Total=; the output seems to be cut short");
            }
            Stream.of(RuleTable.LICENCES, RuleTable.LICENCE_USAGE)
                    .forEach(table -> put(table, row.place(), row.text("licensename"), values(table, row)));
        }
        cover(place, FieldKey.union(everything(RuleTable.LICENCES), everything(RuleTable.LICENCE_USAGE)));
        time.savedAs(place);
    }

    /** Every record has the names of {@code scontrol show reservations}, and its times as Unix time. */
    void addReservations(Place place, List<Row> rows, Extent extent) {
        for (Row row : rows) {
            RuleValues values = values(RuleTable.RESERVATIONS, row);
            // Its cores are those of its nodes, and its licences have a key of their own.
            values = values.with(
                    SiteReservation.TRES,
                    values.get(SiteReservation.TRES)
                            .map(tres ->
                                    tres.only((name, amount) -> !name.equals("cpu") && !name.startsWith("license/"))));
            put(RuleTable.RESERVATIONS, row.place(), row.text("reservationname"), values);
            time.lists(new SiteReservation(row.text("reservationname"), values), row.text("state"));
        }
        Set<FieldKey> covered = new HashSet<>(everything(RuleTable.RESERVATIONS));
        if (extent != Extent.ALL) {
            covered.remove(FieldKey.OfRule.entriesOf(RuleTable.RESERVATIONS));
        }
        cover(place, covered);
        time.savedAs(place);
    }

    /** @param known the rules from other files, or from an earlier import */
    SiteRules rules(SiteRules known) {
        Optional<String> cluster = configured
                .config()
                .get(SlurmConfig.CLUSTER_NAME)
                .or(() -> known.config().get(SlurmConfig.CLUSTER_NAME));
        new AssociationRows(this, cluster, known).read(accounts);
        return new SiteRules(
                configured
                        .overlaidWith(new SiteRules(tables, OptionalLong.empty()))
                        .tables(),
                OptionalLong.of(time.get()));
    }

    SortedMap<String, RuleValues> entries(RuleTable table) {
        return tables.computeIfAbsent(table, any -> new TreeMap<>());
    }

    void put(RuleTable table, Place place, String name, RuleValues values) {
        place.check(() -> table.check(name, values));
        entries(table).put(name, values);
    }

    void cover(Place place, Set<FieldKey> keys) {
        builder.manifest().addScope(place.file(), FileScope.ofCluster(keys, keys));
    }

    private static RuleValues values(RuleTable table, Row row) {
        RuleValues values = RuleValues.NONE;
        for (RuleKey<?> key : table.keys()) {
            try {
                values = values.withText(key, row.text(Row.column(key.name())));
            } catch (Refusal refusal) {
                throw new InputError(row.place(), key + ": " + refusal.reason(), refusal);
            }
        }
        return values;
    }

    private static Set<FieldKey> everything(RuleTable table) {
        return Stream.concat(
                        Stream.of(FieldKey.OfRule.entriesOf(table)),
                        table.keys().stream().map(key -> FieldKey.OfRule.of(table, key)))
                .collect(Collectors.toSet());
    }
}
