package org.placewright.model.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** The devices and cables that a scan of a fabric found, and their translation into named switches and nodes. */
final class Discovery {
    private static final Pattern VENDOR_DEFAULT = Pattern.compile(
            "(?i).*(Mellanox Technologies|ConnectX|InfiniHost|Infiniscale|NVIDIA (Corp|Tech)|QLogic |Intel\\(R\\)).*|MT[0-9]{4,5}( .*)?|(HCA-[0-9]+|mlx[0-9]_[0-9]+|hfi1_[0-9]+|qib[0-9]+)");
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF[0-9]+;([^:]+):[^/]+(?:/([LS][0-9]+))?/U([0-9]+)");

    record Device(String id, boolean isSwitch, String description, Place place) {
        static Device withGuid(String guid, boolean isSwitch, String description, Place place) {
            return new Device((isSwitch ? "S-" : "H-") + padded(guid), isSwitch, description, place);
        }

        /** Switches that reduce data in the network show their engine as one more adapter. */
        boolean isAggregationNode() {
            return description.contains("Aggregation Node");
        }
    }

    private record End(String device, int port) {}

    private record Cable(End near, End far, Speed speed, Place place, int scan) {}

    private final Map<String, Device> devices = new LinkedHashMap<>();
    private final Map<Set<End>, Cable> cables = new LinkedHashMap<>();
    private final Set<String> unknownSpeeds = new TreeSet<>();

    private final Map<String, String> mappedNames = new HashMap<>();
    private final Map<End, Cable> plugged = new HashMap<>();
    private final Map<String, String> systems = new HashMap<>();
    private final Set<String> superseded = new HashSet<>();
    private final Set<End> inactive = new HashSet<>();
    private final ImportBuilder builder;
    private int scan;
    /** Hosts describe their adapters so before they have a name. Two such descriptions that are alike come from two hosts. */
    private boolean severalLocalhosts;

    Discovery(ImportBuilder builder) {
        this.builder = builder;
    }

    /** One file may hold several scans. */
    void startScan() {
        scan++;
    }

    void setSystem(String device, String guid) {
        systems.put(device, "0x" + padded(guid));
    }

    /** Notes a port that has a physical link, but that the subnet manager has not brought up. */
    void markInactive(String device, int port) {
        inactive.add(new End(device, port));
    }

    /** The devices so far whose description is their own. */
    Map<String, Device> byDescription() {
        return devices.values().stream().collect(Collectors.groupingBy(Device::description)).values().stream()
                .filter(same -> same.size() == 1)
                .collect(Collectors.toMap(same -> same.get(0).description(), same -> same.get(0)));
    }

    /** A name from a node-name map, which takes the place of the device's description. */
    void name(String guid, String name) {
        mappedNames.put(padded(guid), name);
    }

    private static String padded(String guid) {
        return "0".repeat(16 - guid.length()) + guid.toLowerCase(Locale.ROOT);
    }

    /** The fuller description of a device is kept. */
    void add(Device device) {
        devices.merge(
                device.id(),
                device,
                (old, fresh) -> fresh.description().length() > old.description().length() ? fresh : old);
    }

    /** Each cable is reported from both its ends. If they disagree on its speed, the slower counts. */
    void connect(String near, int nearPort, String far, int farPort, String speedText, Place place) {
        Optional<Speed> speed = Speed.recognise(speedText);
        if (speed.isEmpty()) {
            unknownSpeeds.add(speedText);
        }
        Cable cable =
                new Cable(new End(near, nearPort), new End(far, farPort), speed.orElse(Speed.UNKNOWN), place, scan);
        if (isKnownFromAnotherScan(cable)) {
            return;
        }
        cables.merge(
                Set.copyOf(List.of(cable.near(), cable.far())),
                cable,
                (old, fresh) -> fresh.speed().isKnown()
                                && (!old.speed().isKnown()
                                        || fresh.speed().gigabits()
                                                < old.speed().gigabits())
                        ? fresh
                        : old);
    }

