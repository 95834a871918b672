package org.placewright.model.check.slurm;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Words;

/**
 * What a line of a node or a partition is judged against. Only a whole configuration says that something is absent.
 *
 * @param topologies the names in topology.yaml, each with its switches, blocks or rings; empty if there is no such file
 */
public record Site(SiteRules rules, Map<String, Topology> topologies) {
    /** Slurm's name for the one topology that there is without a topology.yaml. */
    public static final String WITHOUT_YAML = "default";

    private static final Pattern ALWAYS_TRACKED = Pattern.compile("(?i)cpu|mem|energy|node|billing|fs/disk|vmem|pages");
    private static final Pattern WEIGHT =
            Pattern.compile("(?i)([^=]+)=(?=.)[-+]?[\\d.]*+(?:e[-+]?\\d+)?(?:[kmgtp].*)?");

    /**
     * Where in a topology a node can be.
     *
     * @param units the switches, blocks or rings in which a node may ask to be; empty where they are not known
     * @param upper the switches among them that have children, and so take no node themselves
     */
    public record Topology(Optional<Set<String>> units, Set<String> upper) {
        static final Topology UNKNOWN = new Topology(Optional.empty(), Set.of());

        /** Of the lines that topology.conf has for it. */
        public static Topology of(List<Line> lines) {
            return lines.isEmpty()
                    ? UNKNOWN
                    : new Topology(
                            Optional.of(lines.stream().map(Line::subject).collect(Collectors.toSet())),
                            lines.stream()
                                    .filter(line -> line.has("Switches") && !line.has("Nodes"))
                                    .map(Line::subject)
                                    .collect(Collectors.toSet()));
        }
    }

    SlurmConfig config() {
        return rules.config();
    }

    boolean selects(String unit) {
        return config().values().list(SlurmConfig.SELECT_TYPE_PARAMETERS).stream()
                .anyMatch(flag -> flag.toUpperCase(Locale.ROOT).startsWith(unit));
    }

    /** Releases differ in their default, so a configuration that names none counts as neither. */
    boolean isLinear() {
        return config().values().text(SlurmConfig.SELECT_TYPE).equals("select/linear");
    }

    boolean isConsumable() {
        return config().values().text(SlurmConfig.SELECT_TYPE).startsWith("select/cons_");
    }

    /** Files that enforce accounting without naming its storage are taken to have left that line out. */
    boolean lacksAccounting() {
        return config().isWhole()
                && !config().hasAccounting()
                && !config().values().has(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                && rules.qos().isEmpty();
    }

    boolean lacksQos(String name) {
        return lacksAccounting()
                || (!rules.qos().isEmpty()
                        && rules.qos().stream().noneMatch(qos -> qos.name().equalsIgnoreCase(name)));
    }

    boolean lacksGresType(String name) {
        return config().isWhole()
                && config().values().list(SlurmConfig.GRES_TYPES).stream().noneMatch(name::equalsIgnoreCase);
    }

    /** Checks a list such as {@code CPU=1.0,Mem=0.25G}. */
    void checkWeights(Line line, String key, Releases releases, Findings findings) {
        for (String item : line.get(key).orElse("").split(",", -1)) {
            Matcher weight = WEIGHT.matcher(item);
            if (weight.matches() && lacksTres(weight.group(1))) {
                findings.refuse(
                        line,
                        key,
                        releases,
                        key + " weighs " + Words.quote(weight.group(1))
                                + ", which AccountingStorageTRES does not list");
            } else if (!item.isEmpty() && !weight.matches()) {
                findings.refuse(
                        line, key, releases, Words.quote(item) + " in " + key + " is not a weight such as Mem=0.25G");
            }
        }
    }

    private boolean lacksTres(String name) {
        if (ALWAYS_TRACKED.matcher(name).matches()) {
            return false;
        }
        // With a database, Slurm also tracks some of the others unasked.
        boolean mayBeListed = name.matches("(?i)(gres|license|bb|fs|ic)/.+");
        return !mayBeListed
                || (config().isWhole()
                        && (name.matches("(?i)gres/(?!gpumem|gpuutil).*") || lacksAccounting())
                        && config().values().list(SlurmConfig.ACCOUNTING_STORAGE_TRES).stream()
                                .noneMatch(name::equalsIgnoreCase));
    }

    /** Checks the name in a {@code Topology=}. */
    Optional<Topology> checkTopology(Line line, String name, Findings findings) {
        if (topologies.isEmpty() ? !name.equals(WITHOUT_YAML) : !topologies.containsKey(name)) {
            findings.refuse(
                    line,
                    "Topology",
                    "Topology= names " + Words.quote(name) + ", which is in no topology.yaml that was given");
        }
        return Optional.ofNullable(topologies.get(name));
    }
}
