package org.placewright.model.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;

/** Turns dependencies on a scheduler's ids into ones on ours. A job is held back if one of them cannot be put in our terms. */
final class DependencyResolver {
    /** An array's task, a part of a heterogeneous job, and the server of a PBS job all follow the job's number. */
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private static final Pattern WHOLE_JOB = Pattern.compile("\\d+(?:_\\*|\\[])?(?:\\.\\D.*)?");

    private final List<JobResolver.Listed> jobs;
    private final Map<String, List<Long>> byNumber = new HashMap<>();
    private final Map<String, Long> byId = new HashMap<>();

    DependencyResolver(List<JobResolver.Listed> jobs) {
        this.jobs = jobs;
    }

    Request resolve(long id, Request request) {
        return request.option(JobOption.ListedDependencies.class)
                .map(listed ->
                        request.without(JobOption.ListedDependencies.class).with(resolve(id, listed)))
                .orElse(request);
    }

    private JobOption resolve(long id, JobOption.ListedDependencies listed) {
        List<Dependency> dependencies = new ArrayList<>();
        for (JobOption.ListedDependencies.Target target : listed.targets()) {
            List<Long> ids = target.kind() == Dependency.Kind.SINGLETON ? List.of(0L) : idsOf(target.externalId());
            // "Any one of them" cannot hold an "all of this array", and an array meets afternotok through one task.
            boolean needsOneJob = listed.anyOne() || target.kind() == Dependency.Kind.AFTERNOTOK;
            if (ids.isEmpty() || (needsOneJob && ids.size() > 1) || ids.stream().anyMatch(other -> other >= id)) {
                return new JobOption.HeldBack();
            }
            ids.forEach(other -> dependencies.add(new Dependency(target.kind(), other)));
        }
        return dependencies.isEmpty()
                ? new JobOption.HeldBack()
                : new JobOption.Dependencies(dependencies, listed.anyOne());
    }

    private List<Long> idsOf(String externalId) {
        if (byId.isEmpty()) {
            Set<Long> finished = new HashSet<>();
            for (JobResolver.Listed job : jobs) {
                byId.put(Reading.withoutServer(job.job().externalId()), job.id());
                byNumber.computeIfAbsent(number(job.job().externalId()), any -> new ArrayList<>())
                        .add(job.id());
                if (job.job().state().isFinished()) {
                    finished.add(job.id());
                }
            }
            // The scheduler has already counted the tasks of an array that have ended.
            byNumber.values().stream()
                    .filter(ids -> !finished.containsAll(ids))
                    .forEach(ids -> ids.removeIf(finished::contains));
        }
        return WHOLE_JOB.matcher(externalId).matches()
                ? byNumber.getOrDefault(number(externalId), List.of())
                : Optional.ofNullable(byId.get(Reading.withoutServer(externalId))).stream()
                        .toList();
    }

    private static String number(String id) {
        Matcher number = NUMBER.matcher(id);
        return number.lookingAt() ? number.group() : id;
    }
}
