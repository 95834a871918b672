package org.placewright.model.scheduler.condor;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AttributeSource;
import org.placewright.model.classad.Expression;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;

/**
 * The ad of a job that waits.
 *
 * @param isWhole false for a real job of which only the size was read
 */
record JobAd(Ad ad, boolean isWhole) implements AttributeSource {
    private static final Ad OF_NEW_JOB = Ad.parse(
            "[ MyType = \"Job\"; JobStatus = 1; JobPrio = 0; JobUniverse = 5; MinHosts = 1; MaxHosts = 1; CurrentHosts = 0; NumJobStarts = 0; NumRestarts = 0; NumCkpts = 0;"
                    + " NumSystemHolds = 0; NumJobCompletions = 0; TotalSuspensions = 0; RemoteWallClockTime = 0.0; CumulativeSlotTime = 0; Rank = 0.0 ]");
    /** What condor_submit, the schedd or the negotiator puts in from what only it knows. */
    private static final Pattern SET_BY_THE_POOL = Pattern.compile(
            "(?i)User|FileSystemDomain|QDate|EnteredCurrentStatus|ClusterId|ProcId|GlobalJobId|TotalSubmitProcs|Iwd|Cmd|Args|Arguments|Environment|In|Out|Err|UserLog"
                    + "|Condor(Version|Platform)|JobLeaseDuration|x509.+|(Auth)?Token.+|Submitter.+");

    /** For a request that was written for another scheduler, or listed without its ad. */
    static JobAd of(Request request, Chunk chunk) {
        Map<String, Expression> attributes = new HashMap<>(Map.of(
                "Owner", Expression.of(request.user()),
                "RequestCpus", Expression.of(chunk.each().cores()),
                "RequestMemory", Expression.of(Math.max(1, chunk.each().amount(ResourceKind.MEMORY))),
                "RequestDisk", Expression.of(1)));
        String requirements = "TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory";
        if (chunk.each().amount(ResourceKind.GPUS) > 0) {
            attributes.put("RequestGPUs", Expression.of(chunk.each().amount(ResourceKind.GPUS)));
            requirements += " && TARGET.GPUs >= RequestGPUs";
        }
        if (!chunk.type(ResourceKind.GPUS).isEmpty()) {
            String name = chunk.type(ResourceKind.GPUS).replaceAll("[\\W_]", ".");
            attributes.put("RequireGPUs", Expression.parse("regexp(\"^" + name + "$\",DeviceName,\"i\")"));
            requirements += " && countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs";
        }
        request.account().ifPresent(group -> attributes.put("AcctGroup", Expression.of(group)));
        attributes.put("Requirements", Expression.parse(requirements));
        return new JobAd(new Ad(attributes), !request.is(Request.Flag.ACCEPTED));
    }

    @Override
    public @Nullable Expression find(String name) {
        return ad.has(name) || !isWhole ? ad.find(name) : OF_NEW_JOB.find(name);
    }

    @Override
    public boolean mayHave(String name) {
        return SET_BY_THE_POOL.matcher(name).matches()
                || (name.equalsIgnoreCase("Scheduler") && universe() == Universe.PARALLEL)
                || (!isWhole && !name.regionMatches(true, 0, "Request", 0, "Request".length()));
    }

    Universe universe() {
        return Universe.of(ad);
    }

    JobAd with(Map<String, Expression> more) {
        return new JobAd(ad.with(more), isWhole);
    }
}
