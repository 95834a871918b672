package org.placewright.model.cluster;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A queue, which Slurm calls a partition. Queues may overlap, and jobs of a higher priority go first. */
public record Queue(
        String name,
        Members members,
        String description,
        Set<Flag> flags,
        int priority,
        Limits limits,
        Scheduling scheduling,
        PassthroughSettings kept)
        implements NodeGroup {
    public static final int NORMAL_PRIORITY = 1;
    public static final int MAX_PRIORITY = 65_533;

    /** The queue of a cluster that defines none. */
    public static final Queue IMPLICIT = of("default", Members.ALL).with(Flag.DEFAULT, true);

    public enum Flag {
        /** Takes the jobs that name no queue. */
        DEFAULT,
        /** Its nodes are few and in demand. */
        SCARCE,
        /** Accepts new jobs. */
        ENABLED,
        /** Starts the jobs that it holds. */
        STARTED
    }

    public Queue {
        Names.checked("queue", name);
        if (priority < 0 || priority > MAX_PRIORITY) {
            throw new Refusal("a priority is from 0 to " + Words.number(MAX_PRIORITY) + ", not " + priority);
        }
        flags = Set.copyOf(flags);
    }

    public static Queue of(String name, Members members) {
        return new Queue(
                name,
                members,
                "",
                Set.of(Flag.ENABLED, Flag.STARTED),
                NORMAL_PRIORITY,
                Limits.NONE,
                Scheduling.UNSET,
                PassthroughSettings.NOTHING);
    }

    @Override
    public String kind() {
        return "queue";
    }

    @Override
    public Selection selection() {
        return new Selection.Named(Selection.Space.QUEUE, name);
    }

    /** The queues that a routing queue of PBS or Torque hands its jobs on to; none for any other. */
    public List<String> destinations() {
        return Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                .flatMap(dialect -> Words.list(kept.of(dialect).getOrDefault("route_destinations", "")).stream())
                .toList();
    }

    public boolean is(Flag flag) {
        return flags.contains(flag);
    }

    public Queue with(Flag flag, boolean on) {
        Set<Flag> changed = Stream.of(Flag.values())
                .filter(other -> other == flag ? on : is(other))
                .collect(Collectors.toSet());
        return new Queue(name, members, description, changed, priority, limits, scheduling, kept);
    }

    public Queue withName(String value) {
        return new Queue(value, members, description, flags, priority, limits, scheduling, kept);
    }

    public Queue withMembers(Members value) {
        return new Queue(name, value, description, flags, priority, limits, scheduling, kept);
    }

    public Queue withDescription(String value) {
        return new Queue(name, members, value, flags, priority, limits, scheduling, kept);
    }

    public Queue withPriority(int value) {
        return new Queue(name, members, description, flags, value, limits, scheduling, kept);
    }

    public Queue withLimits(Limits value) {
        return new Queue(name, members, description, flags, priority, value, scheduling, kept);
    }

    public Queue withScheduling(Scheduling value) {
        return new Queue(name, members, description, flags, priority, limits, value, kept);
    }

    public Queue withKept(PassthroughSettings value) {
        return new Queue(name, members, description, flags, priority, limits, scheduling, value);
    }
}
