package org.placewright.model.settings;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A kept setting whose value names other parts of the cluster.
 *
 * @param key the keys of such settings, in any case
 * @param names the parts of the value that are lists of names: the pattern's first group, wherever it matches
 */
public record PassthroughReference(
        Subject subject, Set<PassthroughSettings.Dialect> dialects, Pattern key, Pattern names, Listing listing) {
    public enum Subject {
        QUEUE,
        NODE,
        /** A host, which need not be a node, and is still there when its node is deleted. */
        HOST,
        TAG,
        BLOCK,
        SWITCH
    }

    public enum Listing {
        COMMAS,
        COLONS,
        HOST_LIST;

        private List<String> split(String text) {
            try {
                return this == HOST_LIST
                        ? HostList.expand(text)
                        : this == COMMAS ? Words.list(text) : List.of(text.split(":", -1));
            } catch (Refusal notAList) {
                return List.of();
            }
        }

        private String join(List<String> names) {
            return this == HOST_LIST && !names.isEmpty()
                    ? HostList.foldInOrder(names)
                    : String.join(this == COLONS ? ":" : ",", names);
        }
    }

    private static final String WHOLE = "(.+)";
    private static final Set<PassthroughSettings.Dialect> SLURM =
            Set.of(PassthroughSettings.Dialect.SLURM, PassthroughSettings.Dialect.SLURM_CONTROLLER);
    private static final Set<PassthroughSettings.Dialect> NODE_SETS =
            Set.of(PassthroughSettings.Dialect.SLURM_NODESETS);
    private static final Set<PassthroughSettings.Dialect> TOPOLOGY = Set.of(PassthroughSettings.Dialect.SLURM_TOPOLOGY);
    private static final Set<PassthroughSettings.Dialect> PBS =
            Set.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE);
    private static final String PROPERTIES =
            "resources_default\\.(neednodes|nodes|features?)|required_login_property|features_required";

    public static final List<PassthroughReference> ALL = List.of(
            of(Subject.QUEUE, SLURM, "Alternate|SuspendExcParts", WHOLE, Listing.COMMAS),
            of(Subject.QUEUE, PBS, "route_destinations|queue", WHOLE, Listing.COMMAS),
            of(Subject.QUEUE, PBS, "default_qsub_arguments", "(?<!\\S)-q\\s*(\\S+)", Listing.COMMAS),
            of(Subject.NODE, SLURM, "SuspendExcNodes", "(?:^|,)([^:]+)(?::\\d+)?", Listing.HOST_LIST),
            of(Subject.NODE, NODE_SETS, ".*", "(?i)\\s*\\bNodes=(?!ALL\\b)(\\S+)", Listing.HOST_LIST),
            of(Subject.NODE, TOPOLOGY, "ring .*", WHOLE, Listing.HOST_LIST),
            of(Subject.NODE, TOPOLOGY, "entry .*", "(?<=\"nodes\": ?\")([^\"]+)", Listing.HOST_LIST),
            of(Subject.NODE, PBS, "resources_available\\..*", "^@(.+)", Listing.COMMAS),
            of(Subject.NODE, PBS, "(default_chunk|resources_default)\\.vnode", WHOLE, Listing.COMMAS),
            of(Subject.HOST, SLURM, "AllocNodes", WHOLE, Listing.HOST_LIST),
            of(
                    Subject.HOST,
                    PBS,
                    "Mom|\\w+\\.host|submit_hosts|node_submit_exceptions|default_node",
                    WHOLE,
                    Listing.COMMAS),
            of(Subject.HOST, PBS, "acl_(resv_)?hosts", "(?:^|(?<=,))\\s*[-+]?([^,]+)", Listing.COMMAS),
            of(Subject.HOST, PBS, "acl_(resv_)?users|acl_roots|managers|operators", "@([^,]+)", Listing.COMMAS),
            of(Subject.HOST, PBS, PROPERTIES, WHOLE, Listing.COLONS),
            of(Subject.TAG, NODE_SETS, ".*", "(?i)\\s*\\bFeature=(\\S+)", Listing.COMMAS),
            of(Subject.TAG, PBS, PROPERTIES, WHOLE, Listing.COLONS),
            of(Subject.TAG, PBS, "resources_default\\.select", "(?i):([\\w-]+)=(?:true|false)", Listing.COMMAS),
            of(Subject.BLOCK, TOPOLOGY, "BlockOrder", WHOLE, Listing.HOST_LIST),
            of(Subject.BLOCK, SLURM, "Topology", "(?<=^|,)[^:,]+:([^,]+)", Listing.COLONS),
            of(Subject.SWITCH, SLURM, "Topology", "(?<=^|,)[^:,]+:([^,]+)", Listing.COLONS));

    private static PassthroughReference of(
            Subject subject, Set<PassthroughSettings.Dialect> dialects, String key, String names, Listing listing) {
        return new PassthroughReference(
                subject, dialects, Pattern.compile(key, Pattern.CASE_INSENSITIVE), Pattern.compile(names), listing);
    }

    public boolean isIn(PassthroughSettings.Dialect dialect, String setting) {
        return dialects.contains(dialect) && key.matcher(setting).matches();
    }

    public Stream<String> namesIn(String value) {
        return names.matcher(value).results().flatMap(match -> listing.split(match.group(1)).stream());
    }

    /** Replaces each name by others or by none. A list that is left empty goes, with the words that belong to it. */
    public String rewrite(String value, Function<String, List<String>> map) {
        String changed = names.matcher(value).replaceAll(match -> {
            List<String> old = listing.split(match.group(1));
            List<String> mapped =
                    old.stream().flatMap(name -> map.apply(name).stream()).toList();
            return Matcher.quoteReplacement(
                    mapped.equals(old)
                            ? match.group()
                            : mapped.isEmpty()
                                    ? ""
                                    : value.substring(match.start(), match.start(1))
                                            + listing.join(mapped)
                                            + value.substring(match.end(1), match.end()));
        });
        return changed.equals(value) ? value : changed.replaceFirst("^[, ]+", "");
    }
}
