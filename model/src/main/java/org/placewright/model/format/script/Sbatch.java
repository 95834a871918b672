package org.placewright.model.format.script;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.Submission;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What sbatch's options ask for. */
record Sbatch(SbatchOptions options, Cluster cluster, boolean isForSlurm, List<String> warnings) {
    private static final String FREQUENCY =
            "(?i)(\\d{1,9}|low|medium|high|highm1)(-(\\d{1,9}|low|medium|high|highm1)(:[a-z]+)?)?|conservative|ondemand|performance|powersave|schedutil|userspace";

    private static final int USUAL_NICE = 100;
    private static final int MOST_NICE = Integer.MAX_VALUE - 2;

    /** The parts of a heterogeneous job become one request, with what the first says of its name, time and account. */
    static Submission submission(
            List<SbatchOptions> parts, Cluster cluster, List<String> warnings, String scriptName, String user) {
        boolean isForSlurm = SlurmSite.isOne(cluster);
        if (parts.size() > 1 && !isForSlurm) {
            warnings.add(
                    "heterogeneous jobs are modelled only on a Slurm cluster, so only the first component is read");
        }
        List<Submission> all = parts.stream()
                .limit(isForSlurm ? parts.size() : 1)
                .map(part -> new Sbatch(part, cluster, isForSlurm, warnings).submission(scriptName, user))
                .toList();
        if (all.size() == 1) {
            return all.get(0);
        }
        parts.stream().flatMap(part -> part.get("array").stream()).forEach(array -> {
            throw array.error("a heterogeneous job cannot be an array");
        });
        List<Request> requests = all.stream().map(Submission::request).toList();
        Request first = requests.get(0);
        return all.get(all.size() - 1)
                .with(first.requiring(new Selection.All())
                        .withChunks(requests.stream()
                                .flatMap(part -> part.chunks().stream()
                                        .map(chunk -> chunk.requiring(
                                                Selection.allOf(Stream.of(chunk.constraint(), part.constraint())))))
                                .toList())
                        .with(new JobOption.Components(requests.stream()
                                .map(part -> part.named("", "")
                                        .timed(OptionalLong.empty(), OptionalLong.empty())
                                        .withOptions(part.options().stream()
                                                .filter(JobOption::concernsNodes)
                                                .toList()))
                                .toList())));
    }

