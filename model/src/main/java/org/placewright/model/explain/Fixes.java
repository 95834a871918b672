package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Association;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Changes to a request that give it a better verdict. Each is tried on the engine, and none is offered that does not help. */
record Fixes(Trials trials, Submission submission, Explanation.Verdict verdict) {
    private static final int MOST_QUEUES = 3;
    private static final Pattern SUGGESTION = Pattern.compile("did you mean '(.*)'\\?");

    record Fix(String change, Request request) {}

    List<String> all() {
        if (verdict == Explanation.Verdict.NOW) {
            return List.of();
        }
        List<String> spellings = verified(spellings()).toList();
        return Stream.of(
                        spellings.stream(),
                        verified(CondorFixes.of(this, trials.context().condor())),
                        otherQueues(),
                        verified(trials.context().pbs().stream().flatMap(site -> QsubFixes.of(this, site))),
                        verified(droppedConditions()),
                        verified(droppedOptions()),
                        verified(otherQos()).limit(MOST_QUEUES),
                        verified(shorterTime()),
                        verified(smallerSize()))
                .flatMap(fixes -> fixes)
                .toList();
    }

    private Stream<String> verified(Stream<Fix> candidates) {
        return candidates.flatMap(fix -> {
            Explanation.Verdict then = trials.verdict(fix.request());
            return then.compareTo(verdict) >= 0
                    ? Stream.empty()
                    : Stream.of(fix.change() + (fix.change().endsWith("?") ? " Then" : ", and") + " it starts "
                            + Words.of(then));
        });
    }

    private Request request() {
        return submission.request();
    }

    private Cluster cluster() {
        return trials.cluster();
    }

    /** All unknown names are corrected together, since one wrong name is enough to keep the job from running. */
    private Stream<Fix> spellings() {
        List<String> meant = new ArrayList<>();
        List<String> queues =
                cluster().effectiveQueues().stream().map(Queue::name).toList();
        Request corrected = request()
                .inQueues(request().queues().stream()
                        .map(name -> queues.contains(name) ? name : corrected(name, Names.hint(name, queues), meant))
                        .toList())
                .mapConstraints(constraint -> constraint.mapTerms(term -> {
                    try {
                        NodeFilter.select(cluster(), term);
                        return term;
                    } catch (UnsatisfiableRequest unknown) {
                        if (term instanceof Selection.Comparison comparison) {
                            return new Selection.Comparison(
                                    corrected(comparison.property(), unknown.reason(), meant),
                                    comparison.operator(),
                                    comparison.value());
                        }
                        return term instanceof Selection.Named named
                                ? new Selection.Named(named.space(), corrected(named.name(), unknown.reason(), meant))
                                : term;
                    }
                }));
        corrected = withGresTypes(corrected, meant);
        return meant.isEmpty()
                ? Stream.empty()
                : Stream.of(new Fix(
                        "did you mean " + meant.stream().distinct().collect(Collectors.joining(" and ")) + "?",
                        corrected));
    }

    private static String corrected(String name, String hint, List<String> meant) {
        Matcher suggestion = SUGGESTION.matcher(hint);
        if (!suggestion.find()) {
            return name;
        }
        meant.add(suggestion.group(1));
        return suggestion.group(1);
    }

    /** The most modest hardware first. A scarce queue is offered only if no other helps. */
    private Stream<String> otherQueues() {
        Map<Boolean, List<Fix>> byScarcity = cluster().queues().stream()
                .filter(queue -> !request().queues().equals(List.of(queue.name())))
                .sorted(Comparator.comparingDouble(this::hardwarePerNode))
                .collect(Collectors.partitioningBy(
                        queue -> queue.is(Settings.SCARCE),
                        Collectors.mapping(
                                queue -> new Fix(
                                        "use queue " + queue.name() + option(queue),
                                        request().inQueue(queue.name())),
                                Collectors.toList())));
        List<String> ordinary = verified(byScarcity.getOrDefault(false, List.of()).stream())
                .limit(MOST_QUEUES)
                .toList();
        return ordinary.isEmpty()
                ? verified(byScarcity.getOrDefault(true, List.of()).stream()).limit(MOST_QUEUES)
                : ordinary.stream();
    }

    private double hardwarePerNode(Queue queue) {
        return cluster().nodes().stream(cluster().members(queue))
                .mapToDouble(node -> node.hardware().cores()
                        + 100.0
                                * ResourceKind.devices().stream()
                                        .mapToLong(node.hardware()::amount)
                                        .sum())
                .average()
                .orElse(0);
    }

