package org.placewright.model.format.slurmplan;

import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.slurm.ConfBytes;
import org.placewright.model.format.slurm.ConfText;
import org.placewright.model.format.slurm.SlurmReader;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The files that Slurm reads from a folder, with each Include followed. */
public final class ConfTree {
    static final String SLURM_CONF = "slurm.conf";
    static final String GRES_CONF = "gres.conf";
    static final String TOPOLOGY_CONF = "topology.conf";

    private static final int MOST_STATEMENTS = 1 << 21;
    private static final int MOST_INCLUDES = 10_000;
    private static final int MOST_DEPTH = 32;

    /** Slurm's other files, which may hold passwords and are never read. */
    private static final Pattern NOT_OURS = Pattern.compile(
            "(slurmdbd|cgroup|acct_gather|plugstack|burst_buffer|job_container|mpi|oci|helpers|knl\\w*)\\.conf|(namespace|resources)\\.yaml");

    /** The importer gets each unit as one text. With this before its name, it is never taken for a file of this machine. */
    private static final String JOINED = "<joined>/";

    private static final Pattern JOINED_PLACE = Pattern.compile(JOINED + "([^\\s:,']+)(?::(\\d+))?");

    /** A file that Slurm opens by itself, with the statements of all that it includes in their places. */
    record Unit(String name, List<ConfStatement> statements) {}

    private final Folder folder;
    private final Map<String, String> contents = new LinkedHashMap<>();
    private final List<Unit> units = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private Optional<String> yaml = Optional.empty();
    private Optional<String> clusterName = Optional.empty();
    private int includes;
    private @Nullable Cluster cluster;

    /** Without a slurm.conf, as in a repository of fragments, every file that reads as Slurm's counts. */
    public ConfTree(Folder folder) {
        this.folder = folder;
        List<String> names = folder.names();
        boolean isWhole = names.contains(SLURM_CONF);
        List<String> roots = isWhole
                ? Stream.of(SLURM_CONF, GRES_CONF, TOPOLOGY_CONF, "topology.yaml")
                        .filter(names::contains)
                        .toList()
                : names.stream()
                        .filter(name -> name.matches(".*\\.(conf|yaml)")
                                && !NOT_OURS.matcher(name).matches()
                                && isSlurms(name, FileEdit.textOf(bytes(name))))
                        .toList();
        Set<String> included = new HashSet<>();
        for (String name : roots) {
            if (name.endsWith(".yaml")) {
                contents.put(name, bytes(name));
                yaml = Optional.of(name);
            } else {
                Unit unit = new Unit(name, new ArrayList<>());
                read(name, unit, new ArrayDeque<>(), included);
                units.add(unit);
            }
        }
        units.removeIf(unit -> included.contains(unit.name()));
    }

    public boolean isEmpty() {
        return units.isEmpty() && yaml.isEmpty();
    }

    private static boolean isSlurms(String name, String text) {
        return new SlurmReader().recognise(joined(name, text)).isPresent();
    }

    private static SourceFile joined(String name, String text) {
        return new SourceFile(Path.of(JOINED + name), text);
    }

    private String bytes(String name) {
        return folder.read(name).orElseThrow(() -> new Place(name, 0).error("no such file"));
    }

