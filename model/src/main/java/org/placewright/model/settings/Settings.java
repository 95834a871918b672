package org.placewright.model.settings;

import static org.placewright.model.settings.Setting.Owner.CLUSTER;
import static org.placewright.model.settings.Setting.Owner.QUEUE;
import static org.placewright.model.settings.Setting.Section.GENERAL;
import static org.placewright.model.settings.Setting.Section.LIMITS;
import static org.placewright.model.settings.Setting.Section.SCHEDULING;
import static org.placewright.model.settings.Setting.Section.SITE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.SettingType.Bounded;
import org.placewright.model.settings.SettingType.Choice;
import org.placewright.model.settings.SettingType.Count;
import org.placewright.model.settings.SettingType.Flag;
import org.placewright.model.settings.SettingType.NameList;
import org.placewright.model.settings.SettingType.OptionalTime;
import org.placewright.model.settings.SettingType.Text;
import org.placewright.model.settings.SettingType.Time;
import org.placewright.model.text.Words;

/**
 * Every setting of a queue and of the cluster, in the order of the cluster file.
 *
 * <p>A new one is a constant here, and the code that obeys or translates it. Its key in the file, its option, its row in the
 * inspector, its part in diffs and imports, and the note of each export that leaves it out all follow. {@code SchemaTest}
 * writes the JSON Schema that has it.
 */
public final class Settings {
    /** Slurm's highest priority tier. */
    public static final int MAX_PRIORITY = 65_533;

    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    public static final Setting<Boolean> DEFAULT = declare(setting("default", new Flag(false), GENERAL, QUEUE)
            .help("It takes the jobs that name no queue.")
            .caption("Default: takes jobs that name none")
            .rowId("flag-default"));

    public static final Setting<Boolean> ASSUMED_DEFAULT =
            declare(setting("assumedDefault", new Flag(false), GENERAL, QUEUE)
                    .help(
                            "The imported files do not say which queue is the default. This one is taken for it while no queue is.")
                    .caption("Assumed to be the default")
                    .shownWhen(values -> values.has(Settings.ASSUMED_DEFAULT)));
    public static final Setting<Boolean> SCARCE = declare(setting("scarce", new Flag(false), GENERAL, QUEUE)
            .help("Its nodes are few and in demand.")
            .caption("Scarce: its nodes are in demand")
            .rowId("flag-scarce"));

    public static final Setting<Boolean> ENABLED = declare(setting("enabled", new Flag(true), GENERAL, QUEUE)
            .help("It accepts new jobs.")
            .caption("Enabled: accepts jobs")
            .rowId("flag-enabled"));

    public static final Setting<Boolean> STARTED = declare(setting("started", new Flag(true), GENERAL, QUEUE)
            .help("It starts the jobs that it holds.")
            .caption("Started: runs jobs")
            .rowId("flag-started"));

    public static final Setting<Integer> PRIORITY =
            declare(setting("priority", new Bounded(1, 0, MAX_PRIORITY), GENERAL, QUEUE)
                    .help("Higher goes first.")
                    .prompt("higher goes first"));

    public static final Setting<OptionalLong> MAX_TIME = declare(setting("maxTime", OptionalTime.LIMIT, LIMITS, QUEUE)
            .label("longest time")
            .help("The longest time that a job may ask for.")
            .caption("Time")
            .prompt("no limit"));

    public static final Setting<OptionalLong> DEFAULT_TIME =
            declare(setting("defaultTime", OptionalTime.LIMIT, LIMITS, QUEUE)
                    .help("The time of a job that states none.")
                    .prompt("the limit"));

    public static final Setting<OptionalInt> MIN_NODES = declare(setting("minNodes", new Count(1), LIMITS, QUEUE)
            .label("fewest nodes")
            .help("The fewest nodes for one job.")
            .prompt("no limit"));

    public static final Setting<OptionalInt> MAX_NODES = declare(setting("maxNodes", new Count(1), LIMITS, QUEUE)
            .label("most nodes")
            .help("The most nodes for one job.")
            .prompt("no limit"));

    /** The most that one job may have, for each kind of device. */
    public static final Map<ResourceKind, Setting<OptionalInt>> MAX_PER_JOB = declareMaxPerJob();

    public static final Setting<OptionalInt> MAX_GPUS = Objects.requireNonNull(MAX_PER_JOB.get(ResourceKind.GPUS));
    public static final Setting<OptionalInt> MAX_RUNNING = declare(setting("maxRunning", new Count(1), LIMITS, QUEUE)
            .label("most running jobs")
            .help("The most jobs that run at once.")
            .caption("Running jobs")
            .prompt("no limit"));

    public static final Setting<OptionalInt> MAX_RUNNING_PER_USER =
            declare(setting("maxRunningPerUser", new Count(1), LIMITS, QUEUE)
                    .label("most running jobs for each user")
                    .help("The most jobs of one user that run at once.")
                    .caption("Each user's")
                    .prompt("no limit"));

