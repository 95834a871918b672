package org.placewright.model.check.slurm;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Words;

/** The rules for the settings of slurm.conf that belong to no node or partition. What depends on the controller's host, such as whether a user or a folder exists, cannot be judged. */
final class ControllerRules {
    private static final Map<String, SortedMap<String, Releases>> PLUGINS = Map.of(
            "SelectType",
                    Releases.table(
                            "select/linear select/cons_tres select/cons_res<23.11 select/cray_aries<24.05 select/serial<20.11 select/cray<20.11"),
            "SchedulerType",
                    Releases.table("sched/backfill sched/builtin sched/hold<21.08 sched/wiki<20.11 sched/wiki2<20.11"),
            "PriorityType", Releases.table("priority/basic priority/multifactor"),
            "PreemptType", Releases.table("preempt/none preempt/partition_prio preempt/qos"),
            "JobAcctGatherType", Releases.table("jobacct_gather/none jobacct_gather/linux jobacct_gather/cgroup"),
            "AccountingStorageType",
                    Releases.table(
                            "accounting_storage/none accounting_storage/slurmdbd accounting_storage/filetxt<20.11 accounting_storage/mysql<20.11"),
            "TopologyPlugin", Releases.table("""
                    topology/none none>23.11 topology/default>23.11 topology/flat>25.05 topology/tree topology/block>23.11 topology/ring>26.05
                    topology/torus3d>26.05 topology/3d_torus<25.05 topology/hypercube<23.11 topology/node_rank<20.11"""));

    private static final Map<String, SortedMap<String, Releases>> FLAGS = Map.of(
            "SelectTypeParameters", Releases.table("""
                    CR_CPU CR_CPU_Memory CR_Core CR_Core_Memory CR_Socket CR_Socket_Memory CR_Memory CR_ONE_TASK_PER_CORE
                    CR_CORE_DEFAULT_DIST_BLOCK CR_LLN CR_Pack_Nodes LL_SHARED_GRES>23.11 MULTIPLE_SHARING_GRES_PJ>23.11
                    ENFORCE_BINDING_GRES>23.11 ONE_TASK_PER_SHARING_GRES>23.11 CR_NO_DIST_TOPO_BLOCK>26.05 other_cons_res<23.11
                    other_cons_tres<24.05 CR_ALLOCATE_FULL_SOCKET<20.11 NHC_NO<20.11 NHC_NO_STEPS<20.11"""),
            "AccountingStorageEnforce", Releases.table("1 2 all associations limits nojobs nosteps qos safe wckeys"),
            "PrologFlags",
                    Releases.table(
                            "Alloc Contain DeferBatch NoHold Serial X11 RunInJob>24.05 ForceRequeueOnFail>23.02"),
            "ReconfigFlags", Releases.table("KeepPartInfo KeepPartState KeepPowerSaveSettings KeepNodeStateFuture"),
            "DebugFlags", Releases.table("""
                    Accrue Agent AuditRPCs AuditTLS Backfill BackfillMap BurstBuffer cgroup ConMgr CPU_Bind CpuFrequency Data DBD_Agent
                    DB_Archive DB_Assoc DB_Event DB_Job DB_QOS DB_Query DB_Reservation DB_Resource DB_Step DB_TRES DB_Usage DB_WCKey
                    Dependency Elasticsearch Energy ExtSensors<24.05 Federation FrontEnd<25.05 Gang GLOB_SILENCE Gres Hetjob Interconnect JAG
                    JobAccountGather JobComp JobContainer License Metrics MPI Namespace Net NetRaw Network NetworkRaw NO_CONF_HASH
                    NodeFeatures Power PowerSave Priority Profile Protocol Reservation Route Sack Script SelectType Steps Switch Task
                    Thread Threads TimeCray<24.05 TLS TraceJobs Trigger Triggers WorkQ WorkQueue BGBlockAlgo<20.11 BGBlockAlgoDeep<20.11
                    BGBlockPick<20.11 BGBlockWires<20.11 Filesystem<20.11 HeteroJobs<20.11 Infiniband<20.11 NoRealTime<20.11 Wiki<20.11"""));

    private static final Pattern UNIT = Pattern.compile("(?i)CR_(CPU|Core|Socket)(_Memory)?");

    private final List<Line> lines;
    private final Map<String, Line> lastByKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Site site;
    private final Findings findings;

    ControllerRules(List<Line> lines, Site site, Findings findings) {
        this.lines = lines;
        this.site = site;
        this.findings = findings;
        lines.forEach(line -> lastByKey.put(line.settings().get(0).key(), line));
    }

    static boolean isPreemptMode(String mode) {
        List<String> words = Words.list(mode.toLowerCase(Locale.ROOT));
        List<String> ways = words.stream()
                .filter(word -> !word.matches("gang|within|priority"))
                .toList();
        return ways.size() <= 1
                && ways.stream().allMatch(word -> word.matches("off|cluster|cancel|requeue|on|suspend"))
                && !(words.contains("gang") && (words.contains("within") || words.contains("priority")));
    }