    /** Two tools know an adapter by different GUIDs, so scans are matched by the switch's port. The first scan wins, but a later one may add a speed. */
    private boolean isKnownFromAnotherScan(Cable cable) {
        for (End end : List.of(cable.near(), cable.far())) {
            Cable known = plugged.putIfAbsent(end, cable);
            if (known != null && known.scan() != scan) {
                String was = (known.near().equals(end) ? known.far() : known.near()).device();
                String is = (cable.near().equals(end) ? cable.far() : cable.near()).device();
                if (!descriptionOf(was).equals(descriptionOf(is)) && !was.equals(is)) {
                    builder.warn(
                            cable.place(),
                            "port " + end.port() + " of " + Words.quote(descriptionOf(end.device())) + " leads to "
                                    + Words.quote(descriptionOf(is)) + ", but to " + Words.quote(descriptionOf(was))
                                    + " at " + known.place() + ", which counts");
                } else if (!known.speed().isKnown()) {
                    cables.replace(
                            Set.copyOf(List.of(known.near(), known.far())),
                            known,
                            new Cable(known.near(), known.far(), cable.speed(), known.place(), known.scan()));
                }
                superseded.add(is);
                return true;
            }
        }
        return false;
    }

    private String descriptionOf(String id) {
        return Optional.ofNullable(devices.get(id)).map(Device::description).orElse(id);
    }

    /** iblinkinfo gives an adapter's port GUID, which is usually the node's plus the port's number. */
    private Device named(Device device) {
        return !device.id().matches("[SH]-\\p{XDigit}{16}")
                ? device
                : IntStream.rangeClosed(0, device.isSwitch() ? 0 : 1)
                        .mapToObj(port -> mappedNames.get(padded(Long.toHexString(
                                Long.parseUnsignedLong(device.id().substring(2), 16) - port))))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(name -> new Device(device.id(), device.isSwitch(), name, device.place()))
                        .orElse(device);
    }

    void addToImport(String source) {
        cables.keySet().forEach(ends -> ends.forEach(end -> superseded.remove(end.device())));
        devices.keySet().removeAll(superseded);
        if (!mappedNames.isEmpty()) {
            Map<String, Device> before = Map.copyOf(devices);
            devices.replaceAll((id, device) -> named(device));
            if (devices.isEmpty()) {
                builder.warn(
                        "a node-name map only names the devices of a scan; import it together with the output of ibnetdiscover or iblinkinfo");
            } else if (before.equals(devices)) {
                builder.note("the node-name map changes no name");
            }
        }
        List<String> local = devices.values().stream()
                .filter(Discovery::isLocalhost)
                .map(Device::description)
                .toList();
        severalLocalhosts = Set.copyOf(local).size() < local.size();
        Map<String, String> switchNames = switchNames();
        Map<String, List<Attachment>> attachments = new HashMap<>();
        List<Link> links = new ArrayList<>();
        InactivePorts idle = new InactivePorts(builder);
        for (Cable cable : cables.values()) {
            String near = switchNames.get(cable.near().device());
            String far = switchNames.get(cable.far().device());
            boolean isActive = !inactive.contains(cable.near()) && !inactive.contains(cable.far());
            if (near != null && far != null) {
                if (!isActive) {
                    idle.addLink(
                            near + ":" + cable.near().port() + " to " + far + ":"
                                    + cable.far().port(),
                            cable.place());
                }
                links.add(new Link(
                        Link.Kind.CABLE,
                        near,
                        cable.near().port(),
                        far,
                        cable.far().port(),
                        cable.speed()));
            } else if (near == null && far == null) {
                builder.warn(cable.place(), "a cable joins two adapters without a switch, and is left out");
            } else {
                End onSwitch = near != null ? cable.near() : cable.far();
                Device adapter =
                        Objects.requireNonNull(devices.get((near != null ? cable.far() : cable.near()).device()));
                if (!adapter.isAggregationNode()) {
                    if (!isActive) {
                        idle.addAdapter(
                                hostName(adapter).orElse(adapter.id()),
                                adapterName(adapter),
                                near != null ? near : Objects.requireNonNull(far),
                                onSwitch.port(),
                                cable.place());
                    }
                    attachments
                            .computeIfAbsent(onSwitch.device(), id -> new ArrayList<>())
                            .add(adapter.place()
                                    .locate(() -> new Attachment(
                                            hostName(adapter).orElse(adapter.id()),
                                            onSwitch.port(),
                                            cable.speed(),
                                            adapterName(adapter))));
                }
            }
        }
        Map<String, Long> chipsOfSystem = switchNames.keySet().stream()
                .flatMap(id -> Stream.ofNullable(systems.get(id)))
                .collect(Collectors.groupingBy(guid -> guid, Collectors.counting()));
        List<Switch> switches = devices.values().stream()
                .filter(Device::isSwitch)
                .map(device -> {
                    String name = Objects.requireNonNull(switchNames.get(device.id()));
                    String system = systems.getOrDefault(device.id(), "");
                    String guid = device.id().matches("S-[0-9a-f]{16}")
                            ? "0x" + device.id().substring(2)
                            : "";
                    return device.place()
                            .locate(() -> new Switch(
                                            name,
                                            device.description().equals(name) ? "" : device.description(),
                                            guid,
                                            attachments.getOrDefault(device.id(), List.of()))
                                    .withChassis(chipsOfSystem.getOrDefault(system, 0L) > 1 ? system : ""));
                })
                .toList();
        builder.addFabric(source, Wiring.of(switches, links));
        reportFindings();
        idle.report();
    }

