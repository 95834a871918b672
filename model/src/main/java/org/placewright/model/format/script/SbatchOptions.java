package org.placewright.model.format.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** The options of sbatch by their long names, each with its last value. As there, a long name may be cut short while it stays unique. */
record SbatchOptions(Map<String, Directive> given) {
    /** An equals sign marks an option that takes a value, and a question mark one that may. */
    private static final List<String> MODELLED = words("""
        array= begin= constraint= cpu-freq= cpus-per-gpu= cpus-per-task= dependency= disable-turbomode exclude= exclusive? gpus= gpus-per-node= gpus-per-task= gres= hold
        job-name= mem= mem-per-cpu= mem-per-gpu= mincpus= no-requeue nodefile= nodelist= nodes= ntasks= ntasks-per-gpu= ntasks-per-node= partition= requeue reservation= segment= switches= time=""");

    /** These count only on a cluster that has Slurm's rules, and earn a warning on any other. */
    private static final List<String> MODELLED_FOR_SLURM =
            words("deadline= licenses= nice? qos= time-min= tres-per-task=");

    /** As those, and they also need Slurm's own choice of nodes. */
    private static final List<String> MODELLED_FOR_SLURMS_PLACEMENT = words("""
            contiguous core-spec= cores-per-socket= extra-node-info= gpus-per-socket= hint= ntasks-per-core= ntasks-per-socket=
            overcommit oversubscribe prefer= sockets-per-node= spread-job thread-spec= threads-per-core= tmp= use-min-nodes""");

    private static final List<String> HARMLESS = words("""
            account= acctg-freq= chdir= comment= container= container-id= cpu-bind= distribution= error= export= export-file= get-user-env?
            gid= gpu-bind= gpu-freq= ignore-pbs input= kill-on-invalid-dep= mail-type= mail-user= mem-bind= oom-kill-step? open-mode= output=
            parsable profile= propagate? pty quiet runtime= signal= stepmgr test-only tres-bind= uid= verbose wait wait-all-nodes= wckey=
            workdir= wrap= x11?""");
    private static final List<String> NOT_MODELLED = words("""
            batch= bb= bbf= cluster-constraint= clusters= consolidate-segments delay-boot= extra= gres-flags= mcs-label= mem-update= network=
            no-kill? priority= reboot resources= resv-ports? spread-segments""");

    /** A later part of a heterogeneous job has these of the part before it, unless it gives its own. */
    private static final Set<String> INHERITED = Set.copyOf(
            words("account begin deadline dependency hold job-name nice no-requeue qos reservation time time-min"));

    private static final Map<String, String> ALL = Stream.of(
                    MODELLED, MODELLED_FOR_SLURM, MODELLED_FOR_SLURMS_PLACEMENT, HARMLESS, NOT_MODELLED)
            .flatMap(List::stream)
            .collect(Collectors.toMap(option -> option.replaceFirst("[=?]$", ""), option -> option));

    private static final Map<Character, String> SHORT =
            words("""
        Aaccount aarray Bextra-node-info bbegin Cconstraint ccpus-per-task Dchdir ddependency eerror Fnodefile Ggpus Hhold iinput Jjob-name kno-kill Llicenses Mclusters mdistribution
        Nnodes nntasks Oovercommit ooutput ppartition Qquiet qqos Score-spec soversubscribe ttime vverbose Wwait wnodelist xexclude""").stream().collect(Collectors.toMap(word -> word.charAt(0), word -> word.substring(1)));

    private static final Pattern TRES = Pattern.compile("(cpu|gres[/:]gpu)[:=](.+)");

    /** One for each part of the job. In a script {@code hetjob} parts them, and on the command line a colon. */
    static List<SbatchOptions> parse(List<JobScripts.Line> lines, boolean isForSlurm, List<String> warnings) {
        List<Map<String, Directive>> parts = new ArrayList<>(List.of(new LinkedHashMap<>()));
        int part = 0;
        for (JobScripts.Line line : lines) {
            boolean isTyped = line.place().line() == 0;
            part = isTyped ? 0 : part;
            Deque<String> words = new ArrayDeque<>(line.words());
            // On the command line, the script's name ends the options.
            while (!words.isEmpty() && (!isTyped || words.getFirst().matches("(?s)-.*|:"))) {
                if (isTyped ? words.getFirst().equals(":") : words.getFirst().matches("(?i)hetjob|packjob")) {
                    words.remove();
                    ArraysAndDependencies.requireChunks(++part + 1L);
                    parts.addAll(Stream.<Map<String, Directive>>generate(LinkedHashMap::new)
                            .limit(Math.max(0, part + 1 - parts.size()))
                            .toList());
                } else {
                    add(next(words, line.place()), parts.get(part), isForSlurm, warnings);
                }
            }
        }
        for (int at = 1; at < parts.size(); at++) {
            Map<String, Directive> own = parts.get(at);
            parts.get(at - 1).entrySet().stream()
                    .filter(earlier -> INHERITED.contains(earlier.getKey()))
                    .forEach(earlier -> own.putIfAbsent(earlier.getKey(), earlier.getValue()));
        }
        return parts.stream().map(SbatchOptions::new).toList();
    }

