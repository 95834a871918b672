package org.placewright.model.format.htcondor;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;

/** The jobs of HTCondor: from {@code condor_q -long} or {@code -json}, or as {@code condor_status} shows them in their slots. */
public final class CondorJobs {
    /** All that is read of a job's ad. */
    public static final String ATTRIBUTES =
            "ClusterId,ProcId,JobStatus,Owner,JobBatchName,Cmd,QDate,JobCurrentStartDate,CompletionDate,RequestCpus,MinHosts,RemoteHost,AllRemoteHosts,HoldReason,LastRejMatchReason";

    private static final Pattern JOB_ADS = Pattern.compile("(?m)^[ \\t]*+\"?JobStatus\"?\\s*[=:]");

    private CondorJobs() {}

    public static boolean isListing(SourceFile file) {
        return file.shows(JOB_ADS);
    }

    public static List<Job> read(SourceFile file) {
        return ads(file).stream().map(CondorJobs::job).toList();
    }

    static NodeListing nodeListing(List<ClassAd> slots) {
        return new NodeListing(
                List.of(),
                ListedJobs.onNodes(slots.stream()
                        .filter(slot -> !slot.text("JobId").isEmpty()
                                && slot.text("State").equals("Claimed"))
                        .map(slot -> new ListedJobs.OnNode(
                                slot.text("JobId"),
                                slot.text("RemoteUser").split("@", -1)[0],
                                slot.number("JobStart").orElse(0L),
                                slot.text("Machine"),
                                KnownAmounts.UNKNOWN.with(ResourceKind.CORES, count(slot, "Cpus"))))));
    }

    private static List<ClassAd> ads(SourceFile file) {
        return DocReader.looksLikeJson(file)
                ? ClassAd.ofJson(file)
                : ClassAd.ofText(new SourceFile(file.path(), file.text().replaceAll("(?m)^-- .*", "")));
    }

    private static Job job(ClassAd ad) {
        if (Stream.of("ClusterId", "ProcId", "JobStatus", "QDate")
                .anyMatch(name -> ad.number(name).isEmpty())) {
            throw ad.place().error("this job lacks its id, status or time; the output seems to be cut short");
        }
        JobState state = switch (count(ad, "JobStatus")) {
            case 1 -> JobState.QUEUED;
            case 3 -> JobState.CANCELLED;
            case 4 -> JobState.COMPLETED;
            case 5 -> JobState.HELD;
            default -> JobState.RUNNING;
        };
        int each = count(ad, "RequestCpus");
        Map<String, Integer> cores = new LinkedHashMap<>();
        Words.list(
                        state.isWaiting()
                                ? ""
                                : ad.text(ad.text("AllRemoteHosts").isEmpty() ? "RemoteHost" : "AllRemoteHosts"))
                .forEach(slot -> cores.merge(slot.replaceFirst(".*@", ""), each, Integer::sum));
        String name =
                ad.text("JobBatchName").isEmpty() ? ad.text("Cmd").replaceFirst(".*/", "") : ad.text("JobBatchName");
        return ListedJobs.of(
                SiteFacts.of(ad.text("ClusterId") + "." + ad.text("ProcId")),
                ListedJobs.sized(count(ad, "MinHosts"), count(ad, "MinHosts") * each)
                        .named(name, ad.text("Owner")),
                state,
                state.isWaiting()
                        ? ad.text(state == JobState.HELD ? "HoldReason" : "LastRejMatchReason")
                                .strip()
                        : "",
                new JobTimes(
                        ad.number("QDate").orElse(0L),
                        state.isWaiting() ? 0 : ad.number("JobCurrentStartDate").orElse(0L),
                        ad.number("CompletionDate").orElse(0L),
                        0),
                ListedJobs.ofCores(cores));
    }

    private static int count(ClassAd ad, String name) {
        return (int) Math.max(1, Math.min(40_000, ad.number(name).orElse(1L)));
    }
}
