package org.placewright.model.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.clusterfile.ClusterFileReader;
import org.placewright.model.format.csv.CsvReader;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.ImportMerge;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.htcondor.CondorReader;
import org.placewright.model.format.io.Encoding;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.format.merge.Reimport;
import org.placewright.model.format.pbs.PbsReader;
import org.placewright.model.format.pbs.TorqueReader;
import org.placewright.model.format.racksdb.RacksDbFiles;
import org.placewright.model.format.racksdb.RacksDbReader;
import org.placewright.model.format.scan.FabricScanReader;
import org.placewright.model.format.slurm.SlurmOutputReader;
import org.placewright.model.format.slurm.SlurmReader;
import org.placewright.model.format.slurmrules.SlurmRulesReader;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;

/** Recognises each file by its content, and has each family of files read. */
public final class Importer {
    /** In the order in which they are asked, the surest first. CSV is read last, since a cabling list needs to know the nodes. */
    private static final List<FormatReader> READERS = List.of(
            new RacksDbReader(""),
            new ClusterFileReader(),
            new SlurmRulesReader(),
            new SlurmOutputReader(),
            new CondorReader(),
            new SlurmReader(),
            new FabricScanReader(),
            new PbsReader(),
            new TorqueReader(),
            new CsvReader());

    private static final Set<String> GENERIC_NAMES = Set.of(
            "slurm",
            "topology",
            "gres",
            "nodes",
            "links",
            "partitions",
            "cluster",
            "ibnetdiscover",
            "iblinkinfo",
            "pbsnodes",
            "pbsnodes-av",
            "qmgr");

    private record Recognised(FormatReader reader, String kind) {}

    private Importer() {}

    /** A folder stands for the files in it that are of a known format, and a saved terminal session for each output in it. */
    public static List<SourceFile> filesAt(Path path, ImportMessages messages) {
        if (!Files.isDirectory(path)) {
            return InputFiles.at(path, file -> false, messages);
        }
        if (RacksDbFiles.isFolderOfOne(path)) {
            return RacksDbFiles.in(path);
        }
        List<SourceFile> files = new ArrayList<>();
        try (Stream<Path> listing = Files.list(path)) {
            for (Path entry : listing.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    ImportMessages own = new ImportMessages();
                    List<SourceFile> parts = InputFiles.at(entry, file -> false, own);
                    SourceFile file = parts.get(0);
                    // Many a table has a column of node names, so in a folder only one that calls itself CSV counts.
                    if (recognise(file, Set.of()).reader().family() == FormatFamily.CSV
                            && !entry.toString().matches("(?is).*\\.csv(\\.gz)?")) {
                        throw file.place(0).error("a table that does not end in .csv is read only if it is named");
                    }
                    files.addAll(parts);
                    messages.addAll(own);
                } catch (InputError unknown) {
                    messages.skip("skipped " + unknown.reason());
                }
            }
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
        if (files.isEmpty()) {
            throw new Place(path.toString(), 0).error("the folder holds no file of a known format");
        }
        return files;
    }

    /** Whether a file is surely of another program's format. */
    public static boolean isForeign(SourceFile file) {
        return surely(file)
                .filter(found -> found.reader().family() != FormatFamily.CLUSTER_FILE)
                .isPresent();
    }

    /** The family whose reader would take a text. */
    public static Optional<FormatFamily> familyOf(SourceFile file) {
        return surely(file)
                .map(Recognised::reader)
                .or(() -> READERS.stream()
                        .filter(reader -> reader.recogniseAmbiguous(file).isPresent())
                        .findFirst())
                .map(FormatReader::family);
    }

    /** Reads files into a new cluster. */
    public static Import read(List<SourceFile> files, ImportMessages messages) {
        return read(files, "", messages);
    }

    /** Of a RacksDB with several infrastructures, the one of this name is read. */
    public static Import read(List<SourceFile> files, String infrastructure, ImportMessages messages) {
        return checked(read(files, infrastructure, Optional.empty(), ImportHistory.NONE, messages, builder -> {}));
    }

    /** Reads a scheduler's output into a new cluster, without checking it. The listener gets what else each file lists. */
    public static Import readUnchecked(
            List<SourceFile> files, ImportMessages messages, Consumer<NodeListing> listener) {
        return read(
                files,
                "",
                Optional.empty(),
                ImportHistory.NONE,
                messages,
                builder -> builder.listings().forEach(listener));
    }

    /** With a warning for each fault of the cluster. */
    public static Import checked(Import read) {
        return read.withWarnings(unsaid(faults(read.cluster()), read));
    }

    /** Reads files into a cluster, given what is remembered of earlier imports. */
    public static Import readInto(
            Cluster current, ImportHistory earlier, List<SourceFile> files, ImportMessages messages) {
        return readInto(current, earlier, files, "", messages);
    }

