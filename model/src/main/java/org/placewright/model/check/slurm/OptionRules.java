package org.placewright.model.check.slurm;

import static org.placewright.model.check.slurm.ControllerLines.lists;
import static org.placewright.model.check.slurm.ControllerLines.number;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.Words;

/** The rules for the settings of slurm.conf that are lists of options. Slurm passes over an unknown option in those that are not here. */
record OptionRules(ControllerLines settings, Findings findings) {
    private static final Map<String, SortedMap<String, Releases>> FLAGS = Map.of(
            "SelectTypeParameters",
            Releases.table("""
                    CR_CPU CR_CPU_Memory CR_Core CR_Core_Memory CR_Socket CR_Socket_Memory CR_Memory CR_ONE_TASK_PER_CORE
                    CR_CORE_DEFAULT_DIST_BLOCK CR_LLN CR_Pack_Nodes LL_SHARED_GRES>23.11 MULTIPLE_SHARING_GRES_PJ>23.11
                    ENFORCE_BINDING_GRES>23.11 ONE_TASK_PER_SHARING_GRES>23.11 CR_NO_DIST_TOPO_BLOCK>26.05 other_cons_res<23.11
                    other_cons_tres<24.05 CR_ALLOCATE_FULL_SOCKET<20.11 NHC_NO<20.11 NHC_NO_STEPS<20.11"""),
            "AccountingStorageEnforce",
            Releases.table("1 2 all associations limits nojobs nosteps qos safe wckeys"),
            "PrologFlags",
            Releases.table("Alloc Contain DeferBatch NoHold Serial X11 RunInJob>24.05 ForceRequeueOnFail>23.02"),
            "TaskPluginParam",
            Releases.table("""
                    None Sockets Cores Threads Verbose Autobind=None Autobind=Sockets Autobind=Cores Autobind=Threads SlurmdOffSpec
                    OOMKillStep>24.11 SlurmdSpecOverride>25.05 Boards<22.05 Sched<21.08 Cpusets<20.11"""),
            "DebugFlags",
            Releases.table("""
                    Accrue Agent AuditRPCs AuditTLS Backfill BackfillMap BurstBuffer cgroup ConMgr CPU_Bind CpuFrequency Data DBD_Agent
                    DB_Archive DB_Assoc DB_Event DB_Job DB_QOS DB_Query DB_Reservation DB_Resource DB_Step DB_TRES DB_Usage DB_WCKey
                    Dependency Elasticsearch Energy ExtSensors<24.05 Federation FrontEnd<25.05 Gang GLOB_SILENCE Gres Hetjob Interconnect JAG
                    JobAccountGather JobComp JobContainer License Metrics MPI Namespace Net NetRaw Network NetworkRaw NO_CONF_HASH
                    NodeFeatures Power PowerSave Priority Profile Protocol Reservation Route Sack Script SelectType Steps Switch Task
                    Thread Threads TimeCray<24.05 TLS TraceJobs Trigger Triggers WorkQ WorkQueue BGBlockAlgo<20.11 BGBlockAlgoDeep<20.11
                    BGBlockPick<20.11 BGBlockWires<20.11 Filesystem<20.11 HeteroJobs<20.11 Infiniband<20.11 NoRealTime<20.11 Wiki<20.11"""));

    private static final Pattern RESOURCE_LIMIT =
            Pattern.compile("(RLIMIT_)?(AS|CORE|CPU|DATA|FSIZE|MEMLOCK|NOFILE|NPROC|RSS|STACK)");

    void check() {
        FLAGS.forEach((key, known) -> settings.with(
                key,
                (line, list) -> Words.list(list).forEach(flag -> {
                    if (known.containsKey(flag)) {
                        findings.onlyIn(line, key, Objects.requireNonNull(known.get(flag)), key + "=" + flag);
                    } else if (key.equals("AccountingStorageEnforce") && flag.matches("(?i)0|none")) {
                        findings.onlyIn(line, key, Releases.before("21.08"), key + "=" + flag);
                    } else {
                        findings.unknown(line, key, flag, "a value of " + key, known.keySet());
                    }
                })));

        checkExclusions();
        checkTasks();
        checkValues();
    }

    private void checkExclusions() {
        settings.refuseIf(
                "PrologFlags",
                flags -> lists(flags, "NoHold") && lists(flags, "Contain|X11|RunInJob"),
                "has NoHold, which does not go with Contain or X11");
        settings.refuseIf(
                "PrologFlags",
                flags -> lists(flags, "X11") && settings.value("ProctrackType").equals("proctrack/linuxproc"),
                "does not go with proctrack/linuxproc");
        settings.refuseIf(
                "JobAcctGatherParams",
                flags -> lists(flags, "UsePSS") && lists(flags, "NoShared"),
                "has two options that exclude each other");
        settings.refuseIf(
                "LaunchParameters",
                flags -> lists(flags, "enable_nss_slurm") && lists(flags, "disable_send_gids"),
                "has two options that exclude each other");

        settings.refuseIf(
                "CommunicationParameters",
                flags -> lists(flags, "DisableIPv4") && !lists(flags, "EnableIPv6"),
                Releases.since("20.11"),
                "leaves neither IPv4 nor IPv6");
        settings.refuseIf(
                "HealthCheckNodeState",
                states -> lists(states, "START_ONLY|REBOOT_ONLY")
                        && Words.list(states).size() > 1,
                Releases.since("26.05"),
                "has an option that must stand alone");
    }

    private void checkTasks() {
        for (String oneOf :
                List.of("None|Boards|Sockets|Cores|Threads", "Autobind=.*", "SlurmdOffSpec|SlurmdSpecOverride")) {
            settings.refuseIf(
                    "TaskPluginParam",
                    flags -> Words.list(flags).stream()
                                    .filter(flag -> lists(flag, oneOf))
                                    .count()
                            > 1,
                    "has two options that exclude each other");
        }
        // Slurm reads only one of the two.
        settings.refuseIf(
                settings.has("PropagateResourceLimitsExcept")
                        ? "PropagateResourceLimitsExcept"
                        : "PropagateResourceLimits",
                names -> !names.matches("ALL|NONE")
                        && !Words.list(names.replace(' ', ',')).stream().allMatch(RESOURCE_LIMIT.asMatchPredicate()),
                "is not ALL, NONE or a list of limits in capitals, such as MEMLOCK,STACK");
    }

    private void checkValues() {
        settings.refuseIf(
                "AccountingStorageTRES",
                list -> !Words.list(list).stream()
                        .allMatch(name ->
                                name.matches("(?i)cpu|mem|energy|node|billing|vmem|pages|(bb|fs|gres|ic|license)/.+")),
                "names an unknown kind of resource");

        settings.refuseIf(
                "BcastExclude",
                paths -> !paths.equalsIgnoreCase("none") && lists(paths, "[^/].*"),
                "has a path that is not absolute");
        settings.refuseIf(
                "SchedulerParameters",
                options -> lists(options, "max_job_bf=.*"),
                "has max_job_bf, which is now called bf_max_job_test");
        refuseAbove("max_script_size", 512 << 20, Releases.since("21.08"));
        refuseAbove("max_submit_line_size", 2 << 20, Releases.since("23.11"));
    }

    private void refuseAbove(String option, long most, Releases releases) {
        settings.refuseIf(
                "SchedulerParameters",
                options -> Words.list(options).stream()
                        .anyMatch(item ->
                                lists(item, option + "=.*") && number(item.substring(option.length() + 1)) > most),
                releases,
                "has a " + option + " above " + most);
    }
}
