package org.placewright.model.replay;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.job.Job;

/** The replayed waits beside the real ones, over the jobs whose real start the log has. */
public final class RealWaits {
    /** The means over the same jobs, in seconds. */
    public record Means(long jobs, double real, double replayed) {}

    private static final class Sums {
        long jobs;
        double real;
        double replayed;

        void add(long realWait, long wait) {
            jobs++;
            real += (double) realWait;
            replayed += (double) wait;
        }

        Means means() {
            return new Means(jobs, real / (double) jobs, replayed / (double) jobs);
        }
    }

    private final Sums all = new Sums();
    private final Map<String, Sums> byUser = new HashMap<>();

    void add(Job logged, Job job) {
        OptionalLong real = LoggedJobs.realWait(logged);
        if (real.isPresent()) {
            all.add(real.getAsLong(), job.firstWait());
            byUser.computeIfAbsent(logged.request().user(), any -> new Sums()).add(real.getAsLong(), job.firstWait());
        }
    }

    /** Empty if the log has no starts. */
    public Optional<Means> all() {
        return all.jobs == 0 ? Optional.empty() : Optional.of(all.means());
    }

    /** Those with the most jobs first. */
    public List<Map.Entry<String, Means>> byUser() {
        return byUser.entrySet().stream()
                .filter(user -> !user.getKey().isEmpty())
                .map(user -> Map.entry(user.getKey(), user.getValue().means()))
                .sorted(Comparator.<Map.Entry<String, Means>>comparingLong(
                                user -> -user.getValue().jobs())
                        .thenComparing(Map.Entry::getKey))
                .toList();
    }
}
