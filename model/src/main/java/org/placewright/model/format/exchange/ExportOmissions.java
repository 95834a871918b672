package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.RulesSummary;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/** The notes on what an export leaves out, for the parts of a cluster that several targets lack. */
public record ExportOmissions(Cluster cluster, String target, ExportNotes notes) {
    private static final String NO_DESCRIPTION = " has no description or scarce mark for a queue";

    /** For a target that knows a tag only by its name and its nodes. */
    public ExportOmissions tagDetails() {
        for (Tag tag : cluster.tags()) {
            if (!tag.description().isEmpty()
                    || tag.status() != Tag.Status.UNRATED
                    || !tag.replacement().isEmpty()) {
                notes.add(target + " has no description or status for a tag", tag.name());
            }
            if (cluster.members(tag).isEmpty()) {
                notes.add("tags on no node are left out", tag.name());
            }
            tag.aliases().forEach(alias -> notes.add("aliases are written as tags of their own", alias));
        }
        cluster.tagGroups().forEach(group -> notes.add(target + " has no tag groups", group.name()));
        return this;
    }

    /** For a target that lists the nodes of its groups. */
    public ExportOmissions rules() {
        cluster.groups().all().forEach(group -> {
            if (group.members() instanceof Members.Rule rule && !rule.equals(Members.ALL)) {
                notes.add("rules are written as the nodes that they select now", group.label());
            }
            if (group.members() instanceof Members.Listed listed
                    && listed.names().size() > cluster.members(group).size()) {
                notes.add("names of nodes that are not defined are left out", group.label());
            }
        });
        return this;
    }

    /** For a target that has queues, though with no descriptions. Every setting that it does not list gets a note. */
    public ExportOmissions settingsBut(Collection<Setting<?>> written) {
        return settings(values -> values.only(setting -> !written.contains(setting)));
    }

    /** Notes the settings that are left once the operator has taken out those that the target writes. */
    public ExportOmissions settings(UnaryOperator<SettingValues> unwritten) {
        ofCluster(unwritten.apply(cluster.settings().values()));
        for (Queue queue : cluster.queues()) {
            if (!queue.description().isEmpty()) {
                notes.add(target + NO_DESCRIPTION, queue.name());
            }
            ofQueue(queue, unwritten.apply(queue.settings()));
        }
        return this;
    }

    /** For a target that writes no setting, and has said that queues lose theirs. */
    public ExportOmissions allSettings() {
        ofCluster(cluster.settings().values());
        cluster.queues().forEach(queue -> ofQueue(queue, queue.settings().only(Setting.Section.SCHEDULING)));
        return this;
    }

    private void ofCluster(SettingValues unwritten) {
        SiteRules rules = cluster.rules();
        if (rules.config().isWhole() || !rules.withConfig(RuleValues.NONE).isEmpty()) {
            notes.add(
                    target.equals("Slurm")
                            ? "of the site's rules only the policy is written, and not the reservations or the other settings of slurm.conf"
                            : "the site's rules are not written, and hold only where the scheduler has them already: "
                                    + String.join(", ", RulesSummary.counts(rules.withoutUsage())));
        }
        for (Setting<?> setting : unwritten.stated()) {
            if (List.of(Settings.FAIR_SHARE, Settings.MAX_SWITCH_WAIT, Settings.MODULE_PATH)
                    .contains(setting)) {
                notes.add(
                        "Placewright's own settings for fair share, the longest wait for switches and the module path are not written");
            } else {
                notes.add(note(setting), "the cluster");
            }
        }
    }

    private void ofQueue(Queue queue, SettingValues unwritten) {
        for (Setting<?> setting : unwritten.stated()) {
            notes.add(
                    setting.equals(Settings.SCARCE) ? target + NO_DESCRIPTION : note(setting),
                    setting.section() == Setting.Section.SCHEDULING ? queue.label() : queue.name());
        }
    }

    private static String note(Setting<?> setting) {
        return switch (setting.section()) {
            case GENERAL, SITE -> "the setting " + Words.quote(setting.label()) + " is not written";
            case LIMITS -> "the limit on the " + setting.label() + " is not written";
            case SCHEDULING -> "the policy, placement and other scheduling settings are not written";
        };
    }

    /** No target has the outages of the fabric. */
    public ExportOmissions outages() {
        cluster.outages()
                .forEach(outage -> notes.add(
                        "outages of the fabric are not written", outage.part().toString()));
        return this;
    }

    public ExportOmissions sets() {
        cluster.sets().forEach(set -> notes.add(target + " has no placement sets", set.name()));
        return this;
    }

    /** Every kind of resource that the target does not list gets a note. */
    public ExportOmissions resourcesBut(ResourceKind... written) {
        cluster.nodes().kinds().stream()
                .filter(kind -> !List.of(written).contains(kind))
                .forEach(kind -> nodes(
                        "the nodes' " + kind.label() + " are not written",
                        spec -> spec.hardware().states(kind)));
        return this;
    }

    public ExportOmissions attributes() {
        cluster.nodes().attributeNames().forEach(name -> notes.add(target + " has no node attributes", name));
        return this;
    }

    public ExportOmissions fabric(String instead) {
        if (!cluster.wiring().equals(Wiring.NONE)) {
            notes.add(target + " has no switches or links" + instead);
        }
        return this;
    }

    /** Passthrough settings of any dialect but those that are written. */
    public ExportOmissions passthroughExcept(PassthroughSettings.Dialect... written) {
        if (!List.of(written).contains(PassthroughSettings.Dialect.SLURM)) {
            cluster.nodeTypes().stream()
                    .filter(type -> !type.spec().passthrough().equals(PassthroughSettings.NOTHING))
                    .forEach(type -> notes.add(
                            "a node type's sockets, threads, reserve and weight are not written", type.name()));
        }
        Stream.of(
                        Stream.of(cluster.settings().passthrough()),
                        cluster.queues().stream().map(Queue::passthrough),
                        cluster.nodes().list().stream()
                                .map(Node::spec)
                                .distinct()
                                .map(spec -> cluster.typeOf(spec)
                                        .map(type -> type.settingsBeyond(spec))
                                        .orElse(spec.passthrough())))
                .flatMap(passthrough -> passthrough)
                .distinct()
                .forEach(passthrough -> passthrough.settings().forEach((dialect, settings) -> {
                    if (!List.of(written).contains(dialect)) {
                        settings.keySet().stream()
                                .filter(key -> !PbsKeys.isRemark(key))
                                .forEach(key ->
                                        notes.add("settings kept for " + Words.of(dialect) + " are left out", key));
                    }
                }));
        return this;
    }

    /** Adds a note that names the nodes for which it holds, if there are any. */
    public ExportOmissions nodes(String note, Predicate<NodeSpec> affected) {
        NodeSet nodes = cluster.nodes().where(node -> affected.test(node.spec()));
        if (!nodes.isEmpty()) {
            notes.add(note, HostList.brief(cluster.nodes().names(nodes)));
        }
        return this;
    }
}
