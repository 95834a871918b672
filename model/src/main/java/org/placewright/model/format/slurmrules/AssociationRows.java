package org.placewright.model.format.slurmrules;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.io.Place;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.Usage;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** Joins the rows of all the listings of associations, users and usage, each of which knows something that the others lack. */
final class AssociationRows {
    private static final Association.Id ROOT_USER = new Association.Id(Association.ROOT, "root", "");

    private final Listings listings;
    private final Optional<String> cluster;
    private final SiteRules known;
    private final SortedMap<String, RuleValues> entries;
    private final Map<String, String> defaultAccounts = new HashMap<>();
    private final Map<Association.Id, Row> changingQos = new LinkedHashMap<>();

    AssociationRows(Listings listings, Optional<String> cluster, SiteRules known) {
        this.listings = listings;
        this.cluster = cluster;
        this.known = known;
        entries = listings.entries(RuleTable.ASSOCIATIONS);
    }

    void read(List<Listings.Accounts> all) {
        all.stream()
                .sorted(Comparator.comparing(listing -> !listing.rows().get(0).has("partition")))
                .forEach(this::read);
        changingQos.forEach(this::changeQos);
        SiteRules listed = SiteRules.NONE.with(RuleTable.ASSOCIATIONS, entries);
        Map<Association.Id, RuleValues> effective = new HashMap<>();
        for (Association one : listed.associations()) {
            // sacctmgr's tables repeat what is inherited and its dump does not, but both must give the same.
            RuleValues values = one.parent()
                    .flatMap(listed::association)
                    .map(parent -> one.withoutInherited(effective.computeIfAbsent(
                            parent.id(), id -> listed.effective(parent).values())))
                    .orElse(one)
                    .values();
            boolean isDefault =
                    one.id().account().equals(defaultAccounts.get(one.id().user()));
            entries.put(one.id().toString(), isDefault ? values.with(Association.DEFAULT, Optional.of(true)) : values);
        }
    }

    private void read(Listings.Accounts listing) {
        Row first = listing.rows().get(0);
        List<Row> rows = ofThisCluster(listing.rows());
        Set<FieldKey> covered = new HashSet<>(listing.covered());
        if (first.has("defaultaccount")) {
            covered.add(FieldKey.OfRule.of(RuleTable.ASSOCIATIONS, Association.DEFAULT));
        }
        rows.stream()
                .filter(row -> !row.text("defaultaccount").isEmpty()
                        && !row.text("user").isEmpty())
                .forEach(row -> defaultAccounts.put(
                        row.text("user"), row.text("defaultaccount").toLowerCase(Locale.ROOT)));
        Map<Association.Id, Deque<Association.Id>> byPartition = first.has("partition") ? Map.of() : knownByUser();
        Set<Association.Id> seen = new HashSet<>();
        for (Row row : rows) {
            if (!row.text("account").isEmpty()) {
                Association.Id id = row.place()
                        .locate(() -> new Association.Id(
                                row.text("account").toLowerCase(Locale.ROOT), row.text("user"), row.text("partition")));
                Association.Id meant = Optional.ofNullable(byPartition.get(id))
                        .map(Deque::poll)
                        .orElse(id);
                if (seen.add(meant)) {
                    add(meant, row);
                } else if (row.has("user")) {
                    listings.warn(
                            new Place(row.place().file(), 0),
                            "it lists some users more than once in an account, and only the first counts; add the Partition column");
                }
            }
        }
        boolean isAll = listing.extent() == Listings.Extent.ALL
                || (listing.extent() == Listings.Extent.UNKNOWN
                        && seen.size() > 2
                        && seen.containsAll(List.of(ROOT_USER, Association.Id.ofAccount(Association.ROOT))));
        if (isAll) {
            covered.add(FieldKey.OfRule.entriesOf(RuleTable.ASSOCIATIONS));
        }
        if (first.has("rawusage") || first.has("grptresraw")) {
            Stream.of(Usage.RAW_USAGE, Usage.GRP_TRES_RAW)
                    .filter(key -> first.has(Row.column(key.name())))
                    .forEach(key -> covered.add(FieldKey.OfRule.of(RuleTable.USAGE, key)));
            // A listing without the factors outdates those that were read before it.
            covered.add(FieldKey.OfRule.of(RuleTable.USAGE, Usage.FAIR_SHARE));
            if (seen.stream()
                            .filter(Association.Id::isUser)
                            .map(Association.Id::user)
                            .distinct()
                            .count()
                    > 1) {
                covered.add(FieldKey.OfRule.entriesOf(RuleTable.USAGE));
            }
            listings.time().savedAs(first.place());
        }
        listings.cover(first.place(), covered);
    }

