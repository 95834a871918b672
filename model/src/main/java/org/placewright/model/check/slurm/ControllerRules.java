package org.placewright.model.check.slurm;

import static org.placewright.model.check.slurm.ControllerLines.lists;
import static org.placewright.model.check.slurm.ControllerLines.number;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Words;

/** The rules for the settings of slurm.conf that belong to no node or partition. What depends on the controller's host, such as whether a user or a folder exists, cannot be judged. */
final class ControllerRules {
    static final int MOST_NODES = 1 << 16;

    private static final Pattern UNIT = Pattern.compile("(?i)CR_(CPU|Core|Socket)(_Memory)?");

    private final List<Line> lines;
    private final ControllerLines settings;
    private final Site site;
    private final Findings findings;

    ControllerRules(List<Line> lines, Site site, Findings findings) {
        this.lines = lines;
        this.site = site;
        this.findings = findings;
        settings = new ControllerLines(lines, findings);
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

    /** The files are complete if none that they include is missing. */
    void check(boolean isComplete, int nodes) {
        lines.forEach(this::checkLine);
        new PluginRules(settings, findings).check();
        new OptionRules(settings, findings).check();
        checkNumbers(nodes);
        checkSelection();
        checkPreemption();
        if (Stream.of("SuspendProgram", "ResumeProgram", "SuspendTime").allMatch(settings::has)) {
            settings.refuseIf(
                    "SuspendExcNodes",
                    list -> !Form.HOSTS.accepts(list),
                    Releases.since("23.02"),
                    "is not a host list");
        }
        if (isComplete && site.config().isWhole()) {
            checkWhatIsAbsent();
        }
    }

    private void checkLine(Line line) {
        Line.Setting setting = line.settings().get(0);
        if (settings.counts(line) || Keys.CONTROLLER.isReadAtOnce(setting.key())) {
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
        if (line.defines("PowerAction")
                && !(line.get("Location").orElse("").matches("(?i)slurmctld|slurmd")
                        && !line.get("Program").orElse("").isEmpty())) {
            findings.refuse(line, "", setting + " needs a Program= and a Location= of slurmctld or slurmd");
        }
        if (line.defines("SlurmctldHost") && !setting.value().matches("[^()]*(\\([^)]*\\))?")) {
            findings.refuse(line, "", setting + " is not a host, with any address in parentheses after it");
        }
    }

    private void checkNumbers(int nodes) {
        Stream.of("FirstJobId", "MaxJobCount", "MaxStepCount", "PriorityCalcPeriod")
                .forEach(key -> settings.refuseIf(key, value -> value.matches("[0:-]+"), "is 0"));
        settings.refuseIf("PropagatePrioProcess", value -> number(value) > 2, "is not 0, 1 or 2");
        settings.refuseIf("MaxDBDMsgs", value -> number(value) >= 0 && number(value) < 10_000, "is below 10000");
        settings.refuseIf(
                "MaxNodeCount",
                value -> number(value) >= 0 && number(value) < nodes,
                "is less than the number of nodes");
        settings.refuseIf(
                "MaxNodeCount", value -> number(value) > MOST_NODES, Releases.since("24.11"), "is above " + MOST_NODES);
        // Later releases pass over these two, whatever their values.
        Map.of("GetEnvTimeout", "25.05", "ExtSensorsFreq", "23.11")
                .forEach((key, dropped) -> settings.refuseIf(
                        key,
                        value -> !Form.SHORT.accepts(value),
                        Releases.before(dropped),
                        "is not " + Form.SHORT.description()));
        settings.refuseIf(
                "MaxJobId",
                last -> number(last) >= 0 && number(last) < Math.max(1, number(settings.value("FirstJobId"))),
                "is below FirstJobId");
        settings.with(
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
        settings.with("SelectTypeParameters", (line, list) -> {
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
            settings.refuseIf("MaxNodeCount", any -> true, "needs select/cons_tres");
            settings.with("TopologyPlugin", (line, plugin) -> {
                if (plugin.equals("topology/tree")) {
                    findings.onlyIn(
                            line, "TopologyPlugin", Releases.before("23.11"), "select/linear beside topology/tree");
                }
            });
        }
        settings.refuseIf(
                "GresTypes",
                types -> isShared(types) && !Words.list(types).contains("gpu"),
                "has shares of GPUs, but no gpu");
        settings.refuseIf(
                "GresTypes",
                types -> isShared(types) && site.isLinear(),
                "has shares of GPUs, which need select/cons_tres");
        String priority = settings.value("PriorityType");
        if (!priority.equals("priority/basic")) {
            settings.with(
                    "PriorityWeightTRES",
                    (line, any) -> site.checkWeights(
                            line,
                            "PriorityWeightTRES",
                            priority.isEmpty() ? Releases.since("23.11") : Releases.ALL,
                            findings));
        }
    }

    private void checkPreemption() {
        settings.refuseIf(
                "PreemptMode", mode -> !isPreemptMode(mode), "is not one of OFF, CANCEL, REQUEUE and SUSPEND,GANG");
        settings.refuseIf("PreemptMode", mode -> mode.matches("(?i)suspend|on"), "needs GANG as well");
        settings.refuseIf(
                "PreemptMode",
                mode -> preempts(mode) && settings.value("PreemptType").equals("preempt/none"),
                "needs a PreemptType");
        settings.refuseIf(
                "PreemptType",
                type -> isPreempting(type) && settings.has("PreemptMode") && !preempts(settings.value("PreemptMode")),
                "needs a PreemptMode other than OFF");
    }

    private void checkWhatIsAbsent() {
        settings.refuseUnless("PreemptMode", ControllerRules::preempts, "PreemptType");
        settings.refuseUnless("PreemptType", ControllerRules::isPreempting, "PreemptMode");
        settings.refuseUnless("PriorityDecayHalfLife", time -> time.matches("[0:-]+"), "PriorityUsageResetPeriod");
        settings.refuseUnless("SlurmSchedLogLevel", level -> number(level) > 0, "SlurmSchedLogFile");
        settings.refuseUnless("MCSParameters", any -> true, "MCSPlugin");
        settings.refuseUnless("MCSPlugin", "mcs/group"::equals, "MCSParameters");
        if (!lists(settings.value("PrologFlags"), "Contain|X11|RunInJob")) {
            String cause = "needs PrologFlags=Contain";
            settings.refuseIf("JobContainerType", type -> type.contains("tmpfs"), Releases.since("21.08"), cause);
            settings.refuseIf("NamespaceType", type -> !type.contains("none"), cause);
            settings.refuseIf(
                    "SlurmctldParameters", flags -> lists(flags, "enable_stepmgr"), Releases.since("24.05"), cause);
        }
        settings.refuseIf(
                "TaskPluginParam",
                flags -> lists(flags, "OOMKillStep|SlurmdSpecOverride")
                        && !lists(settings.value("TaskPlugin"), "(task/)?cgroup"),
                "needs TaskPlugin=task/cgroup");
        // Files that do not name the controller's host may have left out its name and its database too.
        if (settings.has("SlurmctldHost") || settings.has("ControlMachine")) {
            settings.refuseUnless("SlurmctldHost", any -> true, "ClusterName");
            settings.refuseIf(
                    "AccountingStorageTRES",
                    any -> site.config().values().has(SlurmConfig.ACCOUNTING_STORAGE_TRES)
                            && !site.config().hasAccounting(),
                    "needs AccountingStorageType=accounting_storage/slurmdbd");
            settings.with("AccountingStorageEnforce", (line, any) -> {
                if (!site.config().hasAccounting() && !line.subject().matches("(?i)0|none")) {
                    findings.mistake(line, "", "AccountingStorageEnforce has no accounts to enforce without slurmdbd");
                }
            });
        }
    }

    private static boolean preempts(String mode) {
        return lists(mode, "cancel|requeue|suspend|on");
    }

    private static boolean isPreempting(String type) {
        return type.matches("preempt/(qos|partition_prio)");
    }

    private static boolean isShared(String types) {
        return Words.list(types).stream().anyMatch(GresRules::isShare);
    }
}
