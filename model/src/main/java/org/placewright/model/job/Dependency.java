package org.placewright.model.job;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** What another job, or every job of an array, must have done first. A singleton has no id. */
public record Dependency(Dependency.Kind kind, long id) {
    public enum Kind {
        /** It has started. */
        AFTER,
        AFTERANY,
        AFTEROK,
        AFTERNOTOK,
        /** The element of the same index has completed. */
        AFTERCORR,
        /** Every earlier job of the same name and user has ended. */
        SINGLETON
    }

    @Override
    public String toString() {
        return kind == Kind.SINGLETON ? "singleton" : Words.of(kind) + ":" + id;
    }

    /** A user names a real job, or a real array, by its scheduler's id. Any other id is taken for one of ours. */
    public static Request onOurIds(Request request, Supplier<List<Job>> jobs) {
        return request.option(JobOption.Dependencies.class)
                .map(after -> request.with(new JobOption.Dependencies(
                        after.dependencies().stream()
                                .flatMap(dependency -> dependency.onOurIds(jobs.get()))
                                .toList(),
                        after.anyOne())))
                .orElse(request);
    }

    private Stream<Dependency> onOurIds(List<Job> jobs) {
        String own = Long.toString(id);
        List<Dependency> real = jobs.stream()
                .filter(job -> job.externalId().equals(own) || job.externalId().startsWith(own + "_"))
                .map(job -> new Dependency(kind, job.id()))
                .toList();
        return real.isEmpty() ? Stream.of(this) : real.stream();
    }
}
