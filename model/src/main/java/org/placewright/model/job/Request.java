package org.placewright.model.job;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;

/**
 * What a job asks for, whichever scheduler it was written for. With no queue it goes to the default one, and with several to
 * the one in which it can start first. Without a time limit the queue's applies. It runs on the engine's clock for
 * {@code runSeconds}, or until its limit if that is empty.
 *
 * @param constraint what all its nodes must meet, beside each chunk's own
 */
public record Request(
        String name,
        String user,
        List<String> queues,
        List<Chunk> chunks,
        Selection constraint,
        OptionalLong limitSeconds,
        OptionalLong runSeconds,
        Set<Request.Flag> flags,
        List<JobOption> options) {
    public enum Flag {
        WHOLE_NODES,
        /** It is submitted on hold. */
        HELD,
        /** It waits again, and does not fail, if it loses a node. */
        REQUEUE,
        /** It has no end of its own. */
        INTERACTIVE,
        /** It asks for no time limit at all, and not for its queue's. */
        UNLIMITED,
        /** A real scheduler has taken it, so its user, account and QOS were in order. */
        ACCEPTED
    }

    public Request {
        if (limitSeconds.orElse(1) < 1 || runSeconds.orElse(1) < 1) {
            throw new Refusal("a job's time must be at least one second");
        }
        if (chunks.isEmpty()) {
            throw new Refusal("a job needs at least one chunk");
        }
        queues = List.copyOf(queues);
        chunks = List.copyOf(chunks);
        flags = Set.copyOf(flags);
        options = List.copyOf(options);
    }

    public static Request of(Chunk... chunks) {
        return new Request(
                "",
                "",
                List.of(),
                List.of(chunks),
                new Selection.All(),
                OptionalLong.empty(),
                OptionalLong.empty(),
                Set.of(),
                List.of());
    }

    public boolean is(Flag flag) {
        return flags.contains(flag);
    }

    public <O extends JobOption> Optional<O> option(Class<O> kind) {
        for (JobOption option : options) {
            if (kind.isInstance(option)) {
                return Optional.of(kind.cast(option));
            }
        }
        return Optional.empty();
    }

    public Optional<String> account() {
        return option(JobOption.Account.class).map(JobOption.Account::name);
    }

    public Optional<String> qos() {
        return option(JobOption.Qos.class).map(JobOption.Qos::name);
    }

    /** A job that changes the processors' frequency or turbo mode would change it for the other jobs on its nodes too. */
    public boolean needsWholeNodes() {
        return is(Flag.WHOLE_NODES) || option(JobOption.Cpu.class).isPresent();
    }

    public Request named(String job, String owner) {
        return new Request(job, owner, queues, chunks, constraint, limitSeconds, runSeconds, flags, options);
    }

    public Request inQueues(List<String> value) {
        return new Request(name, user, value, chunks, constraint, limitSeconds, runSeconds, flags, options);
    }

    public Request inQueue(String value) {
        return inQueues(List.of(value));
    }

    public Request withChunks(List<Chunk> value) {
        return new Request(name, user, queues, value, constraint, limitSeconds, runSeconds, flags, options);
    }

    /** With the other's chunks, constraint, flags and options. */
    public Request withNeedsOf(Request other) {
        return new Request(
                name,
                user,
                queues,
                other.chunks,
                other.constraint,
                limitSeconds,
                runSeconds,
                other.flags,
                other.options);
    }

    public Request requiring(Selection value) {
        return new Request(name, user, queues, chunks, value, limitSeconds, runSeconds, flags, options);
    }

    public Request timed(OptionalLong limit, OptionalLong run) {
        return new Request(name, user, queues, chunks, constraint, limit, run, flags, options);
    }

    public Request timed(long limit, long run) {
        return timed(OptionalLong.of(limit), OptionalLong.of(run));
    }

    public Request with(Flag flag, boolean on) {
        Set<Flag> changed = Stream.of(Flag.values())
                .filter(other -> other == flag ? on : is(other))
                .collect(Collectors.toSet());
        return new Request(name, user, queues, chunks, constraint, limitSeconds, runSeconds, changed, options);
    }

    public Request onWholeNodes() {
        return with(Flag.WHOLE_NODES, true);
    }

    public Request withOptions(List<JobOption> value) {
        return new Request(name, user, queues, chunks, constraint, limitSeconds, runSeconds, flags, value);
    }

    /** Adds an option, in place of any other of its kind. */
    public Request with(JobOption option) {
        return withOptions(Stream.concat(without(option.getClass()).options.stream(), Stream.of(option))
                .toList());
    }

    public Request without(Class<? extends JobOption> kind) {
        return withOptions(
                options.stream().filter(option -> !kind.isInstance(option)).toList());
    }

    /** The job's constraint, each chunk's, and the alternatives. */
    public Stream<Selection> constraints() {
        return Stream.of(
                        Stream.of(constraint),
                        chunks.stream().map(Chunk::constraint),
                        option(JobOption.AllOnOneOf.class).stream().flatMap(among -> among.alternatives().stream()),
                        option(JobOption.Prefer.class).map(JobOption.Prefer::nodes).stream())
                .flatMap(all -> all);
    }

    public Request mapConstraints(UnaryOperator<Selection> change) {
        return requiring(change.apply(constraint))
                .withChunks(chunks.stream()
                        .map(chunk -> chunk.requiring(change.apply(chunk.constraint())))
                        .toList())
                .withOptions(options.stream()
                        .map(option -> mapConstraints(option, change))
                        .toList());
    }

    private static JobOption mapConstraints(JobOption option, UnaryOperator<Selection> change) {
        if (option instanceof JobOption.AllOnOneOf among) {
            return new JobOption.AllOnOneOf(
                    among.alternatives().stream().map(change).toList());
        }
        if (option instanceof JobOption.Components components) {
            return new JobOption.Components(components.parts().stream()
                    .map(part -> part.mapConstraints(change))
                    .toList());
        }
        return option instanceof JobOption.Prefer prefer ? new JobOption.Prefer(change.apply(prefer.nodes())) : option;
    }

    /** With fewer units in its one chunk. */
    public Request resized(int count) {
        Chunk chunk = chunks.get(0);
        Request smaller = withChunks(List.of(chunk.resized(count)));
        return option(JobOption.Sbatch.class)
                .map(own -> smaller.with(new JobOption.Sbatch(own.size().resized(chunk.unit(), chunk.count(), count))))
                .orElse(smaller);
    }

    /** As sbatch gave it, or else as its first chunk comes to. */
    public SlurmSize slurmSize() {
        return option(JobOption.Sbatch.class)
                .map(JobOption.Sbatch::size)
                .orElseGet(() -> SlurmSize.of(chunks.get(0), needsWholeNodes()));
    }

    /** Itself, unless it is a heterogeneous job. Its parts then have its user, its time and what it is charged to. */
    public List<Request> parts() {
        return option(JobOption.Components.class)
                .map(components ->
                        components.parts().stream().map(this::completed).toList())
                .orElseGet(() -> List.of(this));
    }

    private Request completed(Request part) {
        Stream<JobOption> shared = options.stream()
                .filter(option -> option instanceof JobOption.Account
                        || option instanceof JobOption.Qos
                        || option instanceof JobOption.Refused);
        return part.named(name, user)
                .timed(limitSeconds, runSeconds)
                .withOptions(Stream.concat(part.options.stream(), shared).toList());
    }

    /** The size and conditions in a few words. */
    public String summary() {
        return Stream.of(
                        Stream.of(chunks.stream().map(Chunk::toString).collect(Collectors.joining(" + "))),
                        Stream.of("exclusive").filter(word -> is(Flag.WHOLE_NODES)),
                        Stream.of(constraint.toString()).filter(text -> !(constraint instanceof Selection.All)),
                        options.stream().filter(JobOption::isInSummary).map(JobOption::toString),
                        Stream.of("interactive").filter(word -> is(Flag.INTERACTIVE)))
                .flatMap(words -> words)
                .collect(Collectors.joining(", "));
    }
}
