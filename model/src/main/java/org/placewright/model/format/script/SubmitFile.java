package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.format.htcondor.ClassAdParser;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** An HTCondor submit file. In the parallel universe each queue statement adds slots to one job; in the others it makes an array. */
final class SubmitFile {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?im)^[ \\t]*(?:universe|executable|machine_count|request_cpus|requirements)(?:[ \\t]+=|=(?=(?s:.*)^[ \\t]*queue\\b))");
    private static final Pattern SETTING = Pattern.compile("(?s)(\\+|(?i:my)\\.)?([A-Za-z_][\\w.]*)\\s*=\\s*(.*)");
    private static final Pattern QUEUE = Pattern.compile("(?is)queue(?:\\s+(\\S*\\d\\S*|\\$\\S+))?(?:\\s+(.*))?");
    private static final Pattern QUEUE_START = Pattern.compile("(?i)queue[\\s\\\\]");
    private static final Pattern INCLUDE = Pattern.compile("(?i)include(\\s+ifexist)?\\s*:\\s*(.*)");
    private static final Pattern MACRO = Pattern.compile("\\$\\((\\w+)(?::([^)]*))?\\)");
    private static final List<String> MODELLED = List.of(
            "universe",
            "machine_count",
            "request_cpus",
            "request_memory",
            "request_gpus",
            "requirements",
            "gpus_minimum_memory",
            "allowed_job_duration",
            "batch_name",
            "executable");
    private static final Pattern NOT_MODELLED = Pattern.compile(
            "request_\\w+|rank|priority|nice_user|concurrency_limits.*|deferral_time|cron_\\w+|require_gpus|gpus_\\w+|max_(idle|materialize)|accounting_group.*");
    private static final int MAX_INCLUDES = 100;
    private static final int MAX_EXPANDED = 1 << 16;

    private final SourceFile file;
    private final Cluster cluster;
    private final Map<String, Directive> settings = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private final IfBlocks conditions = new IfBlocks();
    private int jobs;
    private int includes;

    SubmitFile(SourceFile file, Cluster cluster) {
        this.file = file;
        this.cluster = cluster;
    }

    static boolean isOne(SourceFile file) {
        return !file.text().startsWith("#!") && file.shows(SIGNATURE);
    }

    Submission read(String user) {
        statements(file);
        if (chunks.isEmpty()) {
            throw file.place(file.lines().size()).error("the submit file has no queue statement");
        }
        Request request = Request.of(chunks.toArray(Chunk[]::new))
                .named(
                        get("batch_name")
                                .or(() -> get("+jobbatchname"))
                                .or(() -> get("executable"))
                                .map(name -> name.value().replace("\"", ""))
                                .orElse(""),
                        user)
                .with(Request.Flag.REQUEUE, true)
                .with(Request.Flag.HELD, isTrue("hold"))
                .with(Request.Flag.WHOLE_NODES, isTrue("+requireswholemachine"))
                .timed(
                        Stream.of("allowed_job_duration", "allowed_execute_duration", "+maxruntime")
                                .flatMap(name ->
                                        number(name, text -> (long) Words.integer(text, 1, Integer.MAX_VALUE)).stream())
                                .mapToLong(Long::longValue)
                                .min(),
                        OptionalLong.empty());
        if (isParallel() && isTrue("+wantparallelschedulinggroups")) {
            request = request.with(new JobOption.InSchedulingGroup(
                    get("+preferparallelschedulinggroup").isPresent()));
        }
        if (isParallel() && request.is(Request.Flag.WHOLE_NODES)) {
            warnOfSlots(chunks.get(0));
        }
        return new Submission(
                request,
                Submission.Syntax.HTCONDOR,
                jobs > 1 ? IntStream.range(0, jobs).boxed().toList() : List.of(),
                Packing.ANY,
                List.copyOf(warnings));
    }

    private void statements(SourceFile source) {
        List<String> lines = source.lines();
        for (int at = 0; at < lines.size(); at++) {
            Place place = source.place(at + 1);
            StringBuilder line = new StringBuilder(lines.get(at).strip());
            boolean isQueue = QUEUE_START.matcher(line).lookingAt();
            boolean inItems = isQueue && leavesOpen(line.toString(), false);
            while (at + 1 < lines.size() && !line.isEmpty() && line.charAt(0) != '#') {
                if (line.charAt(line.length() - 1) == '\\') {
                    line.setCharAt(line.length() - 1, ' ');
                } else if (inItems) {
                    line.append('\n');
                } else {
                    break;
                }
                String more = lines.get(++at).strip();
                inItems = isQueue && leavesOpen(more, inItems);
                line.append(more);
            }
            statement(line.toString(), place);
        }
    }

    private static boolean leavesOpen(String line, boolean open) {
        return line.lastIndexOf('(') > line.lastIndexOf(')') || (open && !line.contains(")"));
    }

    private void statement(String line, Place place) {
        Matcher setting = SETTING.matcher(line);
        Matcher queue = QUEUE.matcher(line);
        if (line.isEmpty()
                || line.startsWith("#")
                || line.startsWith("```")
                || conditions.read(line, place, test -> holds(test, place))
                || !conditions.isActive()) {
            return;
        }
        if (setting.matches()) {
            String name = (setting.group(1) == null ? "" : "+") + setting.group(2);
            Directive directive = new Directive(name, expanded(setting.group(3), place), place);
            String key = name.toLowerCase(Locale.ROOT).replaceFirst("^request(?=cpus|memory|gpus|disk)", "request_");
            settings.put(key, directive);
            if (!MODELLED.contains(key) && !Names.hint(key, MODELLED).isEmpty()) {
                warnings.add(directive.warning("is not a command of HTCondor's" + Names.hint(key, MODELLED)));
            } else if (!MODELLED.contains(key) && NOT_MODELLED.matcher(key).matches()) {
                warnings.add(directive.notModelled());
            }
        } else if (queue.matches()) {
            queue(
                    queue.group(1) == null
                            ? 1
                            : new Directive("queue", expanded(queue.group(1), place), place).count(1),
                    Objects.requireNonNullElse(queue.group(2), ""),
                    place);
        } else if (line.matches("(?i)(include|use)\\b.*")) {
            include(line, place);
        } else {
            throw place.error("expected 'name = value' or 'queue', not " + Words.quote(line));
        }
    }

    private boolean holds(String test, Place place) {
        // A macro that is still there is not defined, and so is empty.
        return IfBlocks.value(
                        MACRO.matcher(expanded(test, place)).replaceAll("").strip(),
                        name -> get(name.toLowerCase(Locale.ROOT)).isPresent())
                .orElseGet(() -> {
                    warnings.add(place + ": only HTCondor can decide this condition; it is taken to hold");
                    return true;
                });
    }

    private void include(String line, Place place) {
        if (++includes > MAX_INCLUDES) {
            throw place.error("there are more includes than the limit of " + MAX_INCLUDES);
        }
        Matcher include = INCLUDE.matcher(line);
        Optional<SourceFile> included =
                include.matches() ? NamedFiles.read(expanded(include.group(2), place), place) : Optional.empty();
        if (included.isPresent()) {
            statements(included.get());
        } else if (!include.matches() || include.group(1) == null) {
            warnings.add(place + ": what this line takes in is not a file here, so its settings are missing");
        }
    }

    private void queue(int count, String items, Place place) {
        OptionalLong counted = items.isEmpty() ? OptionalLong.of(1) : QueueItems.count(items, place);
        if (counted.isEmpty()) {
            warnings.add(place + ": the items of this queue statement cannot be counted here, and are taken as one");
        }
        long times = count * Math.max(1, counted.orElse(1));
        place.check(() -> ArraysAndDependencies.requireRoom(jobs + times));
        Resources each = Resources.ofCores(number("request_cpus", text -> Words.integer(text, 1, Integer.MAX_VALUE))
                        .orElse(1))
                .plus(MEMORY.of(number("request_memory", Sizes::parseMebibytes).orElse(0L)))
                .plus(GPUS.of(number("request_gpus", text -> Words.integer(text, 0, Integer.MAX_VALUE))
                        .orElse(0)));
        Selection constraint = Selection.allOf(Stream.concat(
                get("requirements")
                        .map(directive -> directive.as(text -> new Requirements(
                                        text, cluster, warning -> warnings.add(directive.warning(warning)))
                                .selection()))
                        .stream(),
                number("gpus_minimum_memory", Sizes::parseMebibytes)
                        .map(size -> new Selection.Comparison("gpu-memory", Selection.Operator.AT_LEAST, size + "MB"))
                        .stream()));
        if (isParallel()) {
            place.check(() -> ArraysAndDependencies.requireChunks(chunks.size() + 1));
            int slots = get("machine_count")
                    .orElseThrow(() -> place.error("a parallel job needs a machine_count"))
                    .count(1);
            chunks.add(Chunk.of((int) Math.min(Integer.MAX_VALUE - 1, slots * times), Chunk.Unit.TASK, each)
                    .requiring(constraint));
            return;
        }
        get("machine_count")
                .ifPresent(directive -> warnings.add(directive.warning("counts only with universe = parallel")));
        Chunk chunk = Chunk.of(1, Chunk.Unit.NODE, each).requiring(constraint);
        if (chunks.isEmpty()) {
            chunks.add(chunk);
        } else if (!chunks.get(0).equals(chunk)) {
            warnings.add(place + ": all the file's jobs are taken to ask for what the first does");
        }
        jobs += (int) times;
    }

    /** We give whole machines for +RequiresWholeMachine, but today's HTCondor ignores it and hands out slots. */
    private void warnOfSlots(Chunk chunk) {
        Optional<Integer> cores = cluster.nodes().stream(
                        Selector.lenient(cluster).select(chunk.constraint()))
                .collect(Collectors.groupingBy(node -> node.hardware().cores(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(size -> size > chunk.each().cores());
        cores.ifPresent(size -> warnings.add(get("+requireswholemachine")
                .orElseThrow()
                .warning("is taken as whole nodes for " + Words.count(chunk.cores(), "rank")
                        + ", but HTCondor would count " + Words.count(chunk.count(), "slot")
                        + " on any machines; write machine_count = " + (chunk.cores() + size - 1) / size
                        + " and request_cpus = " + size)));
    }

    private boolean isParallel() {
        return get("universe")
                .filter(directive -> directive.value().matches("(?i)parallel|mpi"))
                .isPresent();
    }

    private boolean isTrue(String name) {
        return get(name)
                .filter(directive -> directive.value().matches("(?i)t(rue)?|yes|1"))
                .isPresent();
    }

    /** HTCondor also takes an expression for an amount, which is evaluated only if it is whole numbers alone. */
    private <T> Optional<T> number(String name, Function<String, T> parser) {
        return get(name).flatMap(directive -> {
            if (!directive.value().matches("(?s).+[-+*/?(].*|[($].*|(?i)(my\\.|target\\.|total|request).*")) {
                return Optional.of(directive.as(parser));
            }
            OptionalLong constant = ClassAdParser.constant(directive.value());
            if (constant.isPresent()) {
                return Optional.of(directive.as(text -> parser.apply(Long.toString(constant.getAsLong()))));
            }
            warnings.add(directive.warning("is an expression, which is not evaluated, and is ignored"));
            return Optional.empty();
        });
    }

    private String expanded(String value, Place place) {
        StringBuilder text = new StringBuilder();
        Matcher macro = MACRO.matcher(value);
        while (value.length() <= MAX_EXPANDED && text.length() <= MAX_EXPANDED && macro.find()) {
            macro.appendReplacement(
                    text,
                    Matcher.quoteReplacement(get(macro.group(1).toLowerCase(Locale.ROOT))
                            .map(Directive::value)
                            .orElse(Objects.requireNonNullElse(macro.group(2), macro.group()))));
        }
        if (macro.appendTail(text).length() > MAX_EXPANDED) {
            throw place.error("this value is longer than the limit of " + Words.number(MAX_EXPANDED) + " characters");
        }
        return text.toString().strip();
    }

    private Optional<Directive> get(String key) {
        return Optional.ofNullable(settings.get(key))
                .filter(directive -> !directive.value().isEmpty());
    }
}
