package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.condor.SlotAttributes;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;

/** Reads {@code condor_status -long} and {@code -json}, {@code condor_config_val -dump}, and the configuration that an export wrote. A machine counts once, whatever its slots. */
public final class CondorReader implements FormatReader {

    private static final Pattern ADS = Pattern.compile(
            "(?im)^[ \\t]*(?:Machine[ \\t]*=[ \\t]*\"|(?:DetectedCpus|TotalCpus|CondorVersion|CondorLoadAvg)[ \\t]+=[ \\t])|\"(?:Machine|TotalCpus)\"\\s*:");
    private static final Pattern DEDICATED_POLICY = Pattern.compile("(?m)^# " + CondorWriter.POLICY + " of ");
    private static final Pattern SUBMIT_FILE = Pattern.compile("(?im)^[ \\t]*universe[ \\t]*=[ \\t]*parallel");

    private static final Set<String> SLOT_TYPES = Set.of("", "Machine", "Slot");
    private static final FieldKey PASSTHROUGH = new FieldKey.OfDialect(PassthroughSettings.Dialect.HTCONDOR);
    private static final FieldKey SLOTS = new FieldKey.OfDialect(PassthroughSettings.Dialect.HTCONDOR_SLOTS);
    private static final FileScope OF_MACHINE = FileScope.of(
            FileScope.Subject.NODES,
            List.of(),
            Set.of(OfResource.MEMORY, OfModel.GPUS, FieldKey.Plain.ALL_ATTRIBUTES, FieldKey.Plain.STATE),
            Set.of(OfResource.CORES, OfResource.GPUS, FieldKey.Plain.TAGS, FieldKey.Plain.SETS, PASSTHROUGH, SLOTS));

    private static final FileScope OF_MASTER =
            FileScope.of(FileScope.Subject.NODES, List.of(), Set.of(FieldKey.Plain.STATE), Set.of());

    /** Like machines share the descriptions of their slots. */
    private static final class Machines {
        private final Map<String, Machine> byName = new LinkedHashMap<>();
        private final SlotDescription descriptions = new SlotDescription();

        Machine named(String name, ClassAd ad) {
            return byName.computeIfAbsent(name, any -> {
                ad.place().check(() -> NodeTable.checkSize(byName.size() + 1));
                return new Machine(name, ad.place(), descriptions);
            });
        }

        Collection<Machine> all() {
            return byName.values();
        }
    }

    @Override
    public FormatFamily family() {
        return FormatFamily.HTCONDOR;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (ExportedConfiguration.isOne(file)) {
            return Optional.of("exported HTCondor configuration");
        }
        if (ConfigurationDump.isOne(file)) {
            return Optional.of("condor_config_val output");
        }
        if (file.shows(DEDICATED_POLICY)) {
            return Optional.of("exported HTCondor policy");
        }
        return file.shows(SUBMIT_FILE)
                ? Optional.of("HTCondor submit file")
                : Optional.of("condor_status output").filter(kind -> AdTable.SLOTS.begins(file) || file.shows(ADS));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        List<ExportedConfiguration> configurations = files.stream()
                .filter(ExportedConfiguration::isOne)
                .map(ExportedConfiguration::new)
                .toList();
        InputSizeGuard.take(count -> configurations.forEach(configuration -> {
            ClassAd ad = configuration.ad();
            count.nodes(ad.place(), configuration.machines());
            count.mentions(
                    ad.place(), configuration.machines().size(), ad.others().size() + 1);
        }));
        Machines machines = new Machines();
        AdAmounts amounts = new AdAmounts();
        for (ExportedConfiguration configuration : configurations) {
            ClassAd ad = configuration.ad();
            configuration.reportFaults(builder);
            configuration.machines().forEach(name -> machines.named(name, ad).addSlot(ad, amounts));
        }
        for (SourceFile file : files) {
            if (ExportedConfiguration.isOne(file) || file.shows(DEDICATED_POLICY)) {
                continue;
            }
            if (ConfigurationDump.isOne(file)) {
                ConfigurationDump.read(file, builder);
            } else if (file.shows(SUBMIT_FILE)) {
                builder.note(file.path() + " describes a job, not machines, and is left out");
            } else {
                readAds(file, machines, amounts);
            }
        }
        List<String> undescribed = machines.all().stream()
                .filter(machine -> !machine.hasSlots())
                .map(Machine::name)
                .toList();
        if (!undescribed.isEmpty()) {
            builder.warn("no condor_startd runs on " + HostList.brief(undescribed)
                    + ", so nothing is read of the hardware and tags there");
        }
        builder.offer(() ->
                new NodeListing(machines.all().stream().map(Machine::listed).toList(), SlotJobs.of(machines.all())));
        for (Machine machine : machines.all()) {
            machine.place().check(() -> define(machine, builder));
            builder.manifest()
                    .addScope(
                            machine.place().file(),
                            (machine.hasSlots() ? OF_MACHINE : OF_MASTER).withNames(List.of(machine.name())));
        }
        machines.all().stream()
                .filter(Machine::hasSlots)
                .map(machine -> machine.place().file())
                .distinct()
                .forEach(file -> builder.manifest()
                        .addScope(
                                file,
                                FileScope.ofCluster(
                                        FieldKey.plus(FieldKey.of(Settings.POLICY, Settings.PLACEMENT), PASSTHROUGH),
                                        Set.of())));
        return builder.finish(family(), files);
    }

