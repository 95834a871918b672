package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.Expression;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** An HTCondor submit file. In the parallel universe each queued job adds slots to one job; in the others they make an array. */
final class SubmitFile {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?im)^[ \\t]*(?:universe|executable|machine_count|request_(?:cpus|memory)|requirements|(?:container|docker)_image)(?:[ \\t]+=|=(?=(?s:.*)^[ \\t]*queue\\b))");
    private static final Pattern SETTING =
            Pattern.compile("(?s)(\\+|(?i:my)\\.)?([A-Za-z_][\\w.]*+)\\s*+(@?)=\\s*+(.*)");
    private static final Pattern QUEUE = Pattern.compile("(?is)queue(?:\\s++(.*))?");
    private static final Pattern INCLUDE = Pattern.compile("(?i)include(\\s+ifexist)?\\s*:\\s*(.*)");
    private static final Pattern MESSAGE = Pattern.compile("(?is)(error|warning)\\s*+:(.*)");
    private static final Pattern VERSION_TEST =
            Pattern.compile("(?i)(!?)\\s*+version\\s*+([<>=!]=|[<>])\\s*+(\\d{1,9}(?:\\.\\d{1,9}){0,2})");
    private static final List<String> OFTEN_MISSPELT = List.of(
            "universe",
            "machine_count",
            "request_cpus",
            "request_memory",
            "request_gpus",
            "request_disk",
            "require_gpus",
            "requirements",
            "gpus_minimum_memory",
            "gpus_minimum_capability",
            "gpus_maximum_capability",
            "allowed_job_duration",
            "batch_name",
            "executable");
    private static final int MAX_INCLUDES = 100;
    private static final int MAX_WARNINGS = 100;

    private final SourceFile file;
    private final String user;
    private final SubmitMacros macros = new SubmitMacros();
    private final SubmitRequests requests;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final IfBlocks conditions = new IfBlocks();
    private final List<Request> jobs = new ArrayList<>();
    private final Map<Request, Request> shared = new HashMap<>();
    private String name = "";
    private boolean hasQueue;
    private int includes;

    SubmitFile(SourceFile file, Cluster cluster, String user) {
        this.file = file;
        this.user = user;
        requests = new SubmitRequests(cluster, macros, user, this::warn);
    }

    static boolean isOne(SourceFile file) {
        return !file.text().startsWith("#!") && file.shows(SIGNATURE);
    }

    static boolean isTrue(String value) {
        return value.matches("(?i)t(rue)?|yes|1");
    }

    Submission read() {
        statements(file);
        if (jobs.isEmpty()) {
            throw file.place(file.lines().size())
                    .error(hasQueue ? "the submit file queues no job" : "the submit file has no queue statement");
        }
        if (requests.isParallel()) {
            return new Submission(
                    asOneJob().named(name, user),
                    Submission.Syntax.HTCONDOR,
                    List.of(),
                    Packing.ANY,
                    List.copyOf(warnings));
        }
        Optional<JobOption.Refused> refusal = requests.refusalOf(jobs.size());
        Request first = jobs.get(0);
        SortedMap<Integer, Request> others = new TreeMap<>();
        IntStream.range(0, jobs.size())
                .filter(at -> refusal.isEmpty() && !jobs.get(at).equals(first))
                .forEach(at -> others.put(at, jobs.get(at).named(name, user)));
        return new Submission(
                refusal.map(first::with).orElse(first).named(name, user),
                Submission.Syntax.HTCONDOR,
                jobs.size() > 1 ? IntStream.range(0, jobs.size()).boxed().toList() : List.of(),
                macros.get("max_materialize")
                        .filter(SubmitMacros::isKnown)
                        .map(most -> most.count(1))
                        .orElse(Packing.ANY),
                List.copyOf(warnings),
                others);
    }

    /** Those that ask for the same make one chunk. */
    private Request asOneJob() {
        Map<Request, Long> counts =
                jobs.stream().collect(Collectors.groupingBy(job -> job, LinkedHashMap::new, Collectors.counting()));
        Request whole = jobs.get(0)
                .withChunks(counts.entrySet().stream()
                        .map(same -> same.getKey().chunks().get(0).resized((int) Math.min(
                                Integer.MAX_VALUE - 1,
                                same.getKey().chunks().get(0).count() * same.getValue())))
                        .toList());
        List<Ad> ads = counts.keySet().stream()
                .flatMap(job -> job.option(JobOption.Ads.class).stream())
                .flatMap(own -> own.ads().stream())
                .toList();
        return ads.isEmpty() ? whole : whole.with(new JobOption.Ads(ads));
    }

    private void statements(SourceFile source) {
        for (ListIterator<String> lines = source.lines().listIterator(); lines.hasNext(); ) {
            Place place = source.place(lines.nextIndex() + 1);
            String line = joined(lines);
            if (!line.isEmpty()
                    && !line.startsWith("#")
                    && !line.startsWith("```")
                    && !conditions.read(line, place, test -> holds(test, place))
                    && conditions.isActive()) {
                statement(line, lines, place);
            }
        }
    }

    /** A comment may stand among continued lines. */
    private static String joined(Iterator<String> lines) {
        StringBuilder line = new StringBuilder(lines.next().strip());
        while (!line.isEmpty() && line.charAt(0) != '#' && line.charAt(line.length() - 1) == '\\' && lines.hasNext()) {
            String more = lines.next().strip();
            if (!more.startsWith("#")) {
                line.deleteCharAt(line.length() - 1).append(more);
            }
        }
        return line.toString().strip();
    }

    private void statement(String line, Iterator<String> following, Place place) {
        Matcher setting = SETTING.matcher(line);
        Matcher queue = QUEUE.matcher(line);
        Matcher message = MESSAGE.matcher(line);
        if (setting.matches()) {
            Directive directive = new Directive(
                    (setting.group(1) == null ? "" : "+") + setting.group(2),
                    setting.group(3).isEmpty() ? setting.group(4) : block("@" + setting.group(4), following, place),
                    place);
            macros.set(directive);
            String key = SubmitMacros.key(directive.name());
            if (!key.startsWith("+")
                    && !OFTEN_MISSPELT.contains(key)
                    && !Names.hint(key, OFTEN_MISSPELT).isEmpty()) {
                warn(directive.warning("is not a command of HTCondor's" + Names.hint(key, OFTEN_MISSPELT)));
            }
        } else if (queue.matches()) {
            queue(Objects.requireNonNullElse(queue.group(1), ""), following, place);
        } else if (message.matches()) {
            String words = Words.quote(macros.expanded(message.group(2), place).replace(SubmitMacros.UNKNOWN, ""));
            if (message.group(1).equalsIgnoreCase("error")) {
                throw place.error("the submit file stops with the error " + words);
            }
            warn(place + ": the submit file warns " + words);
        } else if (line.matches("(?i)(include|use)\\b.*")) {
            include(line, place);
        } else {
            throw place.error("expected 'name = value' or 'queue', not " + Words.quote(line));
        }
    }

    private static String block(String end, Iterator<String> following, Place place) {
        StringJoiner value = new StringJoiner("\n");
        while (following.hasNext()) {
            String line = following.next().strip();
            if (line.equals(end)) {
                return value.toString();
            }
            value.add(line);
        }
        throw place.error("no line " + Words.quote(end) + " ends this value");
    }

    private boolean holds(String written, Place place) {
        String test = macros.expanded(written, place);
        return IfBlocks.value(test, macros::isDefined)
                .filter(any -> !test.contains(SubmitMacros.UNKNOWN))
                .or(() -> ofVersion(test))
                .orElseGet(() -> {
                    warn(place + ": only HTCondor can decide this condition; it is taken to hold");
                    return true;
                });
    }

    /** Only as many parts of the pool's version count as the test has. */
    private Optional<Boolean> ofVersion(String test) {
        Matcher found = VERSION_TEST.matcher(test);
        return requests.config().version().filter(any -> found.matches()).map(version -> {
            String own = Stream.of(version.split("\\.", -1))
                    .limit(found.group(3).split("\\.", -1).length)
                    .collect(Collectors.joining("."));
            return Expression.parse(NaturalOrder.compare(own, found.group(3)) + found.group(2) + "0")
                            .constant()
                            .isTrue()
                    == found.group(1).isEmpty();
        });
    }

    private void include(String line, Place place) {
        if (++includes > MAX_INCLUDES) {
            throw place.error("there are more includes than the limit of " + MAX_INCLUDES);
        }
        Matcher include = INCLUDE.matcher(line);
        Optional<SourceFile> included =
                include.matches() ? NamedFiles.read(macros.expanded(include.group(2), place), place) : Optional.empty();
        if (included.isPresent()) {
            statements(included.get());
        } else if (!include.matches() || include.group(1) == null) {
            warn(place + ": what this line takes in is not a file here, so its settings are missing");
        }
    }

    private void queue(String arguments, Iterator<String> following, Place place) {
        hasQueue = true;
        String expanded = macros.expanded(arguments, place);
        QueueStatement statement = QueueStatement.of(
                expanded.startsWith(SubmitMacros.UNKNOWN) ? "from " + expanded : expanded, following, place);
        if (statement.items().isEmpty()) {
            warn(place + ": the items of this queue statement cannot be counted here, and are taken as one");
        }
        SortedMap<Integer, String> items =
                statement.items().orElseGet(() -> new TreeMap<>(Map.of(0, SubmitMacros.UNKNOWN)));
        place.check(() -> ArraysAndDependencies.requireRoom(jobs.size() + (long) statement.count() * items.size()));
        Map<Map<String, String>, Request> made = new HashMap<>();
        items.forEach((row, item) -> {
            Map<String, String> ofItem = statement.valuesOf(item);
            for (int step = 0; step < statement.count(); step++) {
                Map<String, String> variables = new HashMap<>(Map.of(
                        "item",
                        "",
                        "process",
                        "" + jobs.size(),
                        "procid",
                        "" + jobs.size(),
                        "step",
                        "" + step,
                        "row",
                        row.toString(),
                        "itemindex",
                        row.toString()));
                variables.putAll(ofItem);
                macros.setVariables(variables);
                Request request = made.get(macros.variablesThatMatter());
                if (request == null) {
                    request = shared.computeIfAbsent(requests.next(place), same -> same);
                    made.put(macros.variablesThatMatter(), request);
                }
                name = jobs.isEmpty() ? jobName() : name;
                jobs.add(request);
            }
        });
        macros.setVariables(Map.of());
    }

    private String jobName() {
        return macros.get("batch_name", "+jobbatchname", "executable")
                .map(given -> given.value().replace("\"", "").replace(SubmitMacros.UNKNOWN, ""))
                .orElse("");
    }

    private void warn(String warning) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(warning);
        }
    }
}