    /** One database may serve several clusters. */
    private List<Row> ofThisCluster(List<Row> rows) {
        List<String> named = NaturalOrder.sortedDistinct(rows.stream()
                .map(row -> row.text("cluster").toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty())
                .toList());
        Place file = new Place(rows.get(0).place().file(), 0);
        if (named.size() < 2) {
            cluster.filter(own -> !named.isEmpty() && !named.contains(own))
                    .ifPresent(own -> listings.warn(
                            file,
                            "these are the associations of cluster " + Words.quote(named.get(0))
                                    + ", but the configuration is that of " + Words.quote(own)));
            return rows;
        }
        String own = cluster.filter(named::contains)
                .orElseThrow(
                        () -> file.error(
                                "it has the associations of several clusters (" + Words.some(named, 4)
                                        + "); give this cluster's slurm.conf or 'scontrol show config' with it, or add cluster=NAME to the sacctmgr command"));
        return rows.stream()
                .filter(row ->
                        row.text("cluster").isEmpty() || row.text("cluster").equalsIgnoreCase(own))
                .toList();
    }

    /** A table without the Partition column has a row for each of a user's associations in an account, in this order. */
    private Map<Association.Id, Deque<Association.Id>> knownByUser() {
        return (entries.isEmpty() ? known.table(RuleTable.ASSOCIATIONS) : entries)
                .keySet().stream()
                        .map(Association.Id::parse)
                        .sorted(Comparator.comparing(id -> id.partition().isEmpty()))
                        .collect(Collectors.groupingBy(
                                id -> new Association.Id(id.account(), id.user(), ""),
                                Collectors.toCollection(ArrayDeque::new)));
    }

    private void add(Association.Id id, Row row) {
        String name = id.toString();
        RuleValues values = Listings.ASSOCIATIONS.read(row, entries.getOrDefault(name, RuleValues.NONE));
        if (values.list(Association.QOS).stream().anyMatch(qos -> qos.startsWith("+") || qos.startsWith("-"))) {
            changingQos.put(id, row);
        }
        listings.put(
                RuleTable.ASSOCIATIONS,
                row.place(),
                name,
                id.isUser() ? values.without(Association.PARENT) : values.without(Association.DEFAULT));
        if (row.has("rawusage") || row.has("grptresraw")) {
            RuleValues usage = row.place()
                    .locate(() -> RuleValues.NONE
                            .withText(Usage.RAW_USAGE, row.text("rawusage"))
                            .withText(
                                    Usage.FAIR_SHARE,
                                    id.isUser() && row.text("fairsharefactor").matches("\\d\\.\\d*[1-9]\\d*|1\\.0*")
                                            ? row.text("fairsharefactor")
                                            : "")
                            .withText(Usage.GRP_TRES_RAW, row.text("grptresraw")));
            listings.entries(RuleTable.USAGE)
                    .put(
                            name,
                            usage.with(
                                    Usage.GRP_TRES_RAW,
                                    usage.get(Usage.GRP_TRES_RAW)
                                            .map(tres -> tres.only((resource, minutes) -> minutes > 0))));
        }
    }

    /** A dump gives a list of QOS as changes to the parent's, which comes before it. */
    private void changeQos(Association.Id id, Row row) {
        Association own = new Association(id, entries.getOrDefault(id.toString(), RuleValues.NONE));
        Set<String> allowed = new TreeSet<>();
        Set<Association.Id> passed = new HashSet<>();
        for (Optional<Association.Id> above = own.parent();
                allowed.isEmpty() && above.filter(passed::add).isPresent(); ) {
            Association parent = new Association(
                    above.get(), entries.getOrDefault(above.get().toString(), RuleValues.NONE));
            allowed.addAll(parent.values().list(Association.QOS));
            above = parent.parent();
        }
        for (String qos : own.values().list(Association.QOS)) {
            if (qos.startsWith("-")) {
                allowed.remove(qos.substring(1));
            } else {
                allowed.add(qos.replaceFirst("^\\+", ""));
            }
        }
        listings.put(
                RuleTable.ASSOCIATIONS,
                row.place(),
                id.toString(),
                own.values().withText(Association.QOS, String.join(",", allowed)));
    }
}