    public static Import readInto(
            Cluster current,
            ImportHistory earlier,
            List<SourceFile> files,
            String infrastructure,
            ImportMessages messages) {
        Import read = read(files, infrastructure, Optional.of(current), earlier, messages, builder -> {});
        return read.withWarnings(unsaid(newFaults(current, read.cluster()), read));
    }

    private static Import read(
            List<SourceFile> given,
            String infrastructure,
            Optional<Cluster> current,
            ImportHistory earlier,
            ImportMessages messages,
            Consumer<ImportBuilder> finished) {
        List<SourceFile> files = new ArrayList<>();
        for (SourceFile file : given.stream().distinct().toList()) {
            if (given.size() > 1 && hasNoContent(file)) {
                messages.skip(file.place(0) + ": the file holds nothing but comments");
            } else {
                files.add(file);
            }
        }
        Map<SourceFile, Recognised> kinds = new LinkedHashMap<>();
        Set<FormatFamily> present =
                earlier.parts().stream().map(PartialCluster::family).collect(Collectors.toCollection(HashSet::new));
        files.forEach(file -> surely(file).ifPresent(found -> {
            kinds.put(file, found);
            present.add(found.reader().family());
        }));
        files.forEach(file -> kinds.computeIfAbsent(file, unsure -> recognise(unsure, present)));

        if (!infrastructure.isEmpty()
                && kinds.values().stream().noneMatch(kind -> kind.reader() instanceof RacksDbReader)) {
            throw new Refusal("an infrastructure is a part of a RacksDB, and none of the files is one");
        }
        String fallbackName = nameFrom(given.get(0).path());
        List<PartialCluster> parts = new ArrayList<>();
        current.ifPresent(cluster -> parts.add(
                new PartialCluster(FormatFamily.CLUSTER_FILE, cluster.name(), cluster, true, ImportManifest.UNKNOWN)));
        for (FormatReader reader : inReadingOrder()) {
            List<SourceFile> recognised = kinds.keySet().stream()
                    .filter(file ->
                            Objects.requireNonNull(kinds.get(file)).reader().equals(reader))
                    .toList();
            List<SourceFile> own = reader instanceof SlurmReader ? InputFiles.joinedByFile(recognised) : recognised;
            if (!own.isEmpty()) {
                ImportBuilder builder = new ImportBuilder(fallbackName, messages, parts, earlier.of(reader.family()));
                parts.addAll(placeOf(own)
                        .locate(() -> (reader instanceof RacksDbReader ? new RacksDbReader(infrastructure) : reader)
                                .read(own, builder)));
                finished.accept(builder);
            }
        }
        List<PartialCluster> fresh = parts.stream()
                .skip(current.isPresent() ? 1 : 0)
                .sorted(Comparator.comparing(PartialCluster::family))
                .toList();
        fresh.stream()
                .filter(part -> part.family() != FormatFamily.CLUSTER_FILE)
                .forEach(part -> new Place(part.source(), 0).locate(() -> checkedNames(part.cluster())));
        requireContent(fresh, given.get(0), messages);
        Reimport.Result result = placeOf(given)
                .locate(() -> current.map(
                                own -> Reimport.of(own, earlier, ImportMerge.byFamily(fresh, messages), messages))
                        .orElseGet(() -> new Reimport.Result(
                                scheduledAsAtTheSite(
                                        named(ImportMerge.of(fresh, messages), fresh, fallbackName), fresh),
                                ImportMerge.byFamily(fresh, new ImportMessages()),
                                List.of())));
        return new Import(
                result.cluster(),
                result.parts(),
                result.conflicts(),
                kinds.entrySet().stream()
                        .map(kind -> RacksDbFiles.folderOf(kind.getKey().path())
                                        .orElse(kind.getKey().path())
                                        .getFileName()
                                + ": " + kind.getValue().kind())
                        .distinct()
                        .toList(),
                messages.warnings(),
                messages.notes());
    }

    /** Slurm's output is read after its configuration, which tells what the output hides. */
    private static List<FormatReader> inReadingOrder() {
        return READERS.stream()
                .sorted(Comparator.comparing(reader ->
                        reader.family() != FormatFamily.CLUSTER_FILE && reader.family() != FormatFamily.SLURM))
                .toList();
    }

    /** A reader's warning of the same fault is the better one, since it has the file and line. */
    private static List<String> unsaid(List<String> faults, Import read) {
        List<String> causes = read.warnings().stream()
                .map(warning -> warning.substring(warning.indexOf(": ") + 1).strip())
                .toList();
        return faults.stream()
                .filter(fault -> causes.stream().noneMatch(fault::endsWith))
                .toList();
    }

