package org.placewright.model.format.scan;

import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads Omni-Path's link lists that give each device's GUID: the reports of {@code opareport}, and {@code opaextractsellinks}. */
final class OmniPathLinks extends ScanReader {
    private static final String SELECTED_END = "0x(\\p{XDigit}{1,16});(\\d{1,3});(FI|SW);([^;]*)";
    private static final Pattern SELECTED = Pattern.compile(SELECTED_END + ";" + SELECTED_END + "(?:;.*)?");
    private static final Pattern REPORTED =
            Pattern.compile("(\\S+)\\s+0x(\\p{XDigit}{1,16})\\s+(\\d{1,3})\\s+(FI|SW)\\s*(.*)");
    private static final Pattern DAMAGED = Pattern.compile("(?:[\\d.]+g\\s+)?0x|<->");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,9}) ([\\w -]* )?Links in Fabric:?");
    private static final Pattern MATCHING = Pattern.compile("(\\d{1,9}) Matching Links Found");
    private static final Pattern SIGNATURE =
            Pattern.compile("(?m)^[ \\t]*+(?:<->[ \\t]+0x|0x\\p{XDigit}+;\\d+;(?:FI|SW);|Rate[ \\t]+NodeGUID)");

    /** Which links each report that has no focus is of: "", "FI ", "Inter-Switch " and so on. */
    private final Set<String> reports = new HashSet<>();

    private Optional<MatchResult> first = Optional.empty();
    private boolean hasReport;
    private boolean isFocused;
    private int announced;
    private int links;

    OmniPathLinks(SourceFile file, Discovery discovery, ImportBuilder builder) {
        super("opareport", file, discovery, builder);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    @Override
    void readLine(String line, Place place) {
        Matcher selected = SELECTED.matcher(line);
        Matcher reported = REPORTED.matcher(line);
        Matcher count = COUNT.matcher(line);
        Matcher matching = MATCHING.matcher(line);
        if (selected.matches()) {
            connect(end(selected, 1, place), selected.group(2), end(selected, 5, place), selected.group(6), "");
        } else if (reported.matches() && reported.group(1).equals("<->") == first.isPresent()) {
            first.ifPresent(near -> connect(
                    end(near, 2, place), near.group(3), end(reported, 2, place), reported.group(3), near.group(1)));
            links += first.isPresent() ? 1 : 0;
            first = first.isPresent() ? Optional.empty() : Optional.of(reported.toMatchResult());
            hasReport = true;
        } else if (count.matches()) {
            requireAll(place);
            links = 0;
            // A report with a focus counts the whole fabric here, and its own links at its end.
            announced = isFocused ? 0 : Integer.parseInt(count.group(1));
            if (!isFocused) {
                reports.add(Objects.requireNonNullElse(count.group(2), ""));
            }
        } else if (matching.matches()) {
            announced = Integer.parseInt(matching.group(1));
            isFocused = false;
        } else if (line.startsWith("Focused on")) {
            isFocused = true;
        } else if (DAMAGED.matcher(line).lookingAt()) {
            throw place.error("this is not one end of a link, or not the end that is due: " + Words.quote(line));
        }
    }

    @Override
    void finish(Place lastLine) {
        requireAll(lastLine);
        if (hasReport && !reports.contains("") && !reports.containsAll(Set.of("FI ", "Inter-Switch "))) {
            builder.manifest().markIncomplete();
            builder.note(file.path() + " reports only some of the fabric's links");
        }
    }

    private void requireAll(Place place) {
        if (first.isPresent() || links < announced) {
            throw place.error("the report ends after " + Words.count(links, "link") + "; it seems to be cut short");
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

    private void connect(Discovery.Device near, String nearPort, Discovery.Device far, String farPort, String rate) {
        discovery.add(near);
        discovery.add(far);
        discovery.connect(
                near.id(), Integer.parseInt(nearPort), far.id(), Integer.parseInt(farPort), rate, near.place());
    }
}
