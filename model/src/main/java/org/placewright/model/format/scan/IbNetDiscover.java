package org.placewright.model.format.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads {@code ibnetdiscover}: its default form, which ibsim's networks share, and the line for each port of {@code -p}. */
final class IbNetDiscover extends ScanReader {
    private static final Pattern HEADER =
            Pattern.compile("(Switch|Ca|Hca|Rt)\\s+\\d+\\s+\"([^\"]+)\"\\s*(?:#[^\"]*(?:\"(.*)\".*)?)?");
    private static final Pattern PORT = Pattern.compile(
            "\\[(\\d{1,3})](?:\\[ext \\d+])?\\s*(?:\\(\\p{XDigit}+\\))?\\s*\"([^\"]+)\"\\s*\\[(\\d{1,3})](?:\\[ext \\d+])?\\s*(?:\\(\\p{XDigit}+\\))?\\s*(?:[a-z]++=[^\\s#]++\\s*+)*+(?:#[^\"]*(?:\"(.*)\"([^\"]*))?)?");
    private static final Pattern SPEED = Pattern.compile("\\b\\d{1,2}x[A-Za-z]+\\d*");
    private static final Pattern LID = Pattern.compile("(?:lid|(?:SW|CA|RT))\\s+(\\d+)");
    private static final String PORT_END = "(SW|CA|RT)\\s+\\d+\\s+(\\d{1,3})\\s+0x(\\p{XDigit}{1,16})";
    private static final Pattern PORT_LINE = Pattern.compile(PORT_END + "\\s+(\\S+)\\s+(\\S+)\\s+(?:-\\s+" + PORT_END
            + "\\s+\\(\\s*'(.*?)'\\s+-\\s+'(.*)'\\s*\\)|'(.*)')");
    private static final Pattern IGNORED_LINE = Pattern.compile(
            "(#|do |[a-z]+(id|guid)=|DR path |Non-Chassis Nodes|Chassis \\d|Hostname:|ibwarn:|ibpanic:|src/\\S+:\\d+;).*|");
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?m)^[ \\t]*(?:DR path slid |(?:Switch|Ca|Hca)[ \\t]+\\d+[ \\t]+\"|(?:SW|CA)[ \\t]+\\d+[ \\t]+\\d+[ \\t]+0x)");

    /** A simulator, or a switch whose maker set none, has 0. */
    private static final Pattern SYSTEM = Pattern.compile("sysimgguid=0x0*(\\p{XDigit}{2,16})\\b.*");

    private final Set<String> recorded = new HashSet<>();
    private final Map<String, Discovery.Device> mentioned = new LinkedHashMap<>();
    /** Ports of cables with an end that has no LID. That says something only if another has one, since a simulator's networks have none. */
    private final List<Map.Entry<String, Integer>> withoutLid = new ArrayList<>();

    private boolean hasLids;
    private String current = "";

    /** Of the record that comes next. */
    private Optional<String> system = Optional.empty();

    private boolean started;

    IbNetDiscover(SourceFile file, Discovery discovery, ImportBuilder builder) {
        super("ibnetdiscover", file, discovery, builder);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    @Override
    void finish(Place lastLine) {
        if (!started) {
            throw lastLine.error("the output ends before its first device; the file seems to be cut short");
        }
        if (hasLids) {
            withoutLid.forEach(port -> discovery.markInactive(port.getKey(), port.getValue()));
        }
        mentioned.keySet().removeAll(recorded);
        for (Discovery.Device missing : mentioned.values()) {
            if (missing.isSwitch() || !file.text().endsWith("\n")) {
                throw missing.place()
                        .error(Words.quote(missing.id()) + " has no record of its own; the file seems to be cut short");
            }
            discovery.add(missing);
        }
        if (!mentioned.isEmpty()) {
            builder.warn(
                    file.place(0),
                    Words.count(mentioned.size(), "adapter", "has", "have")
                            + " no record, and only the switches' word for them; is the file cut short?");
        }
    }

    @Override
    void readLine(String line, Place place) {
        Matcher header = HEADER.matcher(line);
        Matcher port = PORT.matcher(line);
        Matcher portLine = PORT_LINE.matcher(line);
        if (header.matches()) {
            current = header.group(2);
            system.ifPresent(guid -> discovery.setSystem(current, guid));
            system = Optional.empty();
            record(new Discovery.Device(
                    current,
                    header.group(1).equals("Switch"),
                    header.group(3) == null && !current.matches("[SHR]-\\p{XDigit}+") ? current : text(header.group(3)),
                    place));
        } else if (port.matches() && !current.isEmpty()) {
            String far = port.group(2);
            mentioned.putIfAbsent(far, new Discovery.Device(far, !far.matches("[HR]-.*"), text(port.group(4)), place));
            Matcher lid = LID.matcher(text(port.group(5)));
            if (lid.lookingAt()) {
                noteLid(lid.group(1), current, port.group(1));
            }
            Matcher speed = SPEED.matcher(text(port.group(5)));
            discovery.connect(
                    current,
                    Integer.parseInt(port.group(1)),
                    far,
                    Integer.parseInt(port.group(3)),
                    speed.find() ? speed.group() : "",
                    place);
        } else if (portLine.matches()) {
            readPortLine(portLine, place);
        } else if (line.startsWith("sysimgguid=")) {
            system = Optional.of(SYSTEM.matcher(line))
                    .filter(Matcher::matches)
                    .map(guid -> guid.group(1))
                    .filter(guid -> !guid.matches("0+"));
        } else if (!IGNORED_LINE.matcher(line).matches()) {
            unknownLine(line, place, started || line.matches("(\\[\\d+]|(Switch|Ca|Hca|SW|CA)\\s+\\d).*"));
        }
    }

    private void readPortLine(Matcher line, Place place) {
        Discovery.Device near = device(
                line.group(1), line.group(3), text(line.group(6) == null ? line.group(11) : line.group(9)), place);
        if (line.group(6) != null) {
            Discovery.Device far = device(line.group(6), line.group(8), text(line.group(10)), place);
            mentioned.putIfAbsent(far.id(), far);
            Matcher lid = LID.matcher(line.group());
            if (lid.lookingAt()) {
                noteLid(lid.group(1), near.id(), line.group(2));
            }
            discovery.connect(
                    near.id(),
                    Integer.parseInt(line.group(2)),
                    far.id(),
                    Integer.parseInt(line.group(7)),
                    line.group(4) + line.group(5),
                    place);
        }
        if (line.group(6) != null || near.isSwitch()) {
            record(near);
        }
    }

    private void noteLid(String lid, String device, String port) {
        if (isUnassigned(lid)) {
            withoutLid.add(Map.entry(device, Integer.parseInt(port)));
        } else {
            hasLids = true;
        }
    }

    private void record(Discovery.Device device) {
        started = true;
        recorded.add(device.id());
        discovery.add(device);
    }

    private static Discovery.Device device(String type, String guid, String description, Place place) {
        return Discovery.Device.withGuid(guid, type.equals("SW"), description, place);
    }

    private static String text(@Nullable String group) {
        return group == null ? "" : group.strip();
    }
}