    private Submission submission(String scriptName, String user) {
        List<String> queues = options.get("partition")
                .map(directive -> Words.list(directive.value()))
                .orElse(List.of());
        Features features = options.get("constraint")
                .map(directive ->
                        directive.as(text -> Features.parse(text, warning -> warnings.add(directive.warning(warning)))))
                .orElse(Features.NONE);
        List<String> listed = hosts("nodelist");
        List<String> named = NaturalOrder.sortedDistinct(listed);
        SlurmSize own = SbatchCounts.of(options, listed);
        Optional<Queue> queue = queues.stream().findFirst().map(cluster::queue).orElseGet(cluster::defaultQueue);
        boolean choosesAsSlurm = Placement.of(queue.orElse(Queue.IMPLICIT)
                        .inheriting(cluster.settings())
                        .settings())
                == Placement.SLURM;
        if (isForSlurm && !choosesAsSlurm) {
            options.forSlurmsPlacement()
                    .forEach(directive -> warnings.add(directive.warning(
                            "is followed only by the placement 'slurm', and this queue has another")));
        }
        // What the chunks cannot say, Slurm's own size does.
        SbatchSize size = new SbatchSize(options, own, queue, choosesAsSlurm ? new ArrayList<>() : warnings);
        boolean exclusive = isExclusive();
        List<String> excluded = NaturalOrder.sortedDistinct(Stream.concat(
                        hosts("exclude").stream(),
                        exclusive && !isForSlurm ? size.tooSmallWhenWhole(cluster.nodes()).stream() : Stream.empty())
                .toList());
        Set<Request.Flag> flags = EnumSet.noneOf(Request.Flag.class);
        Map.of(
                        Request.Flag.WHOLE_NODES,
                        exclusive || size.takesAllMemory(),
                        Request.Flag.HELD,
                        options.get("hold").isPresent(),
                        Request.Flag.REQUEUE,
                        options.has("requeue")
                                || (!options.has("no-requeue")
                                        && cluster.rules().config().values().is(SlurmConfig.JOB_REQUEUE)),
                        Request.Flag.UNLIMITED,
                        isForSlurm
                                && options.get("time")
                                        .filter(directive ->
                                                directive.as(Sbatch::limit).isEmpty())
                                        .isPresent())
                .forEach((flag, on) -> {
                    if (on) {
                        flags.add(flag);
                    }
                });
        List<Chunk> chunks = size.chunks(features.counted(), named.size(), impliedNodes(queues, features, named));
        ArraysAndDependencies.Array array = options.get("array")
                .map(directive -> directive.as(ArraysAndDependencies::array))
                .orElse(ArraysAndDependencies.Array.NONE);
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
                        options.get("reservation").map(directive -> new JobOption.InReservation(directive.value())),
                        Optional.of(new JobOption.Sbatch(own)),
                        options.get("account").map(directive -> new JobOption.Account(directive.value())),
                        options.get("qos").map(directive -> new JobOption.Qos(directive.value())))
                .<JobOption>flatMap(Optional::stream)
                .collect(Collectors.toCollection(ArrayList::new));
        if (isForSlurm) {
            jobOptions.addAll(optionsForSlurm(array, user));
        }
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
        return new Submission(
                request,
                Submission.Syntax.SLURM,
                array.indexes(),
                array.mostRunning(),
                warnings.stream().distinct().toList());
    }

    private List<JobOption> optionsForSlurm(ArraysAndDependencies.Array array, String user) {
        Optional<Long> leastTime = options.get("time-min")
                .flatMap(directive ->
                        directive.as(Sbatch::limit).stream().boxed().findFirst());
        options.get("time")
                .filter(time -> leastTime.orElse(0L) > time.as(Sbatch::limit).orElse(Long.MAX_VALUE))
                .ifPresent(time -> {
                    throw time.error("it is shorter than --time-min");
                });
        Optional<Long> nice = options.get("nice")
                .map(directive -> directive.value().isEmpty()
                        ? USUAL_NICE
                        : directive.as(text -> Words.integer(text, -MOST_NICE, MOST_NICE)))
                .map(Integer::longValue);
        return Stream.<Optional<? extends JobOption>>of(
                        options.get("licenses").map(directive -> directive.as(Sbatch::licences)),
                        options.get("prefer")
                                .map(directive -> directive.as(text -> Features.parse(text, any -> {})))
                                .map(prefer -> new JobOption.Prefer(
                                        prefer.alternatives().isEmpty()
                                                ? prefer.everyNode()
                                                : Selection.anyOf(prefer.alternatives()))),
                        nice.filter(amount -> amount != 0).map(JobOption.Nice::new),
                        nice.filter(amount -> amount < 0 && !user.equals("root"))
                                .map(any -> new JobOption.Refused("only an operator may give a job a negative nice")),
                        leastTime.map(JobOption.LeastTime::new),
                        options.get("deadline").map(directive -> new JobOption.Deadline(directive.as(Sbatch::fromNow))),
                        Optional.of(array.indexes())
                                .filter(indexes -> !indexes.isEmpty())
                                .map(indexes ->
                                        new JobOption.ArraySize(indexes.size(), indexes.get(indexes.size() - 1))))
                .<JobOption>flatMap(Optional::stream)
                .toList();
    }

    private static long fromNow(String text) {
        return SbatchTimes.secondsFrom(LocalDateTime.now(ZoneId.systemDefault()), text);
    }

    private static JobOption licences(String list) {
        SortedMap<String, Integer> counts = new TreeMap<>();
        for (String item : list.split("[,;]", -1)) {
            String[] parts = item.split("[:*=]", 2);
            counts.merge(
                    Names.checked("licence", parts[0]),
                    parts.length == 1 ? 1 : Words.integer(parts[1], 0, 100_000_000),
                    Integer::sum);
        }
        return new JobOption.Licenses(counts);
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
        exclusive
                .filter(directive -> !directive.value().isEmpty() && !isForSlurm)
                .ifPresent(directive -> {
                    warnings.add(directive.warning(
                            "=" + directive.value() + " is not modelled, and is taken as whole nodes"));
                });
        return exclusive
                .filter(directive -> !isForSlurm || !directive.value().matches("user|mcs|topo"))
                .isPresent();
    }

    private List<String> hosts(String option) {
        return options.get(option)
                .map(directive -> {
                    String list = directive.value().contains("/") ? listIn(directive) : directive.value();
                    return directive.as(any -> HostList.expand(list));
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

    /** Slurm ignores them where it has no blocks, and otherwise judges them by its release. */
    private JobOption segments(Directive directive, List<Chunk> chunks) {
        int size = directive.count(1);
        if (isForSlurm) {
            return new JobOption.Segments(size);
        }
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
        Optional<Long> seconds =
                isForSlurm ? Optional.of(directive.as(Sbatch::fromNow)) : SbatchTimes.afterNow(directive.value());
        if (seconds.isEmpty()) {
            warnings.add(
                    directive.warning("is ignored, since the simulated clock has no date; only now+TIME is modelled"));
        }
        return seconds.filter(later -> later > 0).map(JobOption.Delay::new);
    }
}
