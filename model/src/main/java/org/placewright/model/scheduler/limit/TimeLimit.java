package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;

/** A queue's longest time. */
public record TimeLimit() implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        long longest = queue.get(Settings.MAX_TIME).orElse(Run.FOREVER);
        long asked = queue.timeLimit(request);
        return asked <= longest
                ? Optional.empty()
                : Optional.of(queue.refusal(
                        "allows at most " + Durations.format(longest) + ", not " + Durations.format(asked)));
    }
}