    private void reportFindings() {
        List<Device> adapters =
                devices.values().stream().filter(device -> !device.isSwitch()).toList();
        List<Device> real =
                adapters.stream().filter(device -> !device.isAggregationNode()).toList();
        real.forEach(adapter -> builder.mention(hostName(adapter).orElse(adapter.id()), NodeSpec.UNKNOWN));
        List<Device> unnamed =
                real.stream().filter(device -> hostName(device).isEmpty()).toList();
        if (!unnamed.isEmpty()) {
            builder.warn(
                    unnamed.get(0).place(),
                    Words.count(unnamed.size(), "adapter", "has", "have")
                            + " no host name; each is taken as a node named by its GUID: "
                            + Words.some(unnamed.stream().map(Device::id).toList(), 3));
        }
        real.stream()
                .filter(device -> hostName(device).isPresent())
                .collect(Collectors.groupingBy(Device::description, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(same -> same.size() > 1)
                .forEach(same -> builder.warn(
                        same.get(0).place(),
                        same.size() + " adapters are all described as "
                                + Words.quote(same.get(0).description())
                                + "; they are taken as one node, but may be several with no name of their own"));
        if (real.size() < adapters.size()) {
            builder.note(Words.count(adapters.size() - real.size(), "aggregation node", "is", "are")
                    + " part of a switch, and left out");
        }
        if (!unknownSpeeds.isEmpty()) {
            builder.note("these link speeds are not known, and are left out: " + String.join(", ", unknownSpeeds));
        }
    }

    /** The description's first word, as in {@code node12 HCA-1}, unless it is the one that the adapter was shipped with. */
    private Optional<String> hostName(Device adapter) {
        String word = adapter.description().split("\\s+", -1)[0];
        boolean shipped = VENDOR_DEFAULT.matcher(adapter.description()).matches();
        return shipped || !word.matches("[\\p{L}0-9][\\p{L}\\w.-]*") || (severalLocalhosts && isLocalhost(adapter))
                ? Optional.empty()
                : Optional.of(word);
    }

    private static boolean isLocalhost(Device device) {
        return device.description().matches("localhost(\\.localdomain)?(\\s.*)?");
    }

    private String adapterName(Device adapter) {
        return hostName(adapter)
                .map(host -> adapter.description().substring(host.length()).strip())
                .orElse("");
    }

    /** A switch is named by its description where that is its own, and by its GUID otherwise. */
    private Map<String, String> switchNames() {
        Map<String, String> names = new HashMap<>();
        devices.values().stream()
                .filter(Device::isSwitch)
                .collect(Collectors.groupingBy(Discovery::describedName))
                .forEach((name, same) -> same.forEach(device -> names.put(
                        device.id(),
                        same.size() > 1 || name.isEmpty() || (devices.containsKey(name) && !name.equals(device.id()))
                                ? device.id()
                                : name)));
        return names;
    }

    private static String describedName(Device device) {
        Matcher managed = MANAGED_SWITCH.matcher(device.description());
        String name = device.description();
        if (managed.matches()) {
            name = managed.group(1)
                    + (managed.group(2) == null ? "" : "-" + managed.group(2))
                    + (managed.group(3).equals("1") ? "" : "-U" + managed.group(3));
        } else if (VENDOR_DEFAULT.matcher(name).matches()) {
            name = "";
        }
        return name.replaceAll("[^\\p{L}0-9._-]+", "-").replaceAll("^-|-$", "");
    }
}