    public static final Setting<Optional<Policy>> POLICY =
            declare(setting("policy", new Choice<>(Policy.DEFAULT), SCHEDULING, CLUSTER, QUEUE)
                    .help("Which waiting jobs may start.")
                    .paramLabel("P"));

    public static final Setting<Optional<Placement>> PLACEMENT =
            declare(setting("placement", new Choice<>(Placement.DEFAULT), SCHEDULING, CLUSTER, QUEUE)
                    .help("Which free nodes a job gets.")
                    .paramLabel("P"));

    public static final Setting<Boolean> WHOLE_NODES =
            declare(setting("wholeNodes", new Flag(false), SCHEDULING, CLUSTER, QUEUE)
                    .help("Jobs never share a node.")
                    .caption("Jobs never share a node"));

    public static final Setting<OptionalLong> PLACE_WAIT =
            declare(setting("placeWait", OptionalTime.WAIT, SCHEDULING, CLUSTER, QUEUE)
                    .label("wait for a good place")
                    .help("How long a job may wait for a place with few hops.")
                    .caption("Place wait")
                    .prompt("for few hops: 10m"));

    public static final Setting<List<String>> SET_KEYS =
            declare(setting("setKeys", new NameList("set key"), SCHEDULING, CLUSTER, QUEUE)
                    .help("The keys of the placement sets that jobs use; all when left out.")
                    .paramLabel("KEY,KEY...")
                    .prompt("all")
                    .shownWhen(values -> usesSets(values) || values.has(Settings.SET_KEYS)));

    public static final Setting<Boolean> SPAN_SETS = declare(setting("spanSets", new Flag(true), SCHEDULING, CLUSTER)
            .help("A job that fits no placement set may use any nodes.")
            .caption("A job that fits no set may span them")
            .shownWhen(Settings::usesSets));

    public static final Setting<Boolean> ONLY_EXPLICIT_SETS =
            declare(setting("onlyExplicitSets", new Flag(false), SCHEDULING, CLUSTER)
                    .help("Nodes in no set do not make up one.")
                    .caption("Nodes in no set do not make up one")
                    .shownWhen(Settings::usesSets));

    public static final Setting<OptionalLong> FAIR_SHARE =
            declare(setting("fairShare", OptionalTime.POSITIVE, SITE, CLUSTER)
                    .help("The half-life of a user's past usage.")
                    .prompt("off, or a half-life: 7d"));

    public static final Setting<Long> MAX_SWITCH_WAIT = declare(setting("maxSwitchWait", new Time(300L), SITE, CLUSTER)
            .label("longest wait for switches")
            .help("The longest that a job waits for its --switches.")
            .caption("Switch wait"));

    public static final Setting<String> MODULE_PATH = declare(setting("modulePath", new Text(), SITE, CLUSTER)
            .help("Folders of software modules, joined by colons, for the submit form's check.")
            .paramLabel("DIRS")
            .prompt("none"));

    public static final Setting<String> NETWORK = declare(setting("network", new Text(), SITE, CLUSTER)
            .label("network for placement")
            .help("Of several networks, the one that decides placement: its name, or one of its switches.")
            .paramLabel("NAME")
            .caption("Network")
            .prompt("the one with most bandwidth"));

    private Settings() {}

    public static List<Setting<?>> all() {
        return Collections.unmodifiableList(DECLARED);
    }

    public static List<Setting<?>> of(Setting.Owner owner) {
        return DECLARED.stream().filter(setting -> setting.belongsTo(owner)).toList();
    }

    public static Optional<Setting<?>> withKey(String key) {
        return DECLARED.stream().filter(setting -> setting.key().equals(key)).findFirst();
    }

    private static boolean usesSets(SettingValues values) {
        return Placement.of(values) == Placement.SETS;
    }

    private static <T> Setting.Builder<T> setting(
            String key, SettingType<T> type, Setting.Section section, Setting.Owner... owners) {
        return new Setting.Builder<>(key, type, section, owners);
    }

    private static <T> Setting<T> declare(Setting.Builder<T> declaration) {
        Setting<T> setting = declaration.build(DECLARED.size());
        DECLARED.add(setting);
        return setting;
    }

    private static Map<ResourceKind, Setting<OptionalInt>> declareMaxPerJob() {
        Map<ResourceKind, Setting<OptionalInt>> limits = new LinkedHashMap<>();
        for (ResourceKind kind : ResourceKind.devices()) {
            limits.put(
                    kind,
                    declare(setting("max" + Words.capitalised(kind.key()), new Count(0), LIMITS, QUEUE)
                            .label("most " + kind.label())
                            .help("The most " + kind.label() + " for one job; 0 hands out no " + kind.label() + ".")
                            .prompt("no limit")));
        }
        return Collections.unmodifiableMap(limits);
    }
}