    private void read(String name, Unit unit, Deque<String> open, Set<String> included) {
        open.push(name);
        ConfBytes source =
                ConfBytes.parse(contents.computeIfAbsent(name, this::bytes).getBytes(StandardCharsets.ISO_8859_1));
        if (!isSavedPlainly(source)) {
            faults.add(
                    name
                            + ": Slurm cannot read the file as it is saved; save it as UTF-8 with Unix line ends, and without no-break spaces");
        }
        for (ConfText.Statement parsed : source.statements()) {
            ConfStatement statement = new ConfStatement(name, source, parsed);
            if (parsed.include().isEmpty()) {
                clusterName =
                        clusterName.or(() -> statement.get("ClusterName").map(own -> own.toLowerCase(Locale.ROOT)));
                unit.statements().add(statement);
                continue;
            }
            String written = parsed.include().get().value().replace("%c", clusterName.orElse("%c"));
            Optional<String> found = find(written, statement.place(), open);
            if (found.isEmpty() && written.contains("*")) {
                faults.add(statement.place() + ": Slurm does not follow a pattern such as " + Words.quote(written)
                        + "; give each file an Include line of its own");
            } else if (found.isEmpty()) {
                faults.add(statement.place() + ": the included file " + Words.quote(written)
                        + " was not found, so it is not known what the files mean; copy it into the folder");
            } else if (open.contains(found.get())) {
                throw statement.place().error(Words.quote(written) + " includes itself");
            } else if (++includes > MOST_INCLUDES
                    || open.size() >= MOST_DEPTH
                    || unit.statements().size() > MOST_STATEMENTS) {
                throw statement.place().error("the Include lines are too many, or lie too deep");
            } else {
                included.add(found.get());
                read(found.get(), unit, open, included);
            }
        }
        open.pop();
    }

    private static boolean isSavedPlainly(ConfBytes source) {
        String text = new String(source.bytes(), StandardCharsets.ISO_8859_1);
        return text.indexOf('\0') < 0
                && (text.contains("\n") || !text.contains("\r"))
                && source.parts().stream()
                        .filter(part -> part.kind() != ConfText.Kind.COMMENT)
                        .map(part -> source.text(part.span()))
                        .noneMatch(part -> !part.startsWith("\"") && part.contains("\u00A0"));
    }

    /** As written, or by the end of its path in the folder, since a repository holds a copy of /etc/slurm. A copy comes first, unless the folder is in /etc itself. */
    private Optional<String> find(String written, Place place, Deque<String> open) {
        try {
            Path base = Path.of(folder.path()).normalize();
            Path path = Path.of(written).normalize();
            Path full = base.resolve(path).normalize();
            String exact = (path.isAbsolute() && full.startsWith(base) ? base.relativize(full) : path).toString();
            List<String> copies = IntStream.range(0, path.getNameCount())
                    .mapToObj(skip -> path.subpath(skip, path.getNameCount()).toString())
                    .filter(copy -> !open.contains(copy))
                    .toList();
            List<String> candidates = new ArrayList<>(copies);
            candidates.add(exact.startsWith("/") && !base.startsWith("/etc") ? copies.size() : 0, exact);
            // Slurm 22.05 starts from the including file's folder.
            candidates.add(
                    candidates.indexOf(exact) + 1,
                    path.isAbsolute()
                            ? ""
                            : Path.of(open.element())
                                    .resolveSibling(path)
                                    .normalize()
                                    .toString());
            Optional<String> found = candidates.stream()
                    .filter(candidate ->
                            !candidate.isEmpty() && folder.read(candidate).isPresent())
                    .findFirst();
            found.filter(copy -> path.isAbsolute() && !copy.equals(exact) && differs(exact, copy))
                    .ifPresent(copy -> doubts.add(place + " includes " + written + ". The plan rests on the folder's "
                            + copy + " instead, which differs from it."));
            return found;
        } catch (InvalidPathException e) {
            throw new InputError(place, Words.quote(written) + " is not a file name", e);
        }
    }

    private boolean differs(String original, String copy) {
        try {
            return folder.read(original)
                    .filter(text -> !text.equals(bytes(copy)))
                    .isPresent();
        } catch (Refusal unreadable) {
            return false;
        }
    }

    /** Each copy in the folder that was read in place of another file with other contents. */
    List<String> doubts() {
        return doubts;
    }

    Folder folder() {
        return folder;
    }

    List<Unit> units() {
        return units;
    }

    Stream<ConfStatement> statements(String kind) {
        return units.stream()
                .flatMap(unit -> unit.statements().stream())
                .filter(statement -> statement.kind().equals(kind));
    }