    /** The plugins, which show the release that the site has. */
    void checkPlugins() {
        PLUGINS.forEach((key, known) -> with(key, (line, name) -> {
            // Unlike keys and flags, a plugin's name is a file's.
            if (known.containsKey(name) && name.equals(name.toLowerCase(Locale.ROOT))) {
                findings.onlyIn(
                        line,
                        key,
                        Objects.requireNonNull(known.get(name)),
                        line.settings().get(0).toString());
            } else {
                findings.unknown(line, key, name, "a plugin for " + key, known.keySet());
            }
        }));
    }

    /** The files are complete if none that they include is missing. */
    void check(boolean isComplete, int nodes) {
        lines.forEach(this::checkLine);
        checkPlugins();
        FLAGS.forEach((key, known) -> with(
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
        checkNumbers(nodes);
        checkSelection();
        checkCombinations();
        if (isComplete && site.config().isWhole()) {
            checkWhatIsAbsent();
        }
    }

    private void checkLine(Line line) {
        Line.Setting setting = line.settings().get(0);
        if (line.equals(lastByKey.get(setting.key())) || Keys.CONTROLLER.isReadAtOnce(setting.key())) {
            Keys.CONTROLLER.check(line, setting, findings);
        }
        if (line.settings().size() > 1
                && Keys.CONTROLLER.has(setting.key())
                && !setting.key().matches("(?i)FrontendName|PowerAction")) {
            findings.refuse(
                    line,
                    "",
                    line.settings().get(1).key() + "= is on the line of " + setting.key()
                            + "=, and not on one of its own");
        }
        if (line.defines("SlurmctldHost") && !setting.value().matches("[^()]*(\\([^)]*\\))?")) {
            findings.refuse(line, "", setting + " is not a host, with any address in parentheses after it");
        }
    }

    private void checkNumbers(int nodes) {
        Stream.of("FirstJobId", "MaxJobCount", "MaxStepCount", "PriorityCalcPeriod")
                .forEach(key -> refuseIf(key, value -> value.matches("[0:-]+"), "is 0"));
        refuseIf("PropagatePrioProcess", value -> number(value) > 2, "is not 0, 1 or 2");
        refuseIf("MaxDBDMsgs", value -> number(value) >= 0 && number(value) < 10_000, "is below 10000");
        refuseIf(
                "MaxNodeCount",
                value -> number(value) >= 0 && number(value) < nodes,
                "is less than the number of nodes");
        refuseIf(
                "FirstJobId",
                first -> number(value("MaxJobId")) >= 0 && number(first) > number(value("MaxJobId")),
                "is above MaxJobId");
        with(
                "FastSchedule",
                (line, value) -> findings.onlyIn(
                        line,
                        "FastSchedule",
                        value.equals("1") ? Releases.ALL : Releases.before("20.11"),
                        "FastSchedule=" + value));
        Set<String> hosts = new HashSet<>();
        lines.stream()
                .filter(line -> line.defines("SlurmctldHost")
                        && !hosts.add(line.subject().replaceFirst("\\(.*", "")))
                .forEach(line ->
                        findings.refuse(line, "", "the controller " + Words.quote(line.subject()) + " is named again"));
    }

    private void checkSelection() {
        with("SelectTypeParameters", (line, list) -> {
            List<String> flags = Words.list(list.toUpperCase(Locale.ROOT));
            long units = flags.stream().filter(UNIT.asMatchPredicate()).count();
            String key = "SelectTypeParameters";
            if (units + Collections.frequency(flags, "CR_MEMORY") > 1) {
                findings.refuse(line, key, key + " names more than one unit to hand out");
            } else if (units == 0 && site.isConsumable() && !flags.isEmpty()) {
                findings.refuse(line, key, key + " names none of CR_CPU, CR_Core and CR_Socket");
            } else if (units > 0 && site.isLinear()) {
                findings.refuse(line, key, "select/linear hands out whole nodes, but " + key + " names a smaller unit");
            }
            if (flags.contains("CR_ONE_TASK_PER_CORE") && flags.stream().anyMatch(flag -> flag.startsWith("CR_CPU"))) {
                findings.refuse(line, key, Releases.since("20.11"), "CR_ONE_TASK_PER_CORE does not go with CR_CPU");
            }
        });
        if (site.isLinear()) {
            refuseIf("MaxNodeCount", any -> true, "needs select/cons_tres");
            with("TopologyPlugin", (line, plugin) -> {
                if (plugin.equals("topology/tree")) {
                    findings.onlyIn(
                            line, "TopologyPlugin", Releases.before("23.11"), "select/linear beside topology/tree");
                }
            });
        }
        refuseIf(
                "GresTypes",
                types -> isShared(types) && !Words.list(types).contains("gpu"),
                "has shares of GPUs, but no gpu");
        refuseIf(
                "GresTypes",
                types -> isShared(types) && site.isLinear(),
                "has shares of GPUs, which need select/cons_tres");
        String priority = value("PriorityType");
        if (!priority.equals("priority/basic")) {
            with(
                    "PriorityWeightTRES",
                    (line, any) -> site.checkWeights(
                            line,
                            "PriorityWeightTRES",
                            priority.isEmpty() ? Releases.since("23.11") : Releases.ALL,
                            findings));
        }
    }

    private void checkCombinations() {
        refuseIf("PreemptMode", mode -> !isPreemptMode(mode), "is not one of OFF, CANCEL, REQUEUE and SUSPEND,GANG");
        refuseIf("PreemptMode", mode -> mode.matches("(?i)suspend|on"), "needs GANG as well");
        refuseIf(
                "PreemptMode",
                mode -> preempts(mode) && value("PreemptType").equals("preempt/none"),
                "needs a PreemptType");
        refuseIf(
                "PreemptType",
                type -> isPreempting(type) && lastByKey.containsKey("PreemptMode") && !preempts(value("PreemptMode")),
                "needs a PreemptMode other than OFF");
        refuseIf(
                "PrologFlags",
                flags -> has(flags, "NoHold") && has(flags, "Contain|X11|RunInJob"),
                "has NoHold, which does not go with Contain or X11");
        refuseIf(
                "PrologFlags",
                flags -> has(flags, "X11") && value("ProctrackType").equals("proctrack/linuxproc"),
                "does not go with proctrack/linuxproc");
        refuseIf(
                "JobAcctGatherParams",
                flags -> has(flags, "UsePSS") && has(flags, "NoShared"),
                "has two options that exclude each other");
        refuseIf(
                "LaunchParameters",
                flags -> has(flags, "enable_nss_slurm") && has(flags, "disable_send_gids"),
                "has two options that exclude each other");
        refuseIf(
                "AccountingStorageTRES",
                list -> !Words.list(list).stream()
                        .allMatch(name ->
                                name.matches("(?i)cpu|mem|energy|node|billing|vmem|pages|(bb|fs|gres|ic|license)/.+")),
                "names an unknown kind of resource");
    }

    private void checkWhatIsAbsent() {
        refuseUnless("PreemptMode", ControllerRules::preempts, "PreemptType");
        refuseUnless("PreemptType", ControllerRules::isPreempting, "PreemptMode");
        refuseUnless("PriorityDecayHalfLife", time -> time.matches("[0:-]+"), "PriorityUsageResetPeriod");
        refuseUnless("SlurmSchedLogLevel", level -> number(level) > 0, "SlurmSchedLogFile");
        refuseUnless("MCSParameters", any -> true, "MCSPlugin");
        refuseUnless("MCSPlugin", "mcs/group"::equals, "MCSParameters");
        refuseIf(
                "JobContainerType",
                type -> type.contains("tmpfs") && !has(value("PrologFlags"), "Contain|X11|RunInJob"),
                "needs PrologFlags=Contain");
        refuseIf(
                "SlurmctldParameters",
                flags -> has(flags, "enable_stepmgr") && !has(value("PrologFlags"), "Contain|X11|RunInJob"),
                "needs PrologFlags=Contain");
        // Files that do not name the controller's host may have left out its name and its database too.
        if (lastByKey.containsKey("SlurmctldHost") || lastByKey.containsKey("ControlMachine")) {
            refuseUnless("SlurmctldHost", any -> true, "ClusterName");
            refuseIf(
                    "AccountingStorageTRES",
                    any -> site.config().values().has(SlurmConfig.ACCOUNTING_STORAGE_TRES)
                            && !site.config().hasAccounting(),
                    "needs AccountingStorageType=accounting_storage/slurmdbd");
            with("AccountingStorageEnforce", (line, any) -> {
                if (!site.config().hasAccounting() && !line.subject().matches("(?i)0|none")) {
                    findings.mistake(line, "", "AccountingStorageEnforce has no accounts to enforce without slurmdbd");
                }
            });
        }
    }

    private static boolean preempts(String mode) {
        return has(mode, "cancel|requeue|suspend|on");
    }

    private static boolean isPreempting(String type) {
        return type.matches("preempt/(qos|partition_prio)");
    }

    private static boolean isShared(String types) {
        return Words.list(types).stream().anyMatch(GresRules::isShare);
    }

    private static boolean has(String list, String anyOf) {
        return Words.list(list).stream().anyMatch(flag -> flag.matches("(?i)" + anyOf));
    }

    /** Negative if it is none. */
    private static long number(String value) {
        return value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
    }

    private String value(String key) {
        return Optional.ofNullable(lastByKey.get(key)).map(Line::subject).orElse("");
    }

    private void with(String key, BiConsumer<Line, String> rule) {
        Optional.ofNullable(lastByKey.get(key))
                .filter(line -> !line.subject().isEmpty())
                .ifPresent(line -> rule.accept(line, line.subject()));
    }

    private void refuseIf(String key, Predicate<String> isWrong, String cause) {
        with(key, (line, value) -> {
            if (isWrong.test(value)) {
                findings.refuse(line, key, line.settings().get(0) + " " + cause);
            }
        });
    }

    private void refuseUnless(String key, Predicate<String> needsOther, String other) {
        refuseIf(key, value -> needsOther.test(value) && !lastByKey.containsKey(other), "needs a " + other);
    }
}
