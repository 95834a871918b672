package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;

/** A queue's longest time. If it is enforced at submission, a job may not ask for more even if it would accept less. */
public record TimeLimit(boolean isEnforced) implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        long longest = queue.get(Settings.MAX_TIME).orElse(Run.FOREVER);
        long asked = Math.max(
                queue.timeLimit(request), isEnforced ? request.limitSeconds().orElse(0) : 0);
        return asked <= longest
                ? Optional.empty()
                : Optional.of(queue.refusal("allows at most " + Durations.format(longest) + ", not "
                        + (asked >= Run.FOREVER ? "an unlimited time" : Durations.format(asked))));
    }
}
