package org.placewright.model.job;

import java.util.OptionalLong;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Selection;

/**
 * What a job asks for. An empty queue is the default one, and without a time limit the queue's applies. The job runs on
 * the engine's clock for {@code runSeconds}, or until its limit if that is empty.
 */
public record Request(
        String name,
        String user,
        String queue,
        Chunk chunk,
        boolean wholeNodes,
        Selection constraint,
        OptionalLong limitSeconds,
        OptionalLong runSeconds) {
    public Request {
        if (limitSeconds.orElse(1) < 1 || runSeconds.orElse(1) < 1) {
            throw new Refusal("a job's time must be at least one second");
        }
    }

    public static Request of(Chunk chunk) {
        return new Request("", "", "", chunk, false, new Selection.All(), OptionalLong.empty(), OptionalLong.empty());
    }

    public Request inQueue(String value) {
        return new Request(name, user, value, chunk, wholeNodes, constraint, limitSeconds, runSeconds);
    }

    public Request onWholeNodes() {
        return new Request(name, user, queue, chunk, true, constraint, limitSeconds, runSeconds);
    }

    public Request requiring(Selection value) {
        return new Request(name, user, queue, chunk, wholeNodes, value, limitSeconds, runSeconds);
    }

    public Request timed(long limit, long run) {
        return new Request(
                name, user, queue, chunk, wholeNodes, constraint, OptionalLong.of(limit), OptionalLong.of(run));
    }

    /** The size and constraint in a few words. */
    public String summary() {
        return chunk
                + (wholeNodes ? ", exclusive" : "")
                + (constraint instanceof Selection.All ? "" : ", " + constraint);
    }
}
