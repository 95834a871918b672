package org.placewright.model.format.htcondor;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Reads {@code condor_status -long} and {@code -json}, and the configuration that an export wrote. A machine counts once, whatever its slots. */
public final class CondorReader implements FormatReader {

    private static final Pattern ADS = Pattern.compile(
            "(?im)^[ \\t]*(?:Machine[ \\t]*=[ \\t]*\"|(?:DetectedCpus|TotalCpus|CondorVersion|CondorLoadAvg)[ \\t]+=[ \\t])|\"(?:Machine|TotalCpus)\"\\s*:");
    private static final Pattern CONFIGURATION = Pattern.compile("(?m)^[ \\t]*" + CondorWriter.MACHINES + "[ \\t]*=");
    private static final Pattern SETTING = Pattern.compile("(\\w+)\\s*=\\s*(.*)");
    private static final Pattern DEDICATED_POLICY = Pattern.compile("(?m)^# " + CondorWriter.POLICY + " of ");
    private static final int MAX_GROWTH = 1 << 16;
    private static final Pattern SUBMIT_FILE = Pattern.compile("(?im)^[ \\t]*universe[ \\t]*=[ \\t]*parallel");

    private static final FieldKey PASSTHROUGH = new FieldKey.OfDialect(PassthroughSettings.Dialect.HTCONDOR);
    private static final FileScope OF_MACHINE = FileScope.of(
            FileScope.Subject.NODES,
            List.of(),
            Set.of(OfResource.MEMORY, OfModel.GPUS, FieldKey.Plain.ALL_ATTRIBUTES, FieldKey.Plain.STATE),
            Set.of(OfResource.CORES, OfResource.GPUS, FieldKey.Plain.TAGS, FieldKey.Plain.SETS, PASSTHROUGH));

    @Override
    public FormatFamily family() {
        return FormatFamily.HTCONDOR;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (file.shows(CONFIGURATION)) {
            return Optional.of("exported HTCondor configuration");
        }
        if (file.shows(DEDICATED_POLICY)) {
            return Optional.of("exported HTCondor policy");
        }
        return file.shows(SUBMIT_FILE)
                ? Optional.of("HTCondor submit file")
                : Optional.of("condor_status output").filter(kind -> file.shows(ADS));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        InputSizeGuard.take(count -> files.stream()
                .filter(file -> file.shows(CONFIGURATION))
                .map(CondorReader::configured)
                .forEach(ad -> {
                    count.nodes(ad.place(), machines(ad));
                    count.mentions(
                            ad.place(), machines(ad).size(), ad.expressions().size());
                }));
        Map<String, List<ClassAd>> slots = new LinkedHashMap<>();
        for (SourceFile file : files) {
            if (file.shows(CONFIGURATION)) {
                ClassAd ad = configured(file);
                machines(ad)
                        .forEach(name -> slots.computeIfAbsent(name, key -> new ArrayList<>())
                                .add(ad));
            } else if (file.shows(SUBMIT_FILE)) {
                builder.note(file.path() + " describes a job, not machines, and is left out");
            } else if (!file.shows(DEDICATED_POLICY)) {
                List<ClassAd> ads = DocReader.looksLikeJson(file) ? ClassAd.ofJson(file) : ClassAd.ofText(file);
                requireComplete(ads);
                builder.offer(() -> CondorJobs.nodeListing(ads));
                ads.stream()
                        .filter(ad -> ad.text("MyType").matches("|Machine|Slot"))
                        .forEach(ad -> slots.computeIfAbsent(machine(ad), key -> new ArrayList<>())
                                .add(ad));
            }
        }
        slots.forEach((name, ads) -> ads.get(0).place().check(() -> define(Names.checked("node", name), ads, builder)));
        slots.forEach((name, ads) ->
                builder.manifest().addScope(ads.get(0).place().file(), OF_MACHINE.withNames(List.of(name))));
        slots.values().stream()
                .map(ads -> ads.get(0).place().file())
                .distinct()
                .forEach(file -> builder.manifest().addScope(file, FileScope.ofCluster(Set.of(PASSTHROUGH), Set.of())));
        return builder.finish(family(), files);
    }

    private static FoldedNames machines(ClassAd configured) {
        return configured
                .place()
                .locate(() -> HostList.parse(configured.expressions().getOrDefault("Machine", "")));
    }

    private static String machine(ClassAd ad) {
        String name = ad.text("Machine").isEmpty() ? ad.text("Name").replaceFirst(".*@", "") : ad.text("Machine");
        if (name.isEmpty()) {
            throw ad.place().error("this ad has no Machine; is the output cut short?");
        }
        return name;
    }

    /** The last ad must have the totals that the others have. Ads are in alphabetical order, so those come late. */
    private static void requireComplete(List<ClassAd> ads) {
        ClassAd last = ads.get(ads.size() - 1);
        Stream.of("TotalCpus", "TotalMemory")
                .filter(name -> !last.expressions().containsKey(name)
                        && (ads.size() > 1
                                ? ads.get(0).expressions().containsKey(name)
                                : last.expressions().containsKey("DetectedCpus"))
                        && last.text("MyType").matches("|Machine"))
                .findFirst()
                .ifPresent(name -> {
                    throw last.place().error("this ad has no " + name + "; the output seems to be cut short");
                });
    }