    private static void add(
            Directive directive, Map<String, Directive> given, boolean isForSlurm, List<String> warnings) {
        String name = directive.name().substring(2);
        // Of options that exclude each other, the one on the command line counts.
        given.values()
                .removeIf(old -> excludes(name, old.name().substring(2))
                        && !old.place().file().equals(directive.place().file()));
        given.put(name, directive);
        List<Directive> plain = asPlainOptions(directive);
        plain.forEach(same -> given.put(same.name().substring(2), same));
        String form = ALL.getOrDefault(name, "");
        if (plain.isEmpty()
                && (NOT_MODELLED.contains(form)
                        || (!isForSlurm
                                && (MODELLED_FOR_SLURM.contains(form)
                                        || MODELLED_FOR_SLURMS_PLACEMENT.contains(form))))) {
            warnings.add(directive.notModelled());
        }
    }

    Stream<Directive> forSlurmsPlacement() {
        return given.entrySet().stream()
                .filter(option -> MODELLED_FOR_SLURMS_PLACEMENT.contains(ALL.get(option.getKey())))
                .map(Map.Entry::getValue);
    }

    boolean has(String name) {
        return given.containsKey(name);
    }

    Optional<Directive> get(String name) {
        return Optional.ofNullable(given.get(name));
    }

    Optional<Integer> count(String name) {
        return get(name).map(directive -> directive.count(1));
    }

    /** The other options that say what this one does, if there are such. */
    private static List<Directive> asPlainOptions(Directive directive) {
        String value = directive.value();
        if (directive.name().equals("--nodefile")) {
            return List.of(new Directive("--nodelist", value.contains("/") ? value : "./" + value, directive.place()));
        }
        List<Directive> plain = new ArrayList<>();
        if (directive.name().equals("--tres-per-task")) {
            for (String item : value.split(",", -1)) {
                Matcher tres = TRES.matcher(item);
                if (tres.matches()) {
                    plain.add(new Directive(
                            tres.group(1).equals("cpu") ? "--cpus-per-task" : "--gpus-per-task",
                            tres.group(2).replace('=', ':'),
                            directive.place()));
                }
            }
        }
        return plain;
    }

    private static boolean excludes(String one, String other) {
        return Stream.of(
                        "mem|mem-per-cpu|mem-per-gpu",
                        "cpus-per-(task|gpu)",
                        "exclusive|oversubscribe",
                        "(no-)?requeue")
                .anyMatch(group -> one.matches(group) && other.matches(group));
    }

    private static Directive next(Deque<String> words, Place place) {
        String word = words.remove();
        if (!word.matches("(?s)--?[A-Za-z].*")) {
            throw place.error("expected an option, not " + Words.quote(word)
                    + (word.matches("(?s)[\u2010-\u2015].*")
                            ? "; it starts with a typographic dash, not a hyphen"
                            : word.startsWith("=") ? "; write no space around '='" : ""));
        }
        boolean isLong = word.startsWith("--");
        String[] parts =
                isLong ? word.substring(2).split("=", 2) : new String[] {word.substring(1, 2), word.substring(2)};
        String name = isLong ? longName(parts[0], place) : SHORT.get(parts[0].charAt(0));
        if (name == null) {
            throw place.error("sbatch has no option -" + parts[0]);
        }
        String form = ALL.getOrDefault(name, "");
        Optional<String> attached =
                parts.length == 2 && (isLong || !parts[1].isEmpty()) ? Optional.of(parts[1]) : Optional.empty();
        if (attached.isPresent() && !form.matches(".*[=?]")) {
            if (isLong) {
                throw place.error("--" + name + " takes no value");
            }
            words.addFirst("-" + attached.get());
            return new Directive("--" + name, "", place);
        }
        if (attached.isEmpty() && form.endsWith("=") && words.isEmpty()) {
            throw place.error("--" + name + " needs a value");
        }
        return new Directive("--" + name, attached.orElseGet(() -> form.endsWith("=") ? words.remove() : ""), place);
    }

    private static String longName(String written, Place place) {
        String start =
                written.equals("tasks-per-node") ? "ntasks-per-node" : written.equals("tasks") ? "ntasks" : written;
        List<String> matches = ALL.containsKey(start)
                ? List.of(start)
                : ALL.keySet().stream()
                        .filter(name -> name.startsWith(start))
                        .sorted()
                        .toList();
        if (matches.size() == 1) {
            return matches.get(0);
        }
        throw place.error(
                matches.isEmpty()
                        ? "sbatch has no option --" + written + Names.hint(written, new TreeSet<>(ALL.keySet()))
                        : "--" + written + " could be " + Words.some(matches, 4));
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
