package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;

/**
 * The jobs that condor_q lists, with ids that name their {@link Schedds schedd}.
 *
 * @param evictable the ids of the running jobs that ask for less time to finish than a drain would give them
 */
public record CondorJobs(List<Job> jobs, Set<String> evictable) {
    private static final Pattern JOB_ADS = Pattern.compile(
            "(?m)^[ \\t]*+(?:\"?JobStatus\"?\\s*[=:]|" + AdReader.NO_JOBS + "|" + Schedds.FAILURE + ")");

    /** A slot's ad has a JobStatus too where a site copies that from its job. */
    private static final Pattern SLOT_ADS = Pattern.compile("(?m)^[ \\t]*+\"?(?:TotalCpus|TotalSlots)\"?\\s*[=:]");

    public static boolean isListing(SourceFile file) {
        return AdTable.JOBS.begins(file) || (file.shows(JOB_ADS) && !file.shows(SLOT_ADS));
    }

    /**
     * A job that several files list counts once, as the last has it.
     *
     * @param policyNames the attributes that the slots may ask of a job
     */
    public static CondorJobs read(List<SourceFile> listings, Collection<String> policyNames) {
        JobAds ads = new JobAds(policyNames);
        Map<String, Job> jobs = new LinkedHashMap<>();
        Set<String> evictable = new HashSet<>();
        for (SourceFile file : listings) {
            Set<String> inFile = new HashSet<>();
            AdReader.each(Schedds.withoutComplaints(file), ad -> {
                Job job = ads.job(ad);
                if (!ad.has(AdKey.GLOBAL_JOB_ID) && !inFile.add(job.externalId())) {
                    throw ad.place()
                            .error(
                                    "job " + job.externalId()
                                            + " is listed twice; add GlobalJobId to condor_q's attributes, so that its schedds can be told apart");
                }
                jobs.put(job.externalId(), job);
                if (job.state().holdsNodes()
                        && ad.has(AdKey.MAX_JOB_RETIREMENT_TIME)
                        && ad.number(AdKey.MAX_JOB_RETIREMENT_TIME).orElse(0) <= Retirement.ENOUGH) {
                    evictable.add(job.externalId());
                }
            });
        }
        return new CondorJobs(List.copyOf(jobs.values()), evictable);
    }

    /**
     * The schedd whose ids stay plain in saved output: the only one that is listed, or without a listing the only one in the slots.
     * A listing that does not name its schedd is of the one whose jobs in the slots have its ids, users and machines.
     */
    public String likeliestHome(List<Job> inSlots) {
        List<String> named = (jobs.isEmpty() ? inSlots : jobs)
                .stream()
                        .map(job -> Schedds.NONE.of(job.externalId()))
                        .distinct()
                        .toList();
        if (!named.contains("")) {
            return named.size() == 1 ? named.get(0) : "";
        }
        Map<String, Job> listed = byId(jobs);
        return inSlots.stream()
                .filter(job -> Optional.ofNullable(listed.get(Schedds.number(job.externalId())))
                        .filter(twin ->
                                twin.request().user().equals(job.request().user())
                                        && !Collections.disjoint(twin.nodes(), job.nodes()))
                        .isPresent())
                .collect(Collectors.groupingBy(
                        job -> Schedds.NONE.of(job.externalId()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    /** These jobs and those that only the slots show, with the ids that a user sees. A running job holds what its slots have. */
    public List<Job> with(List<Job> inSlots, Schedds schedds) {
        Map<String, Job> unlisted = new LinkedHashMap<>();
        inSlots.forEach(job -> unlisted.put(schedds.shown(job.externalId()), job));
        List<Job> all = new ArrayList<>(jobs.size());
        for (Job listed : jobs) {
            String id = schedds.shown(listed.externalId());
            Job running = unlisted.remove(id);
            Job job = running == null || !agree(listed, running) ? listed : inItsSlots(listed, running);
            all.add(job.with(job.site().withId(id)));
        }
        unlisted.forEach((id, job) -> all.add(job.with(job.site().withId(id))));
        return all;
    }

    /** The collector's slots may be minutes older than the schedd's list. */
    private static boolean agree(Job listed, Job running) {
        return listed.state().holdsNodes()
                && (listed.nodes().equals(running.nodes()) || running.nodes().containsAll(listed.nodes()));
    }

    /** A job that its machine has suspended is still running for its schedd. */
    private static Job inItsSlots(Job listed, Job running) {
        return ListedJobs.of(
                listed.site().withTotals(running.totals()),
                listed.request(),
                running.state() == JobState.SUSPENDED ? JobState.SUSPENDED : listed.state(),
                "",
                new JobTimes(
                        listed.submitted(),
                        listed.started().orElse(0),
                        0,
                        listed.request().limitSeconds().orElse(0)),
                running.run().orElseThrow().shares());
    }

    private static Map<String, Job> byId(List<Job> jobs) {
        return jobs.stream().collect(Collectors.toMap(Job::externalId, job -> job));
    }
}
