package org.placewright.model.format.markdown;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.text.Durations;

/** The scheduler for which the users' guide gives its scripts. */
public enum JobSyntax {
    SLURM("sbatch job.sh", "squeue --me", "scancel ID"),
    PBS("qsub job.sh", "qstat -u $USER", "qdel ID"),
    TORQUE("qsub job.sh", "qstat -u $USER", "qdel ID"),
    HTCONDOR("condor_submit job.sub", "condor_q", "condor_rm ID");

    private final String submit;
    private final String list;
    private final String cancel;

    JobSyntax(String submit, String list, String cancel) {
        this.submit = submit;
        this.list = list;
        this.cancel = cancel;
    }

    /** That which the cluster came from. */
    static Optional<JobSyntax> of(Cluster cluster) {
        if (SlurmSite.isOne(cluster)) {
            return Optional.of(SLURM);
        }
        return CondorSite.isOne(cluster)
                ? Optional.of(HTCONDOR)
                : Flavour.of(cluster).map(flavour -> flavour == Flavour.PBS ? PBS : TORQUE);
    }

    String commands() {
        return "Submit a job with `" + submit + "`, list yours with `" + list + "`, and cancel one with `" + cancel
                + "`.";
    }

    String script(ExampleJob job) {
        return switch (this) {
            case SLURM ->
                shell(
                        "#SBATCH ",
                        forSlurm(job),
                        job.nodes() > 1
                                ? "srun ./program"
                                : job.isArray() ? "./program $SLURM_ARRAY_TASK_ID" : "./program");
            case PBS, TORQUE ->
                shell(
                        "#PBS ",
                        forQsub(job),
                        "cd \"$PBS_O_WORKDIR\"\n"
                                + (job.nodes() > 1
                                        ? "mpiexec ./program"
                                        : job.isArray()
                                                ? "./program " + (this == PBS ? "$PBS_ARRAY_INDEX" : "$PBS_ARRAYID")
                                                : "./program"));
            case HTCONDOR ->
                present(Stream.of(
                                job.nodes() > 1 ? "universe = parallel\nmachine_count = " + job.nodes() : "",
                                "executable = program",
                                job.isArray() ? "arguments = $(Process)" : "",
                                "request_cpus = " + job.cores(),
                                job.gpus() > 0 ? "request_gpus = " + job.gpus() : "",
                                job.tag().isEmpty() ? "" : "requirements = (TARGET." + job.tag() + " =?= True)",
                                job.isArray() ? "queue " + ExampleJob.TASKS : "queue"))
                        .collect(Collectors.joining("\n", "", "\n"));
        };
    }

    /** The command for a shell on a node, where the scheduler has one that can be tried. */
    Optional<String> interactive(ExampleJob job) {
        return switch (this) {
            case SLURM -> Optional.of(present(forSlurm(job)).collect(Collectors.joining(" ", "salloc ", "\n")));
            case PBS, TORQUE -> Optional.of(present(forQsub(job)).collect(Collectors.joining(" ", "qsub -I ", "\n")));
            case HTCONDOR -> Optional.empty();
        };
    }

    private static Stream<String> forSlurm(ExampleJob job) {
        return Stream.of(
                option("--partition=", job.queue()),
                option("--account=", job.account()),
                option("--qos=", job.qos()),
                "--nodes=" + job.nodes(),
                job.nodes() > 1 ? "--ntasks-per-node=" + job.cores() : "--cpus-per-task=" + job.cores(),
                job.gpus() > 0 ? "--gres=gpu:" + (job.gpuType().isEmpty() ? "" : job.gpuType() + ":") + job.gpus() : "",
                option("--constraint=", job.tag()),
                job.isArray() ? "--array=1-" + ExampleJob.TASKS : "",
                "--time=" + Durations.withColons(job.seconds()));
    }

    private Stream<String> forQsub(ExampleJob job) {
        String size = this == PBS
                ? "select=" + job.nodes() + ":ncpus=" + job.cores()
                        + (job.nodes() > 1 ? ":mpiprocs=" + job.cores() : "")
                        + (job.gpus() > 0 ? ":ngpus=" + job.gpus() : "")
                        + (job.tag().isEmpty() ? "" : ":" + job.tag() + "=True")
                : "nodes=" + job.nodes() + ":ppn=" + job.cores() + (job.gpus() > 0 ? ":gpus=" + job.gpus() : "")
                        + option(":", job.tag());
        return Stream.of(
                option("-q ", job.queue()),
                "-l " + size,
                this == PBS && job.nodes() > 1 ? "-l place=scatter" : "",
                job.isArray() ? (this == PBS ? "-J 1-" : "-t 1-") + ExampleJob.TASKS : "",
                "-l walltime=" + Durations.withColons(job.seconds()));
    }

    private static String option(String name, String value) {
        return value.isEmpty() ? "" : name + value;
    }

    private static Stream<String> present(Stream<String> lines) {
        return lines.filter(line -> !line.isEmpty());
    }

    private static String shell(String prefix, Stream<String> options, String body) {
        return present(options)
                .map(option -> prefix + option + "\n")
                .collect(Collectors.joining("", "#!/bin/bash\n", "\n" + body + "\n"));
    }
}