    private static void readAds(SourceFile file, Machines machines, AdAmounts amounts) {
        List<ClassAd> firstAndLast = new ArrayList<>();
        AdReader.each(file, ad -> {
            if (SLOT_TYPES.contains(ad.text(AdKey.MY_TYPE))) {
                machines.named(name(ad), ad).addSlot(ad, amounts);
                firstAndLast
                        .subList(Math.min(1, firstAndLast.size()), firstAndLast.size())
                        .clear();
                firstAndLast.add(ad);
            } else if (ad.has(AdKey.STARTD_START_TIME)) {
                // The master of a condor_startd. Its own word on whether that runs may be minutes old.
                machines.named(name(ad), ad);
            }
        });
        if (!firstAndLast.isEmpty()) {
            requireComplete(firstAndLast.get(0), firstAndLast.get(firstAndLast.size() - 1));
        }
    }

    private static String name(ClassAd ad) {
        String name = ad.has(AdKey.MACHINE)
                ? ad.text(AdKey.MACHINE)
                : ad.text(AdKey.NAME).replaceFirst(".*@", "");
        if (name.isEmpty()) {
            throw ad.place().error("this ad has no Machine; is the output cut short?");
        }
        return name;
    }

    /** The last ad must have the totals that the first has. Attributes are in alphabetical order, so those come late. */
    private static void requireComplete(ClassAd first, ClassAd last) {
        for (AdKey total : List.of(AdKey.TOTAL_CPUS, AdKey.TOTAL_MEMORY)) {
            if (!last.has(total)
                    && !last.isTableRow()
                    && (first.equals(last) ? last.has(AdKey.DETECTED_CPUS) : first.has(total))) {
                throw last.place().error("this ad has no " + total.attribute() + "; the output seems to be cut short");
            }
        }
    }

    private static void define(Machine machine, ImportBuilder builder) {
        String name = Names.checked("node", machine.name());
        Map<String, Attribute> attributes = new HashMap<>();
        machine.published().forEach((key, value) -> {
            if (value instanceof Attribute.Flag flag && !SlotAttributes.isDetected(key)) {
                builder.tag(key, flag.value() ? List.of(name) : List.of());
            } else {
                attributes.put(key, value);
            }
        });
        String group = machine.ad().text(AdKey.PARALLEL_SCHEDULING_GROUP);
        if (!group.isBlank()) {
            builder.addToSet(PlacementSet.DEFAULT_KEY, group, List.of(name));
        }
        String scheduler = machine.ad().text(AdKey.DEDICATED_SCHEDULER);
        if (!scheduler.isEmpty()) {
            builder.addPassthrough(PassthroughSettings.Dialect.HTCONDOR, Map.of("DedicatedScheduler", scheduler));
        }
        PassthroughSettings policy = machine.start()
                .map(start -> PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.HTCONDOR, "Start", start))
                .orElse(PassthroughSettings.NOTHING);
        Map<String, String> slots = machine.describedSlots();
        if (!slots.isEmpty()) {
            builder.changeSettings(settings -> settings.with(Settings.POLICY, Optional.of(Policy.GREEDY))
                    .with(Settings.PLACEMENT, Optional.of(Placement.HTCONDOR)));
        }
        builder.define(
                name,
                new NodeSpec(
                                machine.hardware(),
                                attributes,
                                Condition.UP,
                                policy.with(PassthroughSettings.Dialect.HTCONDOR_SLOTS, slots))
                        .withTransient(machine.condition()));
    }
}
