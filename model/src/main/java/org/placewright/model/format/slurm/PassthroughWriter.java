package org.placewright.model.format.slurm;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/** Writes the passthrough settings of nodes and partitions so that the target version of Slurm accepts them. */
record PassthroughWriter(Optional<SlurmVersion> version, Predicate<String> isUnwrittenTopology, ExportNotes notes) {
    /** The releases that brought the later keys. An earlier one does not start with a key that it does not know. */
    private static final Map<String, SlurmVersion> SINCE = Map.of(
            "parameters",
            new SlurmVersion(25, 11),
            "gresconf",
            new SlurmVersion(25, 11),
            "maxcpuspersocket",
            new SlurmVersion(23, 2),
            "powerdownonidle",
            new SlurmVersion(23, 2),
            "exclusivetopo",
            new SlurmVersion(24, 5),
            "restrictedcorespergpu",
            new SlurmVersion(24, 5),
            "topology",
            SlurmVersion.WITH_YAML,
            "exclusive",
            new SlurmVersion(26, 5));

    /** A setting, unless its key could not have come from Slurm or would override one of ours. */
    Optional<String> write(String key, String value, Set<String> modelled) {
        if (!key.matches("[A-Za-z][A-Za-z0-9_]*") || modelled.contains(key.toLowerCase(Locale.ROOT))) {
            notes.add("these kept settings are not valid here, and are left out", Words.quote(key));
            return Optional.empty();
        }
        if (!isKnown(key)) {
            notes.add("Slurm " + version.orElseThrow() + " does not have these settings, so they are left out", key);
            return Optional.empty();
        }
        if (key.equalsIgnoreCase("Topology")
                && Words.list(value).stream()
                        .anyMatch(path -> isUnwrittenTopology.test(path.replaceFirst(":.*", "")))) {
            notes.add(
                    "the export does not have these topologies, so the settings that name them are left out; import your topology.yaml to keep them",
                    value.replaceFirst(":.*", ""));
            return Optional.empty();
        }
        return Optional.of(ConfLine.setting(key, value));
    }

    /** A partition's settings, with its exclusive use in the nearest form that the version has. */
    Map<String, String> of(Queue queue) {
        Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        settings.putAll(queue.passthrough().of(PassthroughSettings.Dialect.SLURM));
        if (!isKnown("Exclusive")) {
            String exclusive = Objects.requireNonNullElse(settings.remove("Exclusive"), "");
            if (exclusive.equalsIgnoreCase("USER")) {
                settings.put("ExclusiveUser", "YES");
            }
            if (exclusive.equalsIgnoreCase("TOPO")) {
                settings.put("ExclusiveTopo", "YES");
            }
            if (exclusive.matches("(?i)NODE|TOPO")) {
                settings.put("OverSubscribe", "EXCLUSIVE");
            }
        }
        if (!isKnown("ExclusiveTopo") && "YES".equalsIgnoreCase(settings.get("ExclusiveTopo"))) {
            settings.put("OverSubscribe", "EXCLUSIVE");
        }
        return settings;
    }

    private boolean isKnown(String key) {
        SlurmVersion since = SINCE.get(key.toLowerCase(Locale.ROOT));
        return since == null || version.map(target -> target.isAtLeast(since)).orElse(true);
    }
}
