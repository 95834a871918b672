package org.placewright.model.format.scan;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads Omni-Path's link lists: {@code opareport -o links}, {@code opaextractsellinks} and {@code opaextractlink}. */
final class OmniPathLinks {
    private static final String SELECTED_END = "0x(\\p{XDigit}{1,16});(\\d{1,3});(FI|SW);([^;]*)";
    private static final Pattern SELECTED = Pattern.compile(SELECTED_END + ";" + SELECTED_END + "(?:;.*)?");
    private static final Pattern REPORTED =
            Pattern.compile("(\\S+)\\s+0x(\\p{XDigit}{1,16})\\s+(\\d{1,3})\\s+(FI|SW)\\s*(.*)");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,9}) (?:[\\w -]* )?Links in Fabric:?");
    private static final String EXTRACT_HEADER = "Port.NodeDesc;Port.PortNum;Port.NodeDesc;Port.PortNum";
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?m)^[ \\t]*(?:<->[ \\t]+0x|0x\\p{XDigit}+;\\d+;(?:FI|SW);|Rate[ \\t]+NodeGUID|Rate;.*Port\\.NodeDesc;)");

    private OmniPathLinks() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static void read(SourceFile file, Discovery discovery) {
        List<String> lines = file.lines();
        boolean extracted = file.text().contains(EXTRACT_HEADER);
        Optional<MatchResult> first = Optional.empty();
        int announced = 0;
        int links = 0;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip();
            Place place = file.place(number);
            Matcher selected = SELECTED.matcher(line);
            Matcher reported = REPORTED.matcher(line);
            Matcher count = COUNT.matcher(line);
            if (selected.matches()) {
                connect(
                        discovery,
                        end(selected, 1, place),
                        selected.group(2),
                        end(selected, 5, place),
                        selected.group(6),
                        "");
            } else if (reported.matches() && reported.group(1).equals("<->") == first.isPresent()) {
                first.ifPresent(near -> connect(
                        discovery,
                        end(near, 2, place),
                        near.group(3),
                        end(reported, 2, place),
                        reported.group(3),
                        near.group(1)));
                links += first.isPresent() ? 1 : 0;
                first = first.isPresent() ? Optional.empty() : Optional.of(reported.toMatchResult());
            } else if (count.matches()) {
                announced = Integer.parseInt(count.group(1));
            } else if (extracted && line.matches("(?s)(?:[^;]*+;){3}.*;\\d{1,3};[^;]++;\\d{1,3}")) {
                String[] cells = line.split(";", -1);
                int last = cells.length - 1;
                connect(
                        discovery,
                        described(cells[last - 3], place),
                        cells[last - 2],
                        described(cells[last - 1], place),
                        cells[last],
                        cells[0]);
            } else if (line.matches("(\\S+\\s+)?0x.*|<->.*")
                    || (extracted && line.contains(";") && !line.contains(EXTRACT_HEADER))) {
                throw place.error("this is not one end of a link, or not the end that is due: " + Words.quote(line));
            }
        }
        if (first.isPresent() || (links < announced && !file.text().contains("Focused on"))) {
            throw file.place(lines.size())
                    .error("the report ends after " + Words.count(links, "link") + "; it seems to be cut short");
        }
    }

    /** The groups from this one on are the GUID, the port, the type and the description. */
    private static Discovery.Device end(MatchResult line, int group, Place place) {
        return Discovery.Device.withGuid(
                line.group(group),
                line.group(group + 2).equals("SW"),
                line.group(group + 3).strip(),
                place);
    }

    /** This form has no GUID or type, but an adapter's description ends in its device's name. */
    private static Discovery.Device described(String description, Place place) {
        return new Discovery.Device(
                description.strip(), !description.matches("(?i).*\\bhfi[\\w-]*\\s*"), description.strip(), place);
    }

    private static void connect(
            Discovery discovery,
            Discovery.Device near,
            String nearPort,
            Discovery.Device far,
            String farPort,
            String rate) {
        discovery.add(near);
        discovery.add(far);
        discovery.connect(
                near.id(), Integer.parseInt(nearPort), far.id(), Integer.parseInt(farPort), rate, near.place());
    }
}
