package org.placewright.model.site;

import java.util.List;
import java.util.regex.Pattern;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.slurm.SlurmJobs;

/** A real scheduler, and the few bulk commands by which it is read. */
public enum Scheduler {
    SLURM("Slurm", "SLURM_(CONF|CONF_SERVER|CLUSTERS)"),
    PBS("PBS", "PBS_(CONF_FILE|DEFAULT|SERVER|SERVER_HOST_NAME|PRIMARY|SECONDARY|BATCH_SERVICE_PORT)"),
    TORQUE("Torque", "PBS_(DEFAULT|SERVER)"),
    HTCONDOR("HTCondor", "CONDOR_CONFIG|(?i:_CONDOR_(CONDOR_HOST|COLLECTOR_HOST|SCHEDD_(HOST|NAME|ADDRESS_FILE)))");

    /** One that is optional may be refused, as to a user who is no manager. */
    record Query(String name, List<String> command, boolean optional) {}

    private final String label;
    private final Pattern variables;

    Scheduler(String label, String variables) {
        this.label = label;
        this.variables = Pattern.compile(variables);
    }

    /** Whether this environment variable decides which server the commands ask. */
    boolean isLedBy(String variable) {
        return variables.matcher(variable).matches();
    }

    public String label() {
        return label;
    }

    /** The nodes first, and the jobs last. */
    List<Query> queries() {
        Query qstat = new Query("qstat", List.of("env", "TZ=UTC", "qstat", "-f", "-t"), false);
        Query qmgr = new Query("qmgr", List.of("qmgr", "-c", "print server"), true);
        return switch (this) {
            case SLURM ->
                List.of(
                        new Query("scontrol show nodes", List.of("scontrol", "--all", "show", "nodes"), false),
                        new Query(
                                "scontrol show partitions", List.of("scontrol", "--all", "show", "partitions"), false),
                        new Query("scontrol show topology", List.of("scontrol", "show", "topology"), true),
                        new Query(
                                "squeue",
                                List.of(
                                        "env",
                                        "SLURM_TIME_FORMAT=%s",
                                        "squeue",
                                        "--all",
                                        "--states=all",
                                        "--format=" + SlurmJobs.format("|" + Shell.nonce() + "|")),
                                false));
            case PBS ->
                List.of(
                        new Query("pbsnodes", List.of("pbsnodes", "-av"), false),
                        qmgr,
                        new Query("qmgr print sched", List.of("qmgr", "-c", "print sched"), true),
                        qstat);
            case TORQUE -> List.of(new Query("pbsnodes", List.of("pbsnodes", "-a"), false), qmgr, qstat);
            case HTCONDOR ->
                List.of(
                        new Query("condor_status", List.of("condor_status", "-long"), false),
                        new Query(
                                "condor_q",
                                List.of("condor_q", "-allusers", "-long", "-attributes", CondorJobs.ATTRIBUTES),
                                false));
        };
    }
}