    /** The name of the topology in YAML, which Slurm reads in place of topology.conf. */
    Optional<String> yaml() {
        return yaml;
    }

    /** Every file that was read, by its name. */
    public Map<String, String> contents() {
        return Collections.unmodifiableMap(contents);
    }

    /** The nodes whose line, or a DEFAULT line above it, gives them State=IDLE, which an import does not keep. */
    public Set<String> setIdle() {
        Set<String> nodes = new HashSet<>();
        String usual = "";
        for (ConfStatement line : statements("nodename").toList()) {
            String state = line.get("State").orElse(usual);
            if (line.isDefault()) {
                usual = state;
            } else if (state.equalsIgnoreCase("IDLE")) {
                nodes.addAll(HostList.expand(line.subject()));
            }
        }
        return nodes;
    }

    /** Why the files cannot be edited, if they cannot: one is missing, or is saved in a form that only an import reads. */
    List<String> faults() {
        return faults;
    }

    /** What the files mean, as an import reads them. */
    public Cluster cluster() {
        if (cluster == null) {
            cluster = imported();
        }
        return cluster;
    }

    private Cluster imported() {
        List<SourceFile> files = Stream.concat(
                        units.stream()
                                .map(unit -> joined(
                                        unit.name(),
                                        unit.statements().stream()
                                                .map(ConfTree::wholeLines)
                                                .collect(Collectors.joining()))),
                        yaml.stream().map(name -> joined(name, FileEdit.textOf(bytes(name)))))
                .filter(file -> file.text()
                        .lines()
                        .anyMatch(line -> !line.isBlank() && !line.strip().startsWith("#")))
                .toList();
        if (files.isEmpty()) {
            throw new Place(folder.path(), 0).error("the folder holds no configuration of Slurm's");
        }
        try {
            return Importer.readUnchecked(files, new ImportMessages(), listing -> {})
                    .cluster();
        } catch (Refusal unreadable) {
            // Without a file that it includes, a slurm.conf may define nothing at all.
            throw new Refusal(faults.stream().findFirst().orElseGet(() -> located(unreadable.reason())), unreadable);
        }
    }

    /** Why a controller with this release and these QOS would not start with the files. */
    public List<String> refusals(SiteRules running) {
        Cluster files = cluster();
        Cluster asRun = files.withRules(files.rules()
                .with(RuleTable.QOS, running.table(RuleTable.QOS))
                .withConfig(files.rules()
                        .config()
                        .values()
                        .withValueOf(SlurmConfig.VERSION, running.config().values())));
        return Checks.run(asRun, Fabric.of(asRun)).stream()
                .filter(problem ->
                        problem.code() == Problem.Code.REFUSED_FILE || problem.code() == Problem.Code.REFUSED_SETTING)
                .map(problem -> located(problem.message()))
                .toList();
    }

    /** A backslash at the end of a file continues nothing, and must not take in the line after the Include. */
    private static String wholeLines(ConfStatement statement) {
        String text = statement.decoded().endsWith("\n") ? statement.decoded() : statement.decoded() + "\n";
        return text.stripTrailing().endsWith("\\")
                ? text.stripTrailing().replaceFirst("(?<!\\\\)\\\\$", "") + "\n"
                : text;
    }

    /** A message about {@link #cluster}, with the files and lines that the statements really have. */
    String located(String message) {
        return JOINED_PLACE
                .matcher(message)
                .replaceAll(place -> Matcher.quoteReplacement(
                        place.group(2) == null
                                ? place.group(1)
                                : origin(place.group(1), Long.parseLong(place.group(2)))));
    }

    private String origin(String name, long line) {
        long first = 1;
        for (ConfStatement statement : units.stream()
                .filter(unit -> unit.name().equals(name))
                .flatMap(unit -> unit.statements().stream())
                .toList()) {
            first += wholeLines(statement).lines().count();
            if (first > line) {
                return statement.place().toString();
            }
        }
        return name + ":" + line;
    }
}
