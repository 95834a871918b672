package org.placewright.model.job;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.classad.Ad;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** A further condition of a request. A request has at most one of each kind. */
public sealed interface JobOption {
    /** One of the alternatives holds for all its nodes. */
    record AllOnOneOf(List<Selection> alternatives) implements JobOption {
        @Override
        public String toString() {
            return "all on one of "
                    + alternatives.stream().map(Selection::toString).collect(Collectors.joining(", "));
        }
    }

    record RequiredNodes(List<String> nodes) implements JobOption {
        @Override
        public String toString() {
            return "including " + HostList.brief(nodes);
        }
    }

    /** Within one placement set of this key, or one value of this attribute, by PBS's rules. */
    record InGroup(String key) implements JobOption {
        @Override
        public String toString() {
            return "grouped by " + key;
        }
    }

    /** Within one of HTCondor's scheduling groups. */
    record InSchedulingGroup(boolean orAnywhere) implements JobOption {
        @Override
        public String toString() {
            return (orAnywhere ? "if possible " : "") + "in one scheduling group";
        }
    }

    /** On at most so many leaf switches, for which it waits a while. Without a time, as long as the site allows. */
    record MaxSwitches(int count, OptionalLong seconds) implements JobOption {
        @Override
        public String toString() {
            return "on " + Words.count(count, "switch");
        }
    }

    /** In runs of so many nodes, each within one block. */
    record Segments(int nodes) implements JobOption {
        @Override
        public String toString() {
            return "in segments of " + Words.count(nodes, "node");
        }
    }

    /** A setting of the processors, such as "turbo off". It holds on the job's nodes for as long as the job runs. */
    record Cpu(String setting) implements JobOption {
        /** A node whose attribute of this name is false does not let jobs change its processors. */
        public static final String ATTRIBUTE = "cpuControl";

        @Override
        public String toString() {
            return setting;
        }
    }

    record Dependencies(List<Dependency> dependencies, boolean anyOne) implements JobOption {
        @Override
        public String toString() {
            return dependencies.stream()
                    .map(Dependency::toString)
                    .collect(Collectors.joining(anyOne ? " or " : " and "));
        }
    }

    /** Not before so long after its submission. */
    record Delay(long seconds) implements JobOption {
        @Override
        public String toString() {
            return "not for " + Durations.format(seconds);
        }
    }

    record InReservation(String name) implements JobOption {
        @Override
        public String toString() {
            return "in reservation " + name;
        }
    }

    /** The account, project or accounting group that it is charged to. */
    record Account(String name) implements JobOption {}

    record Qos(String name) implements JobOption {}

    /** How many it needs of each licence. */
    record Licenses(SortedMap<String, Integer> counts) implements JobOption {
        @Override
        public String toString() {
            return counts.entrySet().stream()
                    .map(one -> Words.count(one.getValue(), one.getKey() + " licence"))
                    .collect(Collectors.joining(", "));
        }
    }

    /** The real scheduler keeps it waiting by a rule that our engine does not have, so our engine never starts it. */
    record HeldBack() implements JobOption {}

    /**
     * Dependencies on the scheduler's own ids, which become {@link Dependencies} when the job is resolved. An id may name a
     * whole array.
     */
    record ListedDependencies(List<ListedDependencies.Target> targets, boolean anyOne) implements JobOption {
        public record Target(Dependency.Kind kind, String externalId) {}
    }

    /** Its size as Slurm sees it. */
    record Sbatch(SlurmSize size) implements JobOption {}

    /**
     * What it was given with qsub, for a server of PBS or Torque to make its own sense of. A text that is not given is empty.
     *
     * @param resources those of {@code -l} as they are written, but for walltime, which is the request's limit
     */
    record Qsub(Map<String, String> resources, String project, String group, int priority) implements JobOption {
        public Qsub {
            resources = Collections.unmodifiableMap(new TreeMap<>(resources));
        }

        public Qsub with(Map<String, String> value) {
            return new Qsub(value, project, group, priority);
        }
    }

    /** A routing queue has handed it on to the queue that it names. */
    record Routed() implements JobOption {}

    /** Its ad as HTCondor matches it, one for each chunk. */
    record Ads(List<Ad> ads) implements JobOption {}

    /** Nodes that it gets if it can start on them. */
    record Prefer(Selection nodes) implements JobOption {
        @Override
        public String toString() {
            return "if possible " + nodes;
        }
    }

    /** The parts of a heterogeneous job, which start together on nodes of their own. The request has the chunks of them all. */
    record Components(List<Request> parts) implements JobOption {}

    /** So much is taken off its priority. */
    record Nice(long amount) implements JobOption {
        @Override
        public String toString() {
            return "nice " + amount;
        }
    }

    /** It accepts a shorter time limit, down to this one, if it can then start sooner. */
    record LeastTime(long seconds) implements JobOption {
        @Override
        public String toString() {
            return "for at least " + Durations.format(seconds);
        }
    }

    /** It must end within so long of its submission. */
    record Deadline(long seconds) implements JobOption {
        @Override
        public String toString() {
            return "done within " + Durations.format(seconds);
        }
    }

    /** The array that it was submitted in. */
    record ArraySize(int tasks, int lastIndex) implements JobOption {}

    /** Its scheduler would not have taken it, for a cause that held when it was submitted. */
    record Refused(String cause) implements JobOption {}

    /** Whether it has a say in which nodes the job can have. */
    default boolean concernsNodes() {
        return this instanceof Sbatch
                || this instanceof Ads
                || this instanceof Components
                || (isInSummary()
                        && !(this instanceof Dependencies
                                || this instanceof Delay
                                || this instanceof Licenses
                                || this instanceof Nice
                                || this instanceof LeastTime
                                || this instanceof Deadline));
    }

    /** Whether a summary of the request names it. */
    default boolean isInSummary() {
        return !(this instanceof Account
                || this instanceof Qos
                || this instanceof HeldBack
                || this instanceof Qsub
                || this instanceof Routed
                || this instanceof Ads
                || this instanceof Sbatch
                || this instanceof Components
                || this instanceof ArraySize
                || this instanceof Refused);
    }

    /**
     * The sbatch or qsub options that a listing gives for a job's resources. What they mean depends on the cluster, so they
     * stand in a request only until the job is resolved on one. Neither the engine nor a workspace ever gets them.
     */
    record Unparsed(Submission.Syntax syntax, List<String> words) implements JobOption {}
}