    /** What was wrong with a design before is no fault of the files. */
    private static List<String> newFaults(Cluster before, Cluster cluster) {
        List<String> faults = new ArrayList<>(before.equals(cluster) ? List.of() : faults(cluster));
        if (!faults.isEmpty()) {
            faults.removeAll(Set.copyOf(faults(before)));
        }
        return faults;
    }

    private static List<String> faults(Cluster cluster) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem ->
                        !problem.code().isAdvisory() && !problem.code().isRemembered())
                .map(Problem::message)
                .toList();
    }

    private static List<String> checkedNames(Cluster read) {
        return Stream.of(
                        read.nodes().names(),
                        read.wiring().names(),
                        read.tagSpellings(),
                        read.queues().stream().map(Queue::name).toList())
                .flatMap(List::stream)
                .map(Encoding::checkedName)
                .toList();
    }

    /** For a refusal that no one line is the cause of. */
    private static Place placeOf(List<SourceFile> files) {
        return new Place(SourceFile.names(files), 0);
    }

    private static void requireContent(List<PartialCluster> parts, SourceFile first, ImportMessages messages) {
        boolean empty = parts.stream()
                .allMatch(part -> part.family() != FormatFamily.CLUSTER_FILE
                        && part.family() != FormatFamily.SLURM_RULES
                        && part.cluster().nodes().size() == 0
                        && part.cluster().wiring().switches().isEmpty()
                        && part.cluster().queues().isEmpty()
                        && part.cluster().sets().isEmpty()
                        && part.cluster().racks().isEmpty()
                        && part.cluster().settings().get(Settings.SET_KEYS).isEmpty());
        if (empty) {
            throw first.place(0)
                    .error("found no node, switch or queue"
                            + Stream.concat(messages.warnings().stream(), messages.notes().stream())
                                    .findFirst()
                                    .map(remark -> "; " + remark)
                                    .orElse(""));
        }
    }

    private static Cluster named(Cluster cluster, List<PartialCluster> parts, String fallbackName) {
        return cluster.withSettings(cluster.settings()
                .withName(parts.stream()
                        .map(part -> part.cluster().name())
                        .filter(name -> !name.equals(fallbackName))
                        .findFirst()
                        .orElse(fallbackName)));
    }

    private static Optional<Recognised> surely(SourceFile file) {
        SourceFile shown = CsvReader.head(file).orElse(file);
        return READERS.stream()
                .flatMap(reader -> reader.recognise(shown).map(kind -> new Recognised(reader, kind)).stream())
                .findFirst();
    }

    private static Recognised recognise(SourceFile file, Set<FormatFamily> companions) {
        if (hasNoContent(file)) {
            throw file.place(0)
                    .error(file.text().isBlank() ? "the file is empty" : "the file holds nothing but comments");
        }
        int firstLine =
                (int) file.text().lines().takeWhile(Importer::isBlankOrComment).count() + 1;
        return surely(file)
                .or(() -> READERS.stream()
                        .sorted(Comparator.comparing(reader -> !companions.contains(reader.family())))
                        .flatMap(reader ->
                                reader.recogniseAmbiguous(file).map(kind -> new Recognised(reader, kind)).stream())
                        .findFirst())
                .orElseThrow(
                        () -> file.place(firstLine)
                                .error(
                                        "not a known format; these are read: the node, queue and topology files and output of Slurm, PBS, Torque and HTCondor, "
                                                + "InfiniBand and Omni-Path scans, RacksDB, CSV with a column of node names or two of cable ends, and Placewright's cluster files"));
    }

    private static boolean hasNoContent(SourceFile file) {
        return file.text().lines().allMatch(Importer::isBlankOrComment)
                && CsvReader.head(file).isEmpty();
    }

    private static boolean isBlankOrComment(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    /** The file's name, or its folder's where every site's file is called the same. */
    private static String nameFrom(Path file) {
        String stem = ClusterFile.stem(file);
        Path folder = file.toAbsolutePath().normalize().getParent();
        String name = GENERIC_NAMES.contains(stem) && folder != null && folder.getFileName() != null
                ? folder.getFileName().toString()
                : stem;
        return name.isBlank() ? "cluster" : name.replaceAll("\\p{Cntrl}", " ");
    }

    /** A cluster that comes from Slurm, and from no other scheduler or cluster file, is scheduled as Slurm does it. */
    private static Cluster scheduledAsAtTheSite(Cluster cluster, List<PartialCluster> parts) {
        List<FormatFamily> deciding = parts.stream()
                .map(PartialCluster::family)
                .filter(family -> family != FormatFamily.FABRIC_SCAN
                        && family != FormatFamily.RACKSDB
                        && family != FormatFamily.CSV)
                .toList();
        return deciding.isEmpty() || !deciding.stream().allMatch(FormatFamily::isSlurm)
                ? cluster
                : cluster.withSettings(cluster.settings()
                        .withValues(cluster.settings().values().orSlurms()));
    }
}
