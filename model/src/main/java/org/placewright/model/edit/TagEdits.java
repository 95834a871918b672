package org.placewright.model.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of tags and tag groups. */
public final class TagEdits {
    private TagEdits() {}

    /** Creates the tag if need be. The nodes lose the other tags of any group that this one is in. */
    public static Edit add(String name, List<String> nodes) {
        return new Edit("Tag " + Edit.nodesLabel(nodes) + " with " + name, cluster -> {
            MemberEdits.requireNodes(cluster, nodes);
            Tag tag = cluster.tag(name).orElseGet(() -> Tag.of(name, Members.NONE));
            Set<String> exclusiveWith = cluster.tagGroups().stream()
                    .filter(group -> group.tags().contains(tag.name()))
                    .flatMap(group -> group.tags().stream())
                    .collect(Collectors.toSet());
            List<Tag> others = cluster.tags().stream()
                    .map(other -> exclusiveWith.contains(other.name()) && other.members() instanceof Members.Listed
                            ? other.withMembers(MemberEdits.without(other, nodes))
                            : other)
                    .toList();
            return put(cluster.withTags(others), tag.withMembers(MemberEdits.with(tag, nodes)));
        });
    }

    /** The names are as a user types several, with commas. */
    public static Edit addEach(String names, List<String> nodes) {
        List<String> tags = Stream.of(names.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        if (tags.isEmpty()) {
            throw new Refusal("give a tag");
        }
        return Edit.all(
                "Tag " + Edit.nodesLabel(nodes) + " with " + String.join(", ", tags),
                tags.stream().map(tag -> add(tag, nodes)).toList());
    }

    /** A tag that is left with no nodes, and of which nothing else is known, goes too. */
    public static Edit remove(String name, List<String> nodes) {
        return new Edit("Remove tag " + name + " from " + Edit.nodesLabel(nodes), cluster -> {
            Tag tag = cluster.requireTag(name);
            Tag left = tag.withMembers(MemberEdits.without(tag, nodes));
            boolean bare = left.equals(Tag.of(tag.name(), Members.NONE)) && !isReferredTo(cluster, tag);
            return bare ? delete(tag.name()).applyTo(cluster) : put(cluster, left);
        });
    }

    public static Edit create(Tag tag) {
        return new Edit(
                "Create tag " + tag.name(),
                cluster -> checked(
                        cluster.withTags(Stream.concat(cluster.tags().stream(), Stream.of(tag))
                                .toList()),
                        tag,
                        true));
    }

    /** Changes anything but the name. Rules that use an alias which is dropped get the tag's name instead. */
    public static Edit change(String name, UnaryOperator<Tag> change) {
        return new Edit("Change tag " + name, cluster -> {
            Tag old = cluster.requireTag(name);
            Tag tag = change.apply(old).withName(old.name());
            Groups redirected = MemberEdits.redirect(
                    cluster,
                    old,
                    term -> tag.spellings().contains(((Selection.Named) term).name())
                            ? term
                            : withName(cluster, term, old.name()));
            return checked(
                    put(cluster.withGroups(redirected), tag),
                    tag,
                    !tag.members().equals(old.members()));
        });
    }

    public static Edit rename(String name, String newName) {
        return new Edit("Rename tag " + name + " to " + newName, cluster -> {
                    Tag tag = cluster.requireTag(name);
                    if (cluster.tag(newName)
                            .filter(other -> !other.name().equals(tag.name()))
                            .isPresent()) {
                        throw new Refusal(
                                "there is already a tag named " + Words.quote(newName) + "; merge the two instead");
                    }
                    Cluster redirected =
                            PassthroughEdits.ofTag(redirected(cluster, tag, newName), tag.name(), Optional.of(newName));
                    Tag own = redirected.requireTag(tag.name());
                    Tag renamed = own.withName(newName)
                            .withAliases(own.aliases().stream()
                                    .filter(alias -> !alias.equals(newName))
                                    .toList());
                    return redirected.withTags(MemberEdits.replaced(redirected.tags(), own::equals, renamed));
                })
                .renaming(Selection.Space.TAG, List.of(name), List.of(newName));
    }

    /** The target gains the tag's nodes, and its name as an alias, so that users' scripts keep working. */
    public static Edit merge(String name, String into) {
        return new Edit("Merge tag " + name + " into " + into, cluster -> {
            Tag source = cluster.requireTag(name);
            Tag target = cluster.requireTag(into);
            if (source.equals(target)) {
                throw new Refusal("a tag cannot be merged into itself");
            }
            Cluster redirected = redirected(cluster, source, target.name());
            Tag merged = redirected
                    .requireTag(into)
                    .withAliases(Stream.concat(target.aliases().stream(), source.spellings().stream())
                            .toList());
            if (Rules.isCircular(redirected, merged) || !cluster.members(target).containsAll(cluster.members(source))) {
                merged = merged.withMembers(new Members.Listed(
                        cluster.nodes().names(cluster.members(target).or(cluster.members(source)))));
            }
            return put(
                    redirected.withTags(redirected.tags().stream()
                            .filter(tag -> !tag.name().equals(source.name()))
                            .toList()),
                    merged);
        });
    }

    public static Edit delete(String name) {
        return new Edit("Delete tag " + name, cluster -> {
            Tag tag = cluster.requireTag(name);
            Cluster freed = relinked(cluster.withGroups(MemberEdits.withoutReferences(cluster, tag)), tag.name(), "");
            return PassthroughEdits.ofTag(freed, tag.name(), Optional.empty())
                    .withTags(freed.tags().stream()
                            .filter(other -> !other.name().equals(tag.name()))
                            .toList());
        });
    }

    /** Creates a group, or replaces the one of that name. */
    public static Edit putGroup(TagGroup group) {
        return new Edit("Set tag group " + group.name(), cluster -> {
            TagGroup named = new TagGroup(
                    group.name(),
                    group.tags().stream()
                            .map(tag -> cluster.requireTag(tag).name())
                            .toList(),
                    group.scope());
            if (named.tags().size() < 2) {
                throw new Refusal("a tag group needs at least two tags");
            }
            Selector.strict(cluster).select(group.scope());
            return cluster.withTagGroups(MemberEdits.replaced(
                    cluster.tagGroups(), other -> other.name().equals(group.name()), named));
        });
    }

    public static Edit deleteGroup(String name) {
        return new Edit("Delete tag group " + name, cluster -> {
            List<String> names =
                    cluster.tagGroups().stream().map(TagGroup::name).toList();
            if (!names.contains(name)) {
                throw Names.unknown("tag group", name, names);
            }
            return cluster.withTagGroups(cluster.tagGroups().stream()
                    .filter(group -> !group.name().equals(name))
                    .toList());
        });
    }

    private static boolean isReferredTo(Cluster cluster, Tag tag) {
        return !MemberEdits.withoutReferences(cluster, tag).equals(cluster.groups())
                || !relinked(cluster, tag.name(), "").groups().equals(cluster.groups());
    }

    private static Cluster checked(Cluster cluster, Tag tag, boolean membersAreNew) {
        if (!tag.replacement().isEmpty()
                && cluster.requireTag(tag.replacement()).name().equals(tag.name())) {
            throw new Refusal("a tag cannot replace itself");
        }
        if (!tag.replacement().isEmpty() && tag.status() != Tag.Status.DEPRECATED) {
            throw new Refusal("only a deprecated tag has a replacement");
        }
        return membersAreNew ? MemberEdits.checkRule(cluster, tag) : cluster;
    }

    private static Cluster put(Cluster cluster, Tag tag) {
        return cluster.withTags(
                MemberEdits.replaced(cluster.tags(), other -> other.name().equals(tag.name()), tag));
    }

    private static Cluster redirected(Cluster cluster, Tag tag, String newName) {
        return relinked(
                cluster.withGroups(MemberEdits.redirect(cluster, tag, term -> withName(cluster, term, newName))),
                tag.name(),
                newName);
    }

    private static Selection withName(Cluster cluster, Selection term, String name) {
        return new Selection.Named(
                cluster.nodes().has(name) ? Selection.Space.TAG : ((Selection.Named) term).space(), name);
    }

    /** Points replacements and tag groups at another name, or at nothing. */
    private static Cluster relinked(Cluster cluster, String name, String newName) {
        List<Tag> tags = cluster.tags().stream()
                .map(tag -> tag.replacement().equals(name)
                        ? tag.withStatus(tag.status(), tag.name().equals(newName) ? "" : newName)
                        : tag)
                .toList();
        List<TagGroup> groups = cluster.tagGroups().stream()
                .map(group -> new TagGroup(
                        group.name(),
                        group.tags().stream()
                                .map(tag -> tag.equals(name) ? newName : tag)
                                .filter(tag -> !tag.isEmpty())
                                .toList(),
                        group.scope()))
                .filter(group -> !group.tags().isEmpty())
                .toList();
        return cluster.withTags(tags).withTagGroups(groups);
    }
}
