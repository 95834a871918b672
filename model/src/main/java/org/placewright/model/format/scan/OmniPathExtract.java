package org.placewright.model.format.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads {@code opaextractlink}, which gives no GUID or type. A device is known by its description, and a switch by its cables. */
final class OmniPathExtract extends ScanReader {
    private static final Pattern HEADER =
            Pattern.compile("(?m)^[ \\t]*+Rate;.*Port\\.NodeDesc;Port\\.PortNum;Port\\.NodeDesc;Port\\.PortNum");
    private static final Pattern ROW = Pattern.compile("([^;]*+);(?:.*;)?([^;]++);(\\d{1,3});([^;]++);(\\d{1,3})");
    private static final Pattern ADAPTER = Pattern.compile("(?i).*\\bhfi[\\w-]*");
    private static final Pattern SHIPPED_SWITCH = Pattern.compile("OmniPth\\p{XDigit}+.*");

    private record End(String description, int port) {}

    private record Row(String rate, End near, End far, Place place) {}

    private final List<Row> rows = new ArrayList<>();

    OmniPathExtract(SourceFile file, Discovery discovery, ImportBuilder builder) {
        super("opaextractlink", file, discovery, builder);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(HEADER);
    }

    @Override
    void readLine(String line, Place place) {
        Matcher row = ROW.matcher(line);
        if (row.matches()) {
            rows.add(new Row(
                    row.group(1),
                    new End(row.group(2).strip(), Integer.parseInt(row.group(3))),
                    new End(row.group(4).strip(), Integer.parseInt(row.group(5))),
                    place));
        } else if (line.contains(";") && !HEADER.matcher(line).lookingAt()) {
            unknownLine(line, place, true);
        }
    }

    @Override
    void finish(Place lastLine) {
        // An adapter has one port, which is number 1, and its cable leads to a switch.
        Set<String> switches = new HashSet<>();
        for (Row row : rows) {
            for (List<End> ends : List.of(List.of(row.near(), row.far()), List.of(row.far(), row.near()))) {
                End end = ends.get(0);
                if (!isAdapter(end)
                        && (end.port() > 1
                                || isAdapter(ends.get(1))
                                || SHIPPED_SWITCH.matcher(end.description()).matches())) {
                    switches.add(end.description());
                }
            }
        }
        Map<String, Discovery.Device> known = discovery.byDescription();
        Map<String, Place> guessed = new LinkedHashMap<>();
        for (Row row : rows) {
            List<String> ids = new ArrayList<>();
            for (End end : List.of(row.near(), row.far())) {
                String description = end.description();
                if (!known.containsKey(description) && !switches.contains(description) && !isAdapter(end)) {
                    guessed.putIfAbsent(description, row.place());
                }
                Discovery.Device device = known.getOrDefault(
                        description,
                        new Discovery.Device(description, switches.contains(description), description, row.place()));
                discovery.add(device);
                ids.add(device.id());
            }
            discovery.connect(
                    ids.get(0), row.near().port(), ids.get(1), row.far().port(), row.rate(), row.place());
        }
        guessed.values().stream()
                .findFirst()
                .ifPresent(place -> builder.warn(
                        place,
                        "opaextractlink does not say what a device is, so these with one cable on port 1 are taken for adapters: "
                                + Words.some(List.copyOf(guessed.keySet()), 3) + "; 'opareport -o links' does say"));
    }

    private static boolean isAdapter(End end) {
        return ADAPTER.matcher(end.description()).matches();
    }
}
