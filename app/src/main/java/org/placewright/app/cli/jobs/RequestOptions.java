package org.placewright.app.cli.jobs;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.MissingValues;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import picocli.CommandLine.Option;

/** The ways to give a job: a script, options as for sbatch or qsub, or both. */
final class RequestOptions {
    @Option(
            names = "--sbatch",
            paramLabel = MissingValues.OPTIONS,
            description = "Options as for sbatch, in quotes. They override the script's.")
    @Nullable
    String sbatch;

    @Option(
            names = "--qsub",
            paramLabel = MissingValues.OPTIONS,
            description = "Options as for PBS's or Torque's qsub, in quotes.")
    @Nullable
    String qsub;

    @Option(names = "--user", paramLabel = "NAME", description = "Whose job it is (default: yours).")
    String user = System.getProperty("user.name");

    @Option(
            names = "--run-time",
            paramLabel = "TIME",
            description = "How long it really runs (default: until its limit).")
    String runTime = "";

    Submission read(@Nullable Path script, Cluster cluster) {
        if ((sbatch != null && qsub != null) || (script == null && sbatch == null && qsub == null)) {
            throw new Refusal("give a script, or options with either --sbatch or --qsub");
        }
        JobScripts scripts = new JobScripts(cluster, user);
        Optional<String> saved = Optional.ofNullable(script).map(SourceFile::rawText);
        Optional<SourceFile> file = saved.map(text -> new SourceFile(Objects.requireNonNull(script), text));
        Submission read = sbatch != null
                ? scripts.read(file, Submission.Syntax.SLURM, sbatch)
                : qsub != null ? scripts.read(file, Submission.Syntax.PBS, qsub) : scripts.read(file.orElseThrow());
        Request request = read.request().timed(read.request().limitSeconds(), Durations.parseLimit(runTime));
        return read.with(saved.flatMap(text -> JobScripts.faultOfForm(text, read.syntax()))
                .map(fault -> request.with(new JobOption.Refused(fault)))
                .orElse(request));
    }
}
