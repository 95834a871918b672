package org.placewright.model.format.script;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What sbatch's options ask for. */
record Sbatch(SbatchOptions options, Cluster cluster, List<String> warnings) {
    private static final String FREQUENCY =
            "(?i)(\\d{1,9}|low|medium|high|highm1)(-(\\d{1,9}|low|medium|high|highm1)(:[a-z]+)?)?|conservative|ondemand|performance|powersave|schedutil|userspace";

    Submission submission(String scriptName, String user) {
        List<String> queues = options.get("partition")
                .map(directive -> Words.list(directive.value()))
                .orElse(List.of());
        Features features = options.get("constraint")
                .map(directive ->
                        directive.as(text -> Features.parse(text, warning -> warnings.add(directive.warning(warning)))))
                .orElse(Features.NONE);
        List<String> named = hosts("nodelist");

        SbatchSize size = new SbatchSize(
                options, queues.stream().findFirst().map(cluster::queue).orElseGet(cluster::defaultQueue), warnings);
        boolean exclusive = isExclusive();
        List<String> excluded = NaturalOrder.sortedDistinct(Stream.concat(
                        hosts("exclude").stream(),
                        exclusive ? size.tooSmallWhenWhole(cluster.nodes()).stream() : Stream.empty())
                .toList());
        Set<Request.Flag> flags = EnumSet.noneOf(Request.Flag.class);
        Map.of(
                        Request.Flag.WHOLE_NODES,
                        exclusive || size.takesAllMemory(),
                        Request.Flag.HELD,
                        options.get("hold").isPresent(),
                        Request.Flag.REQUEUE,
                        options.get("no-requeue").isEmpty())
                .forEach((flag, on) -> {
                    if (on) {
                        flags.add(flag);
                    }
                });
        List<Chunk> chunks = size.chunks(features.counted(), named.size(), impliedNodes(queues, features, named));
        List<JobOption> jobOptions = Stream.<Optional<? extends JobOption>>of(
                        Optional.of(features.alternatives())
                                .filter(some -> !some.isEmpty())
                                .map(JobOption.AllOnOneOf::new),
                        Optional.of(named).filter(some -> !some.isEmpty()).map(JobOption.RequiredNodes::new),
                        options.get("switches").map(directive -> directive.as(Sbatch::switches)),
                        options.get("segment").map(directive -> segments(directive, chunks)),
                        cpuSetting(),
                        options.get("dependency")
                                .filter(directive -> !directive.value().isEmpty())
                                .flatMap(directive -> ArraysAndDependencies.dependencies(directive, warnings)),
                        options.get("begin").flatMap(this::delay),
                        options.get("reservation").map(directive -> new JobOption.InReservation(directive.value())))
                .<JobOption>flatMap(Optional::stream)
                .toList();
        Request request = new Request(
                options.get("job-name").map(Directive::value).orElse(scriptName),
                user,
                queues,
                chunks,
                Selection.allOf(Stream.concat(
                        Stream.of(features.everyNode()),
                        excluded.isEmpty()
                                ? Stream.empty()
                                : Stream.of(new Selection.Not(Selection.ofNodes(excluded))))),
                options.get("time")
                        .map(directive -> directive.as(Sbatch::limit))
                        .orElse(OptionalLong.empty()),
                OptionalLong.empty(),
                flags,
                jobOptions);
        ArraysAndDependencies.Array array = options.get("array")
                .map(directive -> directive.as(ArraysAndDependencies::array))
                .orElse(ArraysAndDependencies.Array.NONE);
        return new Submission(
                request,
                Submission.Syntax.SLURM,
                array.indexes(),
                array.mostRunning(),
                warnings.stream().distinct().toList());
    }

    /** Slurm rounds a time up to whole minutes, and 0 is no limit of the job's own. */
    private static OptionalLong limit(String text) {
        return SlurmTime.seconds(text).stream()
                .filter(seconds -> seconds > 0)
                .map(seconds -> (seconds + 59) / 60 * 60)
                .findFirst();
    }

