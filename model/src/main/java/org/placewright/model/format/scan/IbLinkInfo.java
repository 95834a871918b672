package org.placewright.model.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads {@code iblinkinfo}, in blocks or with {@code --line}. The far end of a link is given by its LID, which holds within one file. */
final class IbLinkInfo extends ScanReader {
    private static final Pattern SIGNATURE = Pattern.compile("\\[[ \\d]*]\\s*==\\(");
    private static final Pattern HEADER = Pattern.compile("(?:Switch:?\\s+0x(\\p{XDigit}{1,16})|CA:)\\s*(.*):");
    private static final Pattern PORT = Pattern.compile(
            "(?:0x(\\p{XDigit}{1,16})\\s+)?(?:\"(.*?)\"\\s+)?(\\d+)\\s+(\\d{1,3})\\[[ \\d]*]\\s*==\\((.*?)\\)==>\\s*(?:0x(\\p{XDigit}{1,16})\\s+)?(?:(\\d+)\\s+(\\d{1,3}))?\\[[ \\d]*]\\s*\"(.*)\"\\s*(?:\\(.*\\))?");
    private static final Pattern RATE = Pattern.compile("(\\d+)X\\s+(\\d+)(?:\\.\\d+)?\\s+Gbps( \\(FDR10\\))?");
    private static final Pattern NOT_ACTIVE = Pattern.compile("\\b(?:Init(?:ialize)?|Armed|Down) */");
    private static final Map<String, String> LANES = Map.of(
            "2", "SDR", "5", "DDR", "10", "QDR", "14", "FDR", "25", "EDR", "53", "HDR", "106", "NDR", "212", "XDR");

    /** One line: a port, and where its cable leads. An address is a LID, or the description where no LID is assigned yet. */
    private record Port(
            String guid,
            String description,
            boolean onSwitch,
            String address,
            int number,
            String farAddress,
            int farNumber,
            String farDescription,
            String speed,
            boolean isActive,
            Place place) {}

    private final List<Port> ports = new ArrayList<>();

    /** From the latest heading. An adapter's heading has no GUID. */
    private String switchGuid = "";

    private String description = "";

    IbLinkInfo(SourceFile file, Discovery discovery, ImportBuilder builder) {
        super("iblinkinfo", file, discovery, builder);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    @Override
    void finish(Place lastLine) {
        Map<String, Long> portsOf = ports.stream().collect(Collectors.groupingBy(Port::guid, Collectors.counting()));
        Map<String, Discovery.Device> byAddress = new HashMap<>();
        Map<String, Discovery.Device> byGuid = new HashMap<>();
        Set<String> shared = new HashSet<>();
        for (Port port : ports) {
            // With --line nothing says what a device is, but each port of an adapter has a GUID of its own.
            boolean isSwitch = port.onSwitch() || portsOf.getOrDefault(port.guid(), 0L) > 1;
            Discovery.Device device = byGuid.computeIfAbsent(
                    port.guid(), guid -> Discovery.Device.withGuid(guid, isSwitch, port.description(), port.place()));
            Discovery.Device other = byAddress.putIfAbsent(port.address(), device);
            if (other != null && !other.equals(device)) {
                if (isSwitch || other.isSwitch()) {
                    throw port.place()
                            .error("this device cannot be told from that of line "
                                    + other.place().line() + ", since both are known only as "
                                    + Words.quote(port.address())
                                    + "; is the subnet manager down? Import the output of ibnetdiscover instead");
                }
                shared.add(port.address());
            }
        }
        Set<String> unlisted = new HashSet<>();
        for (Port port : ports) {
            Discovery.Device near = Objects.requireNonNull(byGuid.get(port.guid()));
            if (near.isSwitch() || port.farNumber() > 0) {
                discovery.add(near);
            }
            if (!port.isActive()) {
                discovery.markInactive(near.id(), port.number());
            }
            // Adapters that have no LID and are described alike are told apart by their own lines.
            if (port.farNumber() > 0 && !shared.contains(port.farAddress())) {
                Discovery.Device far = Objects.requireNonNullElseGet(
                        byAddress.get(port.farAddress()), () -> unlistedAdapter(port, near, unlisted));
                discovery.add(far);
                discovery.connect(near.id(), port.number(), far.id(), port.farNumber(), port.speed(), port.place());
            }
        }
    }

    /** With --switches-only, adapters have no lines of their own. A switch always has. */
    private Discovery.Device unlistedAdapter(Port port, Discovery.Device near, Set<String> seen) {
        if (!near.isSwitch() || port.farNumber() > 2 || !seen.add(port.farAddress())) {
            throw port.place()
                    .error("switch " + Words.quote(port.farDescription())
                            + " has no lines of its own; the file seems to be cut short");
        }
        return new Discovery.Device(
                "H-" + near.id().substring(2) + "-" + port.number(), false, port.farDescription(), port.place());
    }

    @Override
    void readLine(String line, Place place) {
        Matcher header = HEADER.matcher(line);
        Matcher port = PORT.matcher(line);
        if (header.matches()) {
            switchGuid = Objects.requireNonNullElse(header.group(1), "");
            description = header.group(2).strip();
        } else if (port.matches() && (port.group(1) != null || !switchGuid.isEmpty())) {
            String own = Objects.requireNonNullElse(port.group(2), description).strip();
            ports.add(new Port(
                    Objects.requireNonNullElse(port.group(1), switchGuid),
                    own,
                    port.group(1) == null,
                    address(port.group(3), own),
                    Integer.parseInt(port.group(4)),
                    address(
                            Objects.requireNonNullElse(port.group(7), ""),
                            port.group(9).strip()),
                    port.group(8) == null ? 0 : Integer.parseInt(port.group(8)),
                    port.group(9).strip(),
                    speed(port.group(5)),
                    !NOT_ACTIVE.matcher(port.group(5)).find(),
                    place));
        } else if (!line.matches("|#.*|ib(warn|panic):.*|src/.*")) {
            unknownLine(line, place, !ports.isEmpty() || SIGNATURE.matcher(line).find());
        }
    }

    private static String address(String lid, String description) {
        return isUnassigned(lid) ? description : lid;
    }

    private static String speed(String link) {
        Matcher rate = RATE.matcher(link);
        return !rate.find()
                ? ""
                : rate.group(1) + "x"
                        + (rate.group(3) != null ? "FDR10" : LANES.getOrDefault(rate.group(2), rate.group(2) + "Gbps"));
    }
}
