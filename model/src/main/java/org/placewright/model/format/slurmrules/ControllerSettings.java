package org.placewright.model.format.slurmrules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The controller's settings, whether they come from slurm.conf or from {@code scontrol show config}. */
public final class ControllerSettings {
    /** The cluster's own settings that follow from the controller's. */
    public static final Set<FieldKey> DERIVED = FieldKey.of(
            Settings.POLICY, Settings.PLACEMENT, Settings.WHOLE_NODES, Settings.FAIR_SHARE, Settings.MAX_SWITCH_WAIT);

    /** Placewright's own keys, which no file of Slurm's can set. */
    private static final Set<RuleKey<?>> OWN = Set.of(SlurmConfig.VERSION, SlurmConfig.WHOLE, SlurmConfig.OTHER_KEYS);

    private static final Pattern LICENCE = Pattern.compile("(.+?)(?:[:*=](\\d{1,18}))?");

    private final Map<String, RuleValues> licences = new TreeMap<>();
    private final Set<RuleKey<?>> stated = new HashSet<>();
    private final List<String> otherKeys = new ArrayList<>();
    private RuleValues values = RuleValues.NONE;

    /** A later value of a key replaces an earlier one. Of a key that is not known, or whose value cannot be read, only the name is kept. */
    public void add(String name, String value) {
        String key = name.replaceFirst("\\[\\d+]$", "");
        try {
            switch (key.toLowerCase(Locale.ROOT)) {
                case "licenses" -> addLicences(value);
                case "slurm_version" -> set(SlurmConfig.VERSION, value);
                case "jobdefaults" ->
                    Words.list(value).stream()
                            .map(pair -> pair.split("=", 2))
                            .filter(pair -> pair.length == 2)
                            .forEach(pair -> add(pair[0], pair[1]));
                default -> keyNamed(key).ifPresentOrElse(known -> set(known, value), () -> addUnknown(key, value));
            }
        } catch (Refusal unreadable) {
            otherKeys.add(key);
        }
    }

    boolean states(RuleKey<?> key) {
        return stated.contains(key);
    }

    SiteRules rules(boolean isWhole) {
        return SiteRules.NONE
                .withConfig(values.with(SlurmConfig.WHOLE, Optional.of(isWhole))
                        .withText(SlurmConfig.OTHER_KEYS, String.join(",", otherKeys)))
                .with(RuleTable.LICENCES, licences);
    }

    /** What the settings decide: those that they state, or all if they are whole. */
    Set<FieldKey> covered(boolean isWhole) {
        return RuleTable.CONFIG.keys().stream()
                .filter(key -> stated.contains(key) || (isWhole && !key.equals(SlurmConfig.VERSION)))
                .map(key -> FieldKey.OfRule.of(RuleTable.CONFIG, key))
                .collect(Collectors.toSet());
    }

    /** Puts the settings of a slurm.conf into the cluster that is being read. */
    public void addTo(ImportBuilder builder, String file, boolean isWhole) {
        boolean isComplete = isWhole && builder.manifest().isComplete();
        builder.changeSettings(old -> old.withRules(rules(isWhole)).withSlurmsValues());
        // A file that once had a setting and has lost it says so, but a fragment does not speak for the whole.
        boolean decidesAll = isComplete
                || (!stated.isEmpty()
                        && builder.previous()
                                .filter(old -> !old.rules().config().isWhole())
                                .isPresent());
        Set<FieldKey> licenceKeys = decidesAll || !licences.isEmpty()
                ? Set.of(
                        FieldKey.OfRule.entriesOf(RuleTable.LICENCES),
                        FieldKey.OfRule.of(RuleTable.LICENCES, Licence.TOTAL))
                : Set.of();
        Set<FieldKey> covered = FieldKey.union(covered(decidesAll), licenceKeys);
        if (!covered.isEmpty()) {
            builder.manifest().addScope(file, FileScope.ofCluster(covered, covered(isComplete)));
        }
    }

    private static Optional<RuleKey<?>> keyNamed(String name) {
        return RuleTable.CONFIG.keyNamed(name).filter(key -> !OWN.contains(key));
    }

    private void set(RuleKey<?> key, String value) {
        values = values.withText(key, key.equals(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE) ? withImplied(value) : value);
        stated.add(key);
    }

    /** The controller prints the kinds of enforcement that each one brings with it. */
    public static String withImplied(String enforced) {
        Set<String> kinds = new TreeSet<>(Words.list(enforced.toLowerCase(Locale.ROOT)));
        if (kinds.remove("all")) {
            kinds.addAll(List.of("safe", "qos", "wckeys"));
        }
        if (kinds.remove("2") || kinds.contains("safe")) {
            kinds.add("limits");
        }
        if (kinds.remove("1") || Stream.of("limits", "qos", "wckeys").anyMatch(kinds::contains)) {
            kinds.add("associations");
        }
        if (kinds.contains("nojobs")) {
            kinds.add("nosteps");
        }
        kinds.remove("0");
        return String.join(",", kinds);
    }

    private void addUnknown(String key, String value) {
        if (SlurmSettingTable.of(SlurmSettingTable.Scope.CONTROLLER, key).isEmpty()
                && RuleType.TEXT.parse(value).isPresent()) {
            otherKeys.add(key);
        }
    }

    private void addLicences(String list) {
        licences.clear();
        for (String item : RuleType.TEXT.parse(list).orElse("").split("[,;]", -1)) {
            Matcher licence = LICENCE.matcher(item.strip());
            if (licence.matches()) {
                licences.put(
                        Names.checked("licence", licence.group(1)),
                        RuleValues.NONE.withText(Licence.TOTAL, Objects.requireNonNullElse(licence.group(2), "1")));
            }
        }
    }
}