    /** Slurm raises a job that gives no number of nodes to its partition's least, and to those that it names and counts. */
    private int impliedNodes(List<String> queues, Features features, List<String> named) {
        int least = (queues.isEmpty()
                        ? cluster.defaultQueue().stream()
                        : queues.stream().flatMap(name -> cluster.queue(name).stream()))
                .mapToInt(queue -> queue.get(Settings.MIN_NODES).orElse(1))
                .min()
                .orElse(1);
        long beside = named.stream()
                .filter(name -> !cluster.nodes().has(name)
                        || features.counted().stream().noneMatch(part -> has(name, part.features())))
                .count();
        long counted =
                features.counted().stream().mapToLong(Features.Counted::nodes).sum();
        return (int) Math.min(Packing.ANY - 1, Math.max(Math.max(least, named.size()), beside + counted));
    }

    private boolean has(String node, Selection features) {
        try {
            return cluster.select(features.toString()).contains(cluster.nodes().indexOf(node));
        } catch (Refusal unknownName) {
            return false;
        }
    }

    private boolean isExclusive() {
        Optional<Directive> exclusive = options.get("exclusive");
        exclusive.filter(directive -> !directive.value().isEmpty()).ifPresent(directive -> {
            if (!directive.value().matches("user|mcs|topo")) {
                throw directive.error(Words.quote(directive.value()) + " is not user, mcs or topo");
            }
            warnings.add(directive.warning("=" + directive.value() + " is not modelled, and is taken as whole nodes"));
        });
        return exclusive.isPresent();
    }

    private List<String> hosts(String option) {
        return options.get(option)
                .map(directive -> {
                    String list = directive.value().contains("/") ? listIn(directive) : directive.value();
                    return NaturalOrder.sortedDistinct(directive.as(any -> HostList.expand(list)));
                })
                .orElse(List.of());
    }

    /** A host file has lists on its lines, with comments, and counts such as n1*2. */
    private String listIn(Directive directive) {
        Optional<SourceFile> file = NamedFiles.read(directive.value(), directive.place());
        if (file.isEmpty()) {
            warnings.add(directive.warning("names a file that is not here, and is ignored"));
        }
        return file.stream()
                .flatMap(hosts -> hosts.lines().stream())
                .map(line -> line.replaceAll("#.*|\\*\\d+", "").strip())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining(","));
    }

    private static JobOption switches(String text) {
        String[] parts = text.split("@", 2);
        return new JobOption.MaxSwitches(
                Words.integer(parts[0], 1, Integer.MAX_VALUE - 1),
                parts.length == 1 ? OptionalLong.empty() : SlurmTime.seconds(parts[1]));
    }

    private static JobOption segments(Directive directive, List<Chunk> chunks) {
        int size = directive.count(1);
        Chunk chunk = chunks.get(0);
        if (chunks.size() > 1
                || chunk.unit() != Chunk.Unit.NODE
                || (chunk.count() > size && chunk.count() % size != 0)) {
            throw directive.error("the job needs a number of nodes that is a multiple of " + size);
        }
        return new JobOption.Segments(Math.min(size, chunk.count()));
    }

    private Optional<JobOption> cpuSetting() {
        options.get("cpu-freq")
                .filter(directive -> !directive.value().matches(FREQUENCY))
                .ifPresent(directive -> {
                    throw directive.error(Words.quote(directive.value())
                            + " is not a frequency in kHz, low, medium, high, a range or a governor");
                });
        String setting = Stream.concat(
                        options.get("disable-turbomode").map(any -> "turbo off").stream(),
                        options.get("cpu-freq").map(directive -> "CPU frequency " + directive.value()).stream())
                .collect(Collectors.joining(" and "));
        return setting.isEmpty() ? Optional.empty() : Optional.of(new JobOption.Cpu(setting));
    }

    private Optional<JobOption> delay(Directive directive) {
        Matcher relative = Pattern.compile("(?i)now(?:\\+(\\d{1,9}) ?(?:(second|minute|hour|day|week)s?)?)?")
                .matcher(directive.value());
        if (!relative.matches()) {
            warnings.add(
                    directive.warning("is ignored, since the simulated clock has no date; only now+TIME is modelled"));
            return Optional.empty();
        }
        long unit = Map.of("minute", 60L, "hour", 3_600L, "day", 86_400L, "week", 604_800L)
                .getOrDefault(String.valueOf(relative.group(2)).toLowerCase(Locale.ROOT), 1L);
        return Optional.ofNullable(relative.group(1)).map(count -> new JobOption.Delay(Long.parseLong(count) * unit));
    }
}
