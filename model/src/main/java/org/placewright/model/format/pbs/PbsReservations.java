package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.NodeCores;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.Tres;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The reservations that {@code pbs_rstat -f} lists. Each has the name of its queue, such as R22. The later turns of a standing one
 * are S24-2, S24-3 and so on, on the nodes of its next turn, since the server shows no others.
 */
final class PbsReservations {
    private static final String HEADING = "Resv ID: ";
    private static final Pattern SIGNATURE = Pattern.compile("(?m)^ *" + HEADING + "\\S+\\s*\\n *\\w+ = ");
    private static final Pattern HOLDS_NOTHING = Pattern.compile("RESV_(?:NONE|UNCONFIRMED|FINISHED|DELETED)");
    private static final Pattern ZONE = Pattern.compile("PBS_TZID=([^,\\s]+)");
    private static final int MOST_TURNS = 100;

    private final ServerState server;
    private final ImportBuilder builder;
    private final Map<String, RuleValues> entries = new TreeMap<>();
    private long lastChange;
    private long firstEnd = Long.MAX_VALUE;

    private PbsReservations(ServerState server, ImportBuilder builder) {
        this.server = server;
        this.builder = builder;
    }

    static boolean isListing(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static String nameOf(String id) {
        return id.split("[.@]", -1)[0];
    }

    /** The keys of a file that says which reservations there are. */
    static Set<FieldKey> covered() {
        return Stream.concat(
                        Stream.of(FieldKey.OfRule.entriesOf(RuleTable.RESERVATIONS)),
                        RuleTable.RESERVATIONS.keys().stream()
                                .map(key -> FieldKey.OfRule.of(RuleTable.RESERVATIONS, key)))
                .collect(Collectors.toSet());
    }

    static void read(SourceFile file, ServerState server, ImportBuilder builder) {
        PbsReservations listing = new PbsReservations(server, builder);
        PbsDates dates = PbsDates.of(file);
        AttributeRecords.each(
                file, HEADING, key -> true, record -> record.place().check(() -> listing.add(record, dates)));
        long saved = PbsVariant.asked(file).isPresent()
                ? Instant.now().getEpochSecond()
                : file.path().toFile().lastModified() / 1000;
        // The server lists none that is over, so a later date is that of a copy.
        long time = saved >= listing.firstEnd ? listing.lastChange : Math.max(saved, listing.lastChange);
        SiteRules rules =
                new SiteRules(Map.of(RuleTable.RESERVATIONS, new TreeMap<>(listing.entries)), OptionalLong.of(time));
        builder.changeSettings(settings -> settings.withRules(settings.rules().overlaidWith(rules)));
        builder.manifest().addScope(file.path().toString(), FileScope.ofCluster(covered(), covered()));
    }

    private void add(ServerState.Entry record, PbsDates dates) {
        if (HOLDS_NOTHING.matcher(record.text("reserve_state")).matches()) {
            return;
        }
        String name = nameOf(record.name());
        OptionalLong start = dates.of(record, "reserve_start");
        OptionalLong end = dates.of(record, "reserve_end");
        if (start.isEmpty() || end.isEmpty() || record.get("resv_nodes").isEmpty()) {
            throw new Refusal(
                    "reservation " + Words.quote(name) + " lacks its times or nodes; the output seems to be cut short");
        }
        lastChange = Math.max(lastChange, dates.of(record, "mtime", "ctime").orElse(0));
        firstEnd = Math.min(firstEnd, end.getAsLong());
        RuleValues values = held(record)
                .with(SiteReservation.USERS, Optional.of(names(record.text("Authorized_Users"))))
                .with(SiteReservation.GROUPS, Optional.of(names(record.text("Authorized_Groups"))))
                .withText(SiteReservation.FLAGS, name.startsWith("M") ? "MAINT" : "");
        long[] starts = LongStream.concat(start.stream(), laterStarts(record, start.getAsLong()))
                .toArray();
        int index = Math.max(1, JobAmounts.count(record, "reserve_index"));
        for (int turn = 0; turn < starts.length; turn++) {
            String turnName = turn == 0 ? name : name + "-" + (index + turn);
            RuleValues timed = values.with(SiteReservation.START_TIME, Optional.of(starts[turn]))
                    .with(SiteReservation.END_TIME, Optional.of(starts[turn] + end.getAsLong() - start.getAsLong()));
            RuleTable.RESERVATIONS.check(turnName, timed);
            entries.put(turnName, timed);
        }
    }

    private RuleValues held(ServerState.Entry record) {
        Map<String, Resources> held = Holdings.onVnodes(record.text("resv_nodes"));
        RuleValues values =
                RuleValues.NONE.with(SiteReservation.NODES, Optional.of(NaturalOrder.sortedDistinct(held.keySet())));
        if (QueueSettings.isExclusive(record.text(JobAmounts.LIST + "place"))
                || held.entrySet().stream().allMatch(node -> hasAllCores(node.getKey(), node.getValue()))) {
            return values;
        }
        Resources all = held.values().stream().reduce(Resources.NONE, Resources::plus);
        return values.with(
                        SiteReservation.CORES,
                        Optional.of(new NodeCores(
                                held.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, node ->
                                        (long) node.getValue().cores())))))
                .with(
                        SiteReservation.TRES,
                        Optional.of(
                                new Tres(new TreeMap<>(Map.of("mem", all.amount(MEMORY), "gres/gpu", all.amount(GPUS))))
                                        .only((resource, amount) -> amount > 0)));
    }

    private boolean hasAllCores(String vnode, Resources held) {
        return server.find(ServerState.Kind.NODE, vnode)
                .filter(node -> node.text(DefaultChunks.AVAILABLE + ".ncpus").equals(Integer.toString(held.cores())))
                .isPresent();
    }

    private LongStream laterStarts(ServerState.Entry record, long start) {
        int later = JobAmounts.count(record, "reserve_count") - Math.max(1, JobAmounts.count(record, "reserve_index"));
        if (later <= 0) {
            return LongStream.empty();
        }
        long[] starts = ZONE
                .matcher(record.text("Variable_List"))
                .results()
                .map(zone -> zone.group(1))
                .filter(ZoneId.getAvailableZoneIds()::contains)
                .findFirst()
                .flatMap(zone -> Recurrence.of(
                        record.text("reserve_rrule"),
                        Instant.ofEpochSecond(start).atZone(ZoneId.of(zone))))
                .stream()
                .flatMapToLong(Recurrence::laterStarts)
                .limit(Math.min(later, MOST_TURNS - 1))
                .toArray();
        if (starts.length < later) {
            builder.note("reservation " + nameOf(record.name()) + " has " + Words.count(later + 1, "turn")
                    + " to come, of which the first "
                    + (starts.length == 0 ? "is" : Words.number(starts.length + 1) + " are") + " kept free");
        }
        return LongStream.of(starts);
    }

    /** An entry may name a host after an {@code @}, which we do not know of a job. */
    private static List<String> names(String list) {
        return NaturalOrder.sortedDistinct(Words.list(list).stream()
                .map(entry -> entry.replaceAll("^\\+|@.*", ""))
                .filter(name -> !name.isEmpty())
                .toList());
    }
}
