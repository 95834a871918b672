package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.text.Words;

/**
 * A limit of the server or of a queue on the jobs of each user, group or project, or on all together.
 *
 * @param attribute the one that sets it, without its resource
 * @param queue its queue's name, or an empty text for the server
 * @param resource empty for a limit on the number of jobs
 * @param most by the name of a user, group or project, or under {@link #ANY} for those that have no entry of their own
 */
public record EntityLimit(
        String attribute,
        String owner,
        String queue,
        Entity entity,
        Optional<ResourceDefinition> resource,
        Map<String, Double> most) {
    private static final String ANY = "PBS_GENERIC";
    private static final Pattern ENTRY =
            Pattern.compile("\\[\\s*([ougp])\\s*:\\s*\"?([^=\"\\]]+?)\"?\\s*=\\s*([^\\]\\s]+)\\s*]");

    public enum Entity {
        OVERALL,
        USER,
        GROUP,
        PROJECT;

        /** The job's, or an empty text if it is not known. */
        public String of(Request request) {
            Optional<JobOption.Qsub> qsub = request.option(JobOption.Qsub.class);
            return switch (this) {
                case OVERALL -> "PBS_ALL";
                case USER -> request.user();
                case GROUP -> qsub.map(JobOption.Qsub::group).orElse("");
                case PROJECT ->
                    qsub.map(JobOption.Qsub::project)
                            .filter(name -> !name.isEmpty())
                            .orElse("_pbs_project_default");
            };
        }
    }

    /** The most for one user, group or project. One that is not known has the general limit. */
    public double mostFor(String name) {
        return most.getOrDefault(name, most.getOrDefault(ANY, Double.POSITIVE_INFINITY));
    }

    /** How much a job counts towards it. */
    public double amountOf(ResourceList job) {
        return resource.map(definition -> job.amount(definition.name())).orElse(1.0);
    }

    public String key() {
        return attribute + resource.map(definition -> "." + definition.name()).orElse("");
    }

    /** As "at most 2 jobs of one user". */
    public String describe(String name) {
        return "at most " + text(mostFor(name))
                + (entity == Entity.OVERALL
                        ? ""
                        : (resource.isEmpty() ? " of " : " for ")
                                + (most.containsKey(name) ? Words.of(entity) + " " + name : "one " + Words.of(entity)));
    }

    public String text(double amount) {
        return resource.map(definition -> definition.name() + "=" + definition.text(amount))
                .orElseGet(() -> Words.count((long) amount, "job"));
    }

    /** Reads the limits of the server or of one queue. */
    record Reader(PbsAttributes attributes, String queue, Definitions definitions) {
        /** On running jobs. Each older attribute is the general entry for its kind. */
        List<EntityLimit> onRunning(SchedConfig config) {
            List<EntityLimit> limits = new ArrayList<>();
            for (Entity entity : Entity.values()) {
                String older = entity == Entity.OVERALL ? "max_running" : "max_" + Words.of(entity) + "_run";
                Map<String, Double> most = entries(attributes.text("max_run"), entity, Optional.empty());
                String attribute = most.isEmpty() ? older : "max_run";
                attributes.number(older).ifPresent(count -> most.putIfAbsent(ANY, (double) count));
                limits.add(limit(attribute, entity, Optional.empty(), most));
                limits.addAll(plain("max_" + Words.of(entity) + "_res", entity, any -> true));
            }
            limits.addAll(byResource("max_run_res"));
            limits.addAll(plain(
                    "resources_available",
                    Entity.OVERALL,
                    resource -> resource.isUsedUpOnTheServer() && config.counts(resource)));
            return limits.stream().filter(limit -> !limit.most().isEmpty()).toList();
        }

        /** On the jobs that are there at all, or with {@code queued_jobs_threshold} on those that wait. */
        List<EntityLimit> onQueued() {
            List<EntityLimit> limits = new ArrayList<>();
            for (String attribute : List.of("max_queued", "queued_jobs_threshold")) {
                Stream.of(Entity.values())
                        .forEach(entity -> limits.add(limit(
                                attribute,
                                entity,
                                Optional.empty(),
                                entries(attributes.text(attribute), entity, Optional.empty()))));
                limits.addAll(byResource(attribute + "_res"));
            }
            attributes
                    .number("max_queuable")
                    .ifPresent(count -> limits.add(
                            limit("max_queuable", Entity.OVERALL, Optional.empty(), Map.of(ANY, (double) count))));
            attributes
                    .number("max_user_queuable")
                    .ifPresent(count -> limits.add(
                            limit("max_user_queuable", Entity.USER, Optional.empty(), Map.of(ANY, (double) count))));
            return limits.stream().filter(limit -> !limit.most().isEmpty()).toList();
        }

        private List<EntityLimit> byResource(String attribute) {
            List<EntityLimit> limits = new ArrayList<>();
            attributes.under(attribute).forEach((name, text) -> {
                Optional<ResourceDefinition> resource = definitions.find(name);
                Stream.of(Entity.values())
                        .filter(any -> resource.isPresent())
                        .forEach(entity ->
                                limits.add(limit(attribute, entity, resource, entries(text, entity, resource))));
            });
            return limits;
        }

        private List<EntityLimit> plain(String attribute, Entity entity, Predicate<ResourceDefinition> wanted) {
            List<EntityLimit> limits = new ArrayList<>();
            attributes
                    .under(attribute)
                    .forEach((name, text) -> definitions
                            .find(name)
                            .filter(wanted)
                            .ifPresent(resource -> resource.amountIfValid(text)
                                    .ifPresent(most -> limits.add(
                                            limit(attribute, entity, Optional.of(resource), Map.of(ANY, most))))));
            return limits;
        }

        private EntityLimit limit(
                String attribute, Entity entity, Optional<ResourceDefinition> resource, Map<String, Double> most) {
            return new EntityLimit(attribute, attributes.owner(), queue, entity, resource, most);
        }

        private Map<String, Double> entries(String text, Entity entity, Optional<ResourceDefinition> resource) {
            Map<String, Double> most = new HashMap<>();
            ENTRY.matcher(text)
                    .results()
                    .filter(entry -> Words.of(entity).startsWith(entry.group(1)))
                    .forEach(entry -> resource.orElse(definitions.builtIn("nodect"))
                            .amountIfValid(entry.group(3))
                            .ifPresent(amount -> most.put(entry.group(2), amount)));
            return most;
        }
    }
}
