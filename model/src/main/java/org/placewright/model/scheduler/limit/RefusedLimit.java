package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;

/** A job that its scheduler would not have taken never runs. */
public record RefusedLimit() implements Limit {
    private enum Code implements Reason.Kind {
        REFUSED
    }

    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        return request.option(JobOption.Refused.class).map(refused -> Reason.of(Code.REFUSED, refused.cause()));
    }
}
