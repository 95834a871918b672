package org.placewright.model.format.squeue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.Share;

/** Reads Slurm's jobs from any of its listings, and says how a live one is asked for. */
public final class SlurmJobs {
    private SlurmJobs() {}

    public static List<String> command(String delimiter) {
        return squeue("--Format=" + SqueueTable.format(delimiter));
    }

    /** For a wrapper of squeue that takes only {@code --format}, whose letters do not cover what a job asks for in all. */
    public static List<String> shortCommand(String delimiter) {
        return squeue("--format=" + "%i %T %P %u %D %C %l %V %S %e %N %n %r %f %b %h %j".replace(" ", delimiter));
    }

    /** squeue would cut a long array's id short, and print times as the user's environment says. */
    private static List<String> squeue(String format) {
        return List.of("env", "SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0", "squeue", "--all", "--states=all", format);
    }

    /** Only scontrol says what a job holds on each node. The rest of its long answer stays on the cluster. */
    public static List<String> detailsCommand() {
        return List.of(
                "sh",
                "-c",
                "scontrol --all --details show jobs | LC_ALL=C grep -a -E '" + ScontrolJobs.ALLOCATION_LINES + "'");
    }

    public static boolean isListing(SourceFile file) {
        return DocReader.looksLikeJson(file)
                ? SqueueJson.isOne(file)
                : ScontrolJobs.isOne(file) || SqueueTable.isOne(file);
    }

    /** The details are the answer of {@link #detailsCommand}, and now is when the listing was made. */
    public static List<Job> read(SourceFile file, Optional<SourceFile> details, long now) {
        Map<String, List<Share>> allocations =
                details.map(ScontrolJobs::allocations).orElse(Map.of());
        List<Job> jobs = new ArrayList<>();
        InputSizeGuard.take(guard -> {
            JobRecordConverter converter = new JobRecordConverter(now, guard);
            jobs.clear();
            records(file, record -> {
                record.shares = allocations.getOrDefault(record.text(JobField.ID), record.shares);
                jobs.add(record.place.locate(() -> converter.convert(record)));
            });
        });
        return jobs;
    }

    private static void records(SourceFile file, Consumer<JobRecord> reader) {
        if (DocReader.looksLikeJson(file)) {
            SqueueJson.read(file, reader);
        } else if (SqueueTable.isOne(file)) {
            SqueueTable.read(file, reader);
        } else {
            ScontrolJobs.read(file, reader);
        }
    }
}
