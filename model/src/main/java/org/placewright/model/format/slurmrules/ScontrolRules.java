package org.placewright.model.format.slurmrules;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The text of {@code scontrol show config}, {@code show reservations} and {@code show licenses}. */
final class ScontrolRules {
    private static final Pattern CONFIG =
            Pattern.compile("(?m)^[ \\t]*(?:Configuration data as of |(?:SLURM_VERSION|BOOT_TIME|HASH_VAL) += )");
    private static final Pattern RESERVATIONS =
            Pattern.compile("(?m)^[ \\t]*(?:ReservationName=[^=\\n]{1,255} StartTime=|No reservations in the system)");
    private static final Pattern LICENCES = Pattern.compile("(?m)^[ \\t]*(?:LicenseName=|No licenses configured)");
    private static final Pattern SETTING = Pattern.compile("([A-Za-z]\\w*(?:\\[\\d+])?) += ?(.*)");
    private static final Pattern KEY = Pattern.compile("(?:^|\\s)([A-Z][A-Za-z]*)=");
    private static final Pattern CORES = Pattern.compile("NodeName=(\\S+) CoreIDs=([\\d,-]+)");
    private static final String AS_OF = "Configuration data as of ";

    private ScontrolRules() {}

    static Optional<String> recognise(SourceFile file) {
        return Stream.of(
                        Map.entry(CONFIG, "Slurm's running configuration"),
                        Map.entry(RESERVATIONS, "Slurm's reservations"),
                        Map.entry(LICENCES, "Slurm's licences"))
                .filter(kind -> file.shows(kind.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    static void readConfig(SourceFile file, Listings listings) {
        if (!CONFIG.matcher(file.text()).find()) {
            return;
        }
        ControllerSettings settings = new ControllerSettings();
        Set<String> keys = new HashSet<>();
        for (String line : file.lines().stream().map(String::strip).toList()) {
            Matcher setting = SETTING.matcher(line);
            if (line.matches(AS_OF + "\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}")) {
                listings.time().mentions(file.place(0).locate(() -> instant(line.substring(AS_OF.length()))));
            } else if (setting.matches()) {
                keys.add(setting.group(1));
                settings.add(setting.group(1), setting.group(2));
            } else if (!keys.isEmpty() && line.matches("[\\w ]+ [Cc]onfiguration.*|-{5,}")) {
                // The plugins' own files follow, and some of them hold passwords.
                break;
            }
        }
        if (keys.contains("SLURMDBD_VERSION")) {
            listings.warn(
                    file.place(0),
                    "this is the configuration of slurmdbd, which is not read; give that of 'scontrol show config'");
            return;
        }
        // These are the first and the last of the keys that are kept.
        boolean isWhole =
                settings.states(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE) && settings.states(SlurmConfig.TRACK_WCKEY);
        if (!isWhole) {
            listings.warn(
                    file.place(0),
                    "this is only a part of what 'scontrol show config' prints, so the other settings are not known");
        }
        listings.addConfig(file.place(0), settings, isWhole);
    }

    static void readRecords(SourceFile file, Listings listings, Listings.Extent extent) {
        if (RESERVATIONS.matcher(file.text()).find()) {
            listings.addReservations(
                    file.place(0),
                    records(file, "ReservationName=").stream()
                            .map(ScontrolRules::reservation)
                            .toList(),
                    extent);
        }
        if (LICENCES.matcher(file.text()).find()) {
            listings.addLicences(file.place(0), records(file, "LicenseName="));
        }
    }

    /** How many cores a list such as {@code 0-2,8} names. */
    static long coreCount(String ids) {
        long count = 0;
        for (String range : Words.list(ids)) {
            String[] ends = range.split("-", 2);
            count += Words.integer(ends[ends.length - 1], 0, 1 << 20) - Words.integer(ends[0], 0, 1 << 20) + 1;
        }
        return count;
    }

    private static Row reservation(Row row) {
        if (!row.has("state")) {
            throw row.place()
                    .error("reservation " + Words.quote(row.text("reservationname"))
                            + " has no State=; the output seems to be cut short");
        }
        Stream.of("starttime", "endtime")
                .forEach(key -> row.cells().put(key, Long.toString(row.place().locate(() -> instant(row.text(key))))));
        return row;
    }

    /** Unix time, or Slurm's usual form, which is local. */
    private static long instant(String text) {
        try {
            return text.matches("\\d{1,11}")
                    ? Long.parseLong(text)
                    : LocalDateTime.parse(text).atZone(ZoneId.systemDefault()).toEpochSecond();
        } catch (DateTimeParseException e) {
            throw new Refusal(
                    Words.quote(text)
                            + " is not a time such as 2026-03-31T10:59:20; run scontrol without SLURM_TIME_FORMAT",
                    e);
        }
    }

    /** A record goes on for as long as its lines begin with a key. */
    private static List<Row> records(SourceFile file, String start) {
        List<Row> records = new ArrayList<>();
        List<String> lines = file.lines();
        boolean isOpen = false;
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            if (line.startsWith(start)) {
                records.add(new Row(file.place(at + 1), new HashMap<>()));
            }
            isOpen = line.startsWith(start)
                    || (isOpen
                            && (line.isEmpty() || KEY.matcher(line).lookingAt())
                            && !line.matches("(Reservation|License)Name=.*"));
            if (isOpen) {
                addPairs(line.replaceFirst("(^| )Comment=.*", ""), records.get(records.size() - 1));
            }
        }
        return records;
    }

    private static void addPairs(String line, Row record) {
        CORES.matcher(line)
                .results()
                .forEach(node -> record.cells()
                        .merge(
                                "cores",
                                node.group(1) + "=" + record.place().locate(() -> coreCount(node.group(2))),
                                (some, more) -> some + " " + more));
        // A flag such as PURGE_COMP=00:10:00 follows a comma, and is no key.
        List<MatchResult> keys = KEY.matcher(line).results().toList();
        for (int i = 0; i < keys.size(); i++) {
            record.cells()
                    .putIfAbsent(
                            Row.column(keys.get(i).group(1)),
                            line.substring(
                                    keys.get(i).end(),
                                    i + 1 < keys.size() ? keys.get(i + 1).start() : line.length()));
        }
    }
}
