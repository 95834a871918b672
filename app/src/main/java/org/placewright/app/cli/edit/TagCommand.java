package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tag",
        description = "Edit tags.",
        customSynopsis = {
            "placewright tag CLUSTER add|remove TAG SELECTION", "       placewright tag CLUSTER set TAG [OPTIONS]",
                    "       placewright tag CLUSTER rename|merge TAG OTHER",
            "       placewright tag CLUSTER delete TAG",
                    "       placewright tag CLUSTER group NAME TAG,TAG... [--scope SELECTION]",
                    "       placewright tag CLUSTER ungroup NAME"
        },
        footer = {
            "Examples:",
            "  placewright tag site.yaml add bigmem 'memory>=512GB'",
            "  placewright tag site.yaml set kf --rule 'Fermi | K20m' --status recommended"
        })
public final class TagCommand extends EditCommand {
    @Option(names = "--description", paramLabel = "TEXT")
    @Nullable
    String description;

    @Option(names = "--status", description = "unrated, recommended, discouraged or deprecated.")
    Tag.@Nullable Status status;

    @Option(names = "--replacement", paramLabel = "TAG", description = "What to use instead of a deprecated tag.")
    @Nullable
    String replacement;

    @Option(names = "--aliases", paramLabel = "NAME,NAME...", description = "Old names that still work.")
    @Nullable
    String aliases;

    @Mixin
    MembersOptions members;

    @Option(
            names = "--scope",
            paramLabel = "SELECTION",
            description = "The nodes that must have one of a group's tags (default all).")
    Selection scope = new Selection.All();

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add TAG SELECTION", cluster -> TagEdits.add(operand(0), selected(cluster, 1))),
                new Verb("remove TAG SELECTION", cluster -> TagEdits.remove(operand(0), selected(cluster, 1))),
                new Verb(
                        "set TAG",
                        Set.of("--description", "--status", "--replacement", "--aliases", "--nodes", "--rule"),
                        this::set),
                new Verb(
                        "rename TAG NEW-NAME",
                        cluster ->
                                TagEdits.rename(cluster.requireTag(operand(0)).name(), operand(1))),
                new Verb("merge TAG INTO", cluster -> TagEdits.merge(operand(0), operand(1))),
                new Verb("delete TAG", cluster -> TagEdits.delete(operand(0))),
                new Verb(
                        "group NAME TAG,TAG...",
                        Set.of("--scope"),
                        cluster -> TagEdits.putGroup(new TagGroup(operand(0), Words.list(operand(1)), scope))),
                new Verb("ungroup NAME", cluster -> TagEdits.deleteGroup(operand(0))));
    }

    private Edit set(Cluster cluster) {
        UnaryOperator<Tag> change = old -> {
            Tag.Status rated = status != null
                    ? status
                    : replacement == null || replacement.isEmpty() ? old.status() : Tag.Status.DEPRECATED;
            return new Tag(
                    old.name(),
                    members.in(cluster, old.members()),
                    Objects.requireNonNullElse(description, old.description()),
                    rated,
                    Objects.requireNonNullElse(replacement, rated == Tag.Status.DEPRECATED ? old.replacement() : ""),
                    aliases == null ? old.aliases() : Words.list(aliases));
        };
        boolean creates = cluster.tag(operand(0)).isEmpty() && members.areGiven();
        return creates
                ? TagEdits.create(change.apply(Tag.of(operand(0), Members.NONE)))
                : TagEdits.change(operand(0), change);
    }
}