    private String option(Queue queue) {
        return switch (submission.syntax()) {
            case SLURM -> " (-p " + queue.name() + ")";
            case PBS -> " (-q " + queue.name() + ")";
            case FORM, HTCONDOR -> "";
        };
    }

    private Stream<Fix> droppedConditions() {
        return Stream.concat(
                        Stream.of(request().constraint()),
                        request().chunks().stream().map(Chunk::constraint))
                .flatMap(constraint -> constraint.conjuncts().stream())
                .distinct()
                .map(condition -> new Fix(
                        "drop " + NodeFilter.plain(condition),
                        request()
                                .mapConstraints(constraint -> Selection.allOf(
                                        constraint.conjuncts().stream().filter(other -> !other.equals(condition))))));
    }

    private Stream<Fix> droppedOptions() {
        Stream<Fix> sharing = Stream.of(
                        new Fix("share its nodes with other jobs", request().with(Request.Flag.WHOLE_NODES, false)))
                .filter(fix -> request().is(Request.Flag.WHOLE_NODES));
        return Stream.concat(
                sharing,
                request().options().stream()
                        .filter(option -> option.isInSummary()
                                && !(option instanceof JobOption.Dependencies || option instanceof JobOption.Delay))
                        .map(option -> new Fix(
                                "drop '" + option + "'",
                                option instanceof JobOption.AllOnOneOf among
                                        ? request()
                                                .without(JobOption.AllOnOneOf.class)
                                                .requiring(Selection.allOf(Stream.of(
                                                        request().constraint(), Selection.anyOf(among.alternatives()))))
                                        : request().without(option.getClass()))));
    }

    /** In whole minutes, up to the time that it asks for or gets. */
    private Stream<Fix> shorterTime() {
        long asked = request().limitSeconds().orElse(366 * 86_400L);
        LongFunction<Request> timed = minutes -> request().timed(OptionalLong.of(60 * minutes), OptionalLong.empty());
        return largest((asked - 1) / 60, timed).stream()
                .mapToObj(
                        minutes -> new Fix("ask for at most " + Durations.format(60 * minutes), timed.apply(minutes)));
    }

    private Stream<Fix> smallerSize() {
        if (request().chunks().size() > 1) {
            return Stream.empty();
        }
        Chunk chunk = request().chunks().get(0);
        LongFunction<Request> sized = count -> request().resized((int) count);
        return largest(chunk.count() - 1L, sized).stream()
                .mapToObj(count ->
                        new Fix("ask for at most " + Words.count(count, Words.of(chunk.unit())), sized.apply(count)));
    }

    /** By bisection: the largest amount that starts now or, for a job that never runs and has none such, the largest that could run. */
    OptionalLong largest(long most, LongFunction<Request> amount) {
        OptionalLong now = largest(most, amount, request -> trials.verdict(request) == Explanation.Verdict.NOW);
        return now.isPresent() || verdict != Explanation.Verdict.NEVER
                ? now
                : largest(most, amount, trials::isPossible);
    }

    private static OptionalLong largest(long most, LongFunction<Request> amount, Predicate<Request> good) {
        if (most < 1 || !good.test(amount.apply(1))) {
            return OptionalLong.empty();
        }
        long low = 1;
        long high = most;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            if (good.test(amount.apply(middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return OptionalLong.of(low);
    }

    private Stream<Fix> otherQos() {
        Stream<Fix> usual = request().qos().stream()
                .map(name -> new Fix("drop --qos=" + name, request().without(JobOption.Qos.class)));
        return Stream.concat(
                usual,
                cluster().rules().associations().stream()
                        .filter(one -> one.id().user().equals(request().user())
                                && one.id().isUser())
                        .flatMap(one -> cluster().rules().effective(one).values().list(Association.QOS).stream())
                        .distinct()
                        .filter(name -> !request().qos().equals(Optional.of(name)))
                        .map(name -> new Fix(
                                "use QOS " + name + " (--qos=" + name + ")",
                                request().with(new JobOption.Qos(name)))));
    }

    private Request withGresTypes(Request request, List<String> meant) {
        return request.option(JobOption.Sbatch.class)
                .map(JobOption.Sbatch::size)
                .map(size -> size.withGres(size.gres().stream()
                        .map(gres -> withKnownType(gres, meant))
                        .toList()))
                .map(size -> request.with(new JobOption.Sbatch(size)))
                .orElse(request);
    }

    private SlurmSize.Gres withKnownType(SlurmSize.Gres gres, List<String> meant) {
        List<String> types = cluster().nodes().typesOf(ResourceKind.ofGres(gres.name()));
        return gres.type().isEmpty() || types.contains(gres.type())
                ? gres
                : gres.ofType(corrected(gres.type(), Names.hint(gres.type(), types), meant));
    }
}
