package org.placewright.model.scheduler.condor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Evaluation;
import org.placewright.model.classad.Expression;
import org.placewright.model.classad.Operator;

/** What a partitionable slot cuts off for a job: its requests as the pool rounds them, or as they are where the rounded ones would not match. */
final class DynamicSlot {
    /** HTCondor gives each dynamic slot this much more disk than is asked for, in KB. */
    private static final long EXTRA_DISK = 1024;

    private static final Map<String, CondorKnob> ROUNDING = Map.of(
            "RequestCpus", CondorKnob.MODIFY_REQUEST_EXPR_REQUESTCPUS,
            "RequestMemory", CondorKnob.MODIFY_REQUEST_EXPR_REQUESTMEMORY,
            "RequestDisk", CondorKnob.MODIFY_REQUEST_EXPR_REQUESTDISK);

    private final SlotAd parent;
    private final JobAd job;
    private final long[] size;
    private Optional<Expression> lacking = Optional.empty();

    DynamicSlot(SlotAd parent, JobAd asking, CondorConfig config, List<Expression> policy) {
        this.parent = parent;
        Map<String, Expression> roundedRequests = new HashMap<>();
        ROUNDING.forEach((request, knob) -> {
            if (config.expression(knob).map(new Evaluation(asking, parent)::of).orElse(AdValues.UNDEFINED)
                    instanceof AdValue.Whole whole) {
                roundedRequests.put(request, new Expression.Literal(whole));
            }
        });
        JobAd rounded = asking.with(roundedRequests);
        job = policy.stream().map(new Evaluation(parent, rounded)::of).allMatch(AdValue::mayHold) ? rounded : asking;
        size = new long[parent.shape().parts().size()];
        parent.shape().parts().stream().map(SlotShape.Part::resource).distinct().forEach(this::take);
    }

    /** Of each part. */
    long[] size() {
        return size;
    }

    /** The condition for a resource of which the parent has too little. */
    Optional<Expression> lacking() {
        return lacking;
    }

    private void take(String resource) {
        boolean isDisk = resource.equals(SlotShape.DISK);
        AdValue consumed = new Evaluation(parent, job).of("Consumption" + resource);
        double asked = consumed.number()
                .orElseGet(() -> new Evaluation(job, parent)
                        .of("Request" + resource)
                        .number()
                        .orElse(0));
        long missing = resource.equals(SlotShape.CPUS) || resource.equals(SlotShape.MEMORY)
                ? Math.max(1, (long) asked)
                : (long) Math.ceil(Math.max(0, asked));
        for (int at = 0; at < size.length; at++) {
            SlotShape.Part part = parent.shape().parts().get(at);
            if (part.is(resource) && missing > 0 && suits(part)) {
                size[at] = Math.min(parent.room(at), Math.min(parent.room(at), missing) + (isDisk ? EXTRA_DISK : 0));
                missing -= size[at];
            }
        }
        if (missing > 0) {
            lacking = Optional.of(new Expression.Chain(
                    Operator.AT_LEAST,
                    List.of(
                            new Expression.Name(Expression.Side.MY, resource),
                            new Expression.Name(Expression.Side.TARGET, "Request" + resource))));
        }
    }

    private boolean suits(SlotShape.Part part) {
        return !part.is(SlotShape.GPUS)
                || !job.ad().has("RequireGPUs")
                || new Evaluation(job, parent)
                        .of(new Expression.Call(
                                "countMatches",
                                List.of(
                                        new Expression.Name(Expression.Side.MY, "RequireGPUs"),
                                        new Expression.Literal(new AdValue.Items(List.of(SlotAd.gpu(part)))))))
                        .mayHold();
    }
}