    /** The ad that a daemon would make of the configuration. */
    private static ClassAd configured(SourceFile file) {
        Map<String, String> macros = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> lines = file.lines();
        Place listed = file.place(0);
        long grown = 0;
        for (int at = 0; at < lines.size(); at++) {
            Matcher setting = SETTING.matcher(lines.get(at).strip());
            if (setting.matches()) {
                String name = setting.group(1);
                String old = macros.getOrDefault(name, "");
                String[] around = setting.group(2).split(Pattern.quote("$(" + name + ")"), -1);
                // Once is how a list is lengthened; more often, a value doubles with each line.
                grown += Math.max(0, around.length - 2L) * old.length();
                if (grown > MAX_GROWTH) {
                    throw file.place(at + 1)
                            .error("macros expand to more than the limit of " + Words.number(MAX_GROWTH)
                                    + " characters");
                }
                macros.put(name, String.join(old, around).replace("$(DOLLAR)", "$"));
                listed = name.equalsIgnoreCase(CondorWriter.MACHINES) ? file.place(at + 1) : listed;
            }
        }
        ClassAd ad = ClassAd.empty(listed);
        Map.of(
                        CondorWriter.MACHINES,
                        "Machine",
                        "NUM_CPUS",
                        "TotalCpus",
                        "MEMORY",
                        "TotalMemory",
                        CondorWriter.GPUS,
                        "TotalGPUs",
                        "START",
                        "Start")
                .forEach((macro, name) -> Optional.ofNullable(macros.get(macro))
                        .ifPresent(value -> ad.expressions().put(name, value)));
        Words.list(macros.getOrDefault("STARTD_ATTRS", ""))
                .forEach(name -> Optional.ofNullable(macros.get(name))
                        .ifPresent(value -> ad.expressions().put(name, value)));
        return ad;
    }

    private static void define(String name, List<ClassAd> ads, ImportBuilder builder) {
        ClassAd first = ads.get(0);
        Map<String, Attribute> attributes = new HashMap<>();
        for (String key : first.expressions().keySet()) {
            first.literal(key)
                    .filter(value -> !CondorNames.isStatus(key)
                            && !Hardware.PROPERTIES.contains(key)
                            && ads.stream().allMatch(ad -> ad.literal(key).equals(Optional.of(value))))
                    .ifPresent(value -> {
                        if (value instanceof Attribute.Flag flag && !CondorNames.isDetected(key)) {
                            builder.tag(key, flag.value() ? List.of(name) : List.of());
                        } else {
                            attributes.put(key, value);
                        }
                    });
        }
        if (!first.text(ClassAd.GROUP).isBlank()) {
            builder.addToSet(PlacementSet.DEFAULT_KEY, first.text(ClassAd.GROUP), List.of(name));
        }
        if (!first.text("DedicatedScheduler").isEmpty()) {
            builder.addPassthrough(
                    PassthroughSettings.Dialect.HTCONDOR,
                    Map.of("DedicatedScheduler", first.text("DedicatedScheduler")));
        }
        int gpus = (int) Math.min(Integer.MAX_VALUE, total(ads, "GPUs"));
        String type = (first.text("GPUs_DeviceName").isEmpty()
                        ? first.text("CUDADeviceName")
                        : first.text("GPUs_DeviceName"))
                .replace(' ', '_');
        Hardware hardware = new Hardware(
                (int) Math.max(1, Math.min(Integer.MAX_VALUE, total(ads, "Cpus"))),
                total(ads, "Memory"),
                gpus == 0
                        ? List.of()
                        : List.of(GPUS.devices(
                                type,
                                gpus,
                                first.number("GPUs_GlobalMemoryMb")
                                        .or(() -> first.number("CUDAGlobalMemoryMb"))
                                        .orElse(0L))));
        Health health = ads.stream().allMatch(ad -> ad.isTrue("Offline") || ad.isTrue("Absent"))
                ? Health.DOWN
                : ads.stream()
                                .anyMatch(ad -> ad.isTrue("Draining")
                                        || ad.text("State").equals("Drained"))
                        ? Health.DRAINED
                        : Health.UP;
        builder.define(
                name,
                new NodeSpec(hardware, attributes, Condition.UP, policy(ads, health))
                        .withTransient(
                                new Condition(health, health == Health.DRAINED ? first.text("DrainReason") : "")));
    }

    /** Which jobs a machine starts, unless it starts all. While it drains, a plain False is only the drain's. */
    private static PassthroughSettings policy(List<ClassAd> ads, Health health) {
        return ads.stream()
                .map(ad -> ad.expressions().getOrDefault("Start", "true").replaceFirst("^\\(\\) && ", ""))
                .filter(start -> !start.matches("(?i)\\(*true\\)*")
                        && !(health == Health.DRAINED && start.equalsIgnoreCase("false")))
                .findFirst()
                .map(start -> PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.HTCONDOR, "Start", start))
                .orElse(PassthroughSettings.NOTHING);
    }

    /** A partitionable slot shows only its remainder, so the machine's total counts; without one, its slots add up to it. */
    private static long total(List<ClassAd> ads, String resource) {
        return ads.stream()
                .flatMap(ad -> ad.number("Total" + resource).stream())
                .findFirst()
                .orElseGet(() -> ads.stream()
                        .distinct()
                        .mapToLong(ad -> ad.number(resource).orElse(0L))
                        .sum());
    }
}
