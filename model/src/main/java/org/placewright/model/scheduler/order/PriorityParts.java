package org.placewright.model.scheduler.order;

import java.util.Map;
import java.util.stream.Stream;

/** What Slurm's multifactor priority of one job is made of, each part with its weight, as {@code sprio} lists them. */
public record PriorityParts(Map<PriorityParts.Factor, Double> points) {
    public enum Factor {
        FAIR_SHARE("Fair share"),
        AGE("Age"),
        QOS("QOS"),
        SIZE("Job size"),
        QUEUE("Queue"),
        ASSOCIATION("Association"),
        RESOURCES("Resources"),
        NICE("Nice");

        private final String title;

        Factor(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    public double of(Factor factor) {
        return points.getOrDefault(factor, 0.0);
    }

    public double sum() {
        return Stream.of(Factor.values()).mapToDouble(this::of).sum();
    }
}
