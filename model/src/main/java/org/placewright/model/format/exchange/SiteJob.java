package org.placewright.model.format.exchange;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Submission;

/**
 * A job as a real scheduler lists it. Times are Unix time, and 0 where they are not known.
 *
 * @param reason why it waits or ended, in plain words
 * @param cores what it holds on each of its nodes; 0 where the listing does not say
 */
public record SiteJob(
        String id,
        String name,
        String user,
        String queue,
        JobState state,
        String reason,
        SiteJob.Times times,
        SiteJob.Ask ask,
        Map<String, Integer> cores) {
    public record Times(long submitted, long started, long ended, long limit) {}

    /** Its size in all, and as the options that would ask for it again. */
    public record Ask(int nodes, int cores, Submission.Syntax syntax, List<String> options) {
        public static Ask of(int nodes, int cores) {
            return new Ask(nodes, cores, Submission.Syntax.FORM, List.of());
        }
    }

    /** What a node's own listing tells of a job on it. */
    public static SiteJob onNode(String id, String user, long started, String node, int cores) {
        return new SiteJob(
                id,
                "",
                user,
                "",
                JobState.RUNNING,
                "",
                new Times(0, started, 0, 0),
                Ask.of(1, cores),
                Map.of(node, cores));
    }

    /** Jobs that several nodes list, each once. */
    public static List<SiteJob> gathered(Stream<SiteJob> parts) {
        return parts
                .collect(Collectors.groupingBy(SiteJob::id, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> {
                    Map<String, Integer> cores = new LinkedHashMap<>();
                    same.forEach(part -> part.cores.forEach((node, count) -> cores.merge(node, count, Integer::sum)));
                    SiteJob first = same.get(0);
                    return new SiteJob(
                            first.id,
                            "",
                            first.user,
                            "",
                            JobState.RUNNING,
                            "",
                            first.times,
                            Ask.of(
                                    cores.size(),
                                    cores.values().stream()
                                            .mapToInt(Integer::intValue)
                                            .sum()),
                            cores);
                })
                .toList();
    }
}
