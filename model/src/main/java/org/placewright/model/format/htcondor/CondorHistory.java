package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.JobStep.Kind;

/** Reads how jobs ended from the ads of condor_history, or from a schedd's history file. */
public final class CondorHistory {

    /** All that is read of a job. Of its command, only the file's name is kept. */
    public static final String ATTRIBUTES =
            "GlobalJobId,ClusterId,ProcId,JobStatus,JobUniverse,Owner,JobBatchName,Cmd,QDate,JobCurrentStartDate,CompletionDate,"
                    + "EnteredCurrentStatus,MinHosts,RequestCpus,RequestMemory,RequestGPUs,CpusProvisioned,MemoryProvisioned,GPUsProvisioned,LastRemoteHost,AllRemoteHosts,"
                    + "AcctGroup,AccountingGroup,AllowedExecuteDuration,ExitCode,ExitBySignal,ExitSignal";

    private static final Pattern BANNER = Pattern.compile("(?m)^\\*\\*\\* .*$");

    private CondorHistory() {}

    /** Their ids name their schedds. */
    public static List<JobReport> read(SourceFile file) {
        JobAds ads = new JobAds(List.of());
        List<JobReport> reports = new ArrayList<>();
        AdReader.each(file.withText(BANNER.matcher(file.text()).replaceAll("")), ad -> {
            if (!ad.has(AdKey.REMOTE_HOST)) {
                ad.put(AdKey.REMOTE_HOST, ad.all().getOrDefault("LastRemoteHost", ""));
            }
            Job job = ads.job(ad);
            if (job.state().isFinished()) {
                reports.add(withEnd(JobReport.of(job, JobStep.Source.LOGGED), ad));
            }
        });
        return reports;
    }

    /** HTCondor calls every job completed that ended by itself. */
    private static JobReport withEnd(JobReport listed, ClassAd ad) {
        UnaryOperator<String> value = name -> ad.all().getOrDefault(name, "");
        String fault = listed.state() != Kind.COMPLETED
                ? ""
                : value.apply("ExitBySignal").equalsIgnoreCase("true")
                        ? "signal " + value.apply("ExitSignal")
                        : ClassAd.number(value.apply("ExitCode")).orElse(0) != 0
                                ? "exit code " + value.apply("ExitCode")
                                : "";
        long ended = listed.ended() > 0
                ? listed.ended()
                : ClassAd.number(value.apply("EnteredCurrentStatus")).orElse(0);
        if (ended <= 0) {
            throw ad.place()
                    .error("this job has neither CompletionDate nor EnteredCurrentStatus; use condor_history -long");
        }
        return new JobReport(
                listed.identity(),
                listed.shape(),
                listed.started(),
                ended,
                fault.isEmpty() ? listed.state() : Kind.FAILED,
                fault.strip(),
                listed.source());
    }
}
