package org.placewright.model.format.squeue;

import java.util.List;
import java.util.Optional;

/** What is read of a Slurm job, with its name in each form of listing. A form that lacks it has an empty name. */
enum JobField {
    ID("JobArrayID", "JOBID", "JobId", "job_id"),
    STATE("State", "STATE ST", "JobState", "job_state"),
    PARTITION("Partition", "PARTITION", "Partition", "partition"),
    USER("UserName", "USER", "UserId", "user_name"),
    ACCOUNT("Account", "ACCOUNT", "Account", "account"),
    QOS("QOS", "QOS", "QOS", "qos"),
    PRIORITY("PriorityLong", "PRIORITY", "Priority", "priority"),
    REASON("Reason", "REASON", "Reason", "state_reason"),
    DEPENDENCY("Dependency", "DEPENDENCY", "Dependency", "dependency"),
    RESERVATION("Reservation", "RESERVATION", "Reservation", "resv_name"),
    LICENSES("Licenses", "LICENSES", "Licenses", "licenses"),
    TIME_LIMIT("TimeLimit", "TIME_LIMIT TIME_LIMI", "TimeLimit", "time_limit"),
    SUBMIT_TIME("SubmitTime", "SUBMIT_TIME", "SubmitTime", "submit_time"),
    ELIGIBLE_TIME("EligibleTime", "ELIGIBLE_TIME", "EligibleTime", "eligible_time"),
    START_TIME("StartTime", "START_TIME", "StartTime", "start_time"),
    END_TIME("EndTime", "END_TIME", "EndTime", "end_time"),
    TIME_USED("", "TIME", "", ""),
    NODES("NumNodes", "NODES", "NumNodes", "node_count"),
    CPUS("NumCPUs", "CPUS", "NumCPUs", "cpus"),
    TASKS("NumTasks", "TASKS", "NumTasks", "tasks"),
    TASKS_PER_NODE("NTPerNode", "NTASKS_PER_NODE", "NtasksPerN:B:S:C", "tasks_per_node"),

    /** For each CPU or for each node, which squeue does not tell apart. */
    MIN_MEMORY("MinMemory", "MIN_MEMORY", "MinMemoryCPU MinMemoryNode", "memory_per_cpu memory_per_node"),

    /** What it holds, or asks for while it waits. */
    TRES("tres-alloc", "TRES_ALLOC", "AllocTRES ReqTRES TRES", "tres_alloc_str tres_req_str"),
    TRES_PER_JOB("tres-per-job", "TRES_PER_JOB", "TresPerJob", "tres_per_job"),
    TRES_PER_NODE("tres-per-node", "TRES_PER_NODE GRES", "TresPerNode", "tres_per_node"),
    TRES_PER_TASK("tres-per-task", "TRES_PER_TASK", "TresPerTask", "tres_per_task"),
    TRES_PER_SOCKET("tres-per-socket", "TRES_PER_SOCKET", "TresPerSocket", "tres_per_socket"),
    NODE_LIST("NodeList", "NODELIST", "NodeList", "nodes"),
    NODES_OR_REASON("", "NODELIST(REASON)", "", ""),
    REQUIRED_NODES("ReqNodes", "REQ_NODES", "ReqNodeList", "required_nodes"),
    EXCLUDED_NODES("ExcNodes", "EXC_NODES", "ExcNodeList", "excluded_nodes"),
    FEATURES("Feature", "FEATURES", "Features", "features"),
    REQUEUE("Requeue", "REQUEUE", "Requeue", "requeue"),

    /** Before 26.05, NO means an exclusive job. */
    OVER_SUBSCRIBE("OverSubscribe", "OVER_SUBSCRIBE", "OverSubscribe", ""),

    /** Since 26.05. An older squeue leaves the column blank, heading and all. */
    EXCLUSIVE("Exclusive", "EXCLUSIVE", "Exclusive", "exclusive shared"),
    NAME("Name", "NAME", "JobName", "name");

    static final List<JobField> ALL = List.of(values());

    private final String option;
    private final String headings;
    private final String keys;
    private final String jsonKeys;

    JobField(String option, String headings, String keys, String jsonKeys) {
        this.option = option;
        this.headings = headings;
        this.keys = keys;
        this.jsonKeys = jsonKeys;
    }

    /** For {@code squeue --Format}. */
    String option() {
        return option;
    }

    static Optional<JobField> withHeading(String heading) {
        return ALL.stream()
                .filter(field -> names(field.headings).contains(heading))
                .findFirst();
    }

    /** In scontrol's text. The first that has a value counts. */
    List<String> keys() {
        return names(keys);
    }

    List<String> jsonKeys() {
        return names(jsonKeys);
    }

    private static List<String> names(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split(" ", -1));
    }
}
