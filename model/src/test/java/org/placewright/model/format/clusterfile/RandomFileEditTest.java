package org.placewright.model.format.clusterfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.clusterfile.HandWrittenText.Line;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;

class RandomFileEditTest {
    @Property(tries = 250, seed = "6", shrinking = ShrinkingMode.OFF)
    void aRandomEditOfACommentedFileChangesOnlyTheLinesThatItConcerns(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster before = withMoreEdits(random, RandomEdits.cluster(random));
        boolean json = random.nextInt(6) == 0;
        Doc.Fields document = new HandWrittenDocument(random, before).make();
        HandWrittenText written = new HandWrittenText(random, document, json);
        SourceFile source = new SourceFile(Path.of(json ? "c.json" : "c.yaml"), written.text());
        assertThat(ClusterFile.parse(source).cluster()).as(source.text()).isEqualTo(before);

        Edit edit = effectiveEdit(random, before);
        Cluster after = RandomEdits.attempt(edit, before).design();
        String text = patched(source, after, edit).text();
        AffectedValues concerns =
                new AffectedValues(document, before, after, edit.description().startsWith("Rename"));
        Supplier<String> story = () -> story(edit, source.text(), text);

        // In brackets, the entry before a new or deleted last one gains or loses its comma. And the key after a
        // removed first one takes its dash.
        UnaryOperator<String> withoutMarks =
                line -> line.replaceFirst(",(?= *(# <.*)?$)", "").replaceFirst("^( *)- ", "$1  ");
        Iterator<String> remaining = text.lines().map(withoutMarks).iterator();
        List<String> above = List.of();
        for (int at = 0; at < written.lines().size(); at++) {
            Line line = written.lines().get(at);
            List<String> path = line.path() != null ? line.path() : sharedPath(above, written.lines(), at);
            above = line.path() != null ? line.path() : above;
            if (!line.comment().isEmpty() && !concerns.mayBeDeleted(path)) {
                assertThat(text).as(story).containsOnlyOnce(line.comment());
            }
            boolean mayChange = line.path() == null
                    ? line.text().isEmpty() || concerns.mayBeDeleted(path)
                    : (line.opens() ? concerns.isFrameAffected(path) : concerns.isAffected(path))
                            || (line.text().matches(" *- .*")
                                    && path.size() > 2
                                    && concerns.isAffected(path.subList(0, 2)));
            if (!mayChange) {
                assertThat(skipTo(remaining, withoutMarks.apply(line.text())))
                        .as(() -> "this line stays: " + line.text() + "\n" + story.get())
                        .isTrue();
            }
        }
        assertThat(text.endsWith("\n")).isEqualTo(source.text().endsWith("\n"));
    }

    @Property(tries = 20, seed = "7", shrinking = ShrinkingMode.OFF)
    void aFileCanBeEditedAgainAndAgainAndBackToItsFirstCluster(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster first = RandomEdits.cluster(random);
        boolean json = random.nextInt(6) == 0;
        SourceFile source = new SourceFile(
                Path.of(json ? "c.json" : "c.yaml"),
                new HandWrittenText(random, new HandWrittenDocument(random, first).make(), json).text());
        Cluster cluster = first;
        for (int step = 0; step < 8; step++) {
            Edit edit = effectiveEdit(random, cluster);
            Cluster edited = edit.applyTo(cluster).design();
            source = patched(source, edited, edit);
            cluster = edited;
        }
        patched(source, first, new Edit("Restore", any -> first));
    }

    /** None of these layouts needs a part to be written anew. */
    private static SourceFile patched(SourceFile source, Cluster after, Edit edit) {
        ClusterPatch.Result result = ClusterPatch.apply(source, after);
        Supplier<String> story = () -> story(edit, source.text(), result.file().text());
        assertThat(ClusterFile.parse(result.file()).cluster()).as(story).isEqualTo(after);
        assertThat(result.extent()).as(story).isEqualTo(ClusterPatch.Extent.VALUES);
        return result.file();
    }

    private static String story(Edit edit, String before, String after) {
        List<String> lines = before.lines().toList();
        return edit.description() + "\n"
                + String.join(
                        "\n",
                        UnifiedDiffUtils.generateUnifiedDiff(
                                "before",
                                "after",
                                lines,
                                DiffUtils.diff(lines, after.lines().toList()),
                                4));
    }

    /** A comment line lies in the value that holds the lines on both sides of it. */
    private static List<String> sharedPath(List<String> above, List<Line> lines, int at) {
        List<String> below = lines.stream()
                .skip(at)
                .map(Line::path)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(List.of());
        int shared = 0;
        while (shared < Math.min(above.size(), below.size())
                && above.get(shared).equals(below.get(shared))) {
            shared++;
        }
        return above.subList(0, shared);
    }

    private static boolean skipTo(Iterator<String> lines, String wanted) {
        while (lines.hasNext()) {
            if (lines.next().equals(wanted)) {
                return true;
            }
        }
        return false;
    }

    private static Cluster withMoreEdits(Random random, Cluster cluster) {
        Cluster edited = cluster;
        for (int i = random.nextInt(8); i > 0; i--) {
            edited = RandomEdits.attempt(rarerEdit(random, edited), edited).design();
        }
        return edited;
    }

    private static Edit effectiveEdit(Random random, Cluster cluster) {
        while (true) {
            Edit edit = random.nextInt(3) == 0 ? rarerEdit(random, cluster) : RandomEdits.next(random, cluster);
            if (!RandomEdits.attempt(edit, cluster).design().equals(cluster)) {
                return edit;
            }
        }
    }

    /** The edits that {@link RandomEdits} lacks. */
    private static Edit rarerEdit(Random random, Cluster cluster) {
        String node = any(random, cluster.nodes().names());
        String one = any(random, cluster.wiring().names());
        String set = any(random, cluster.sets().stream().map(PlacementSet::name).toList());
        String tag = any(random, cluster.tags().stream().map(Tag::name).toList());
        String queue = any(random, cluster.queues().stream().map(Queue::name).toList());
        List<Link> cables = WiringCodec.cablesOf(cluster.wiring());
        Link cable = cables.isEmpty() ? Link.cable("a", "b", Speed.UNKNOWN) : cables.get(random.nextInt(cables.size()));
        Members members = random.nextBoolean() ? Members.ALL : Members.listed(List.of(node));
        String word = "w" + random.nextInt(4);
        return switch (random.nextInt(16)) {
            case 0 ->
                SetEdits.create(
                        new PlacementSet(word, members, random.nextBoolean() ? "rack" : PlacementSet.DEFAULT_KEY));
            case 1 -> SetEdits.rename(set, word);
            case 2 -> SetEdits.delete(set);
            case 3 -> SetEdits.addNodes(set, List.of(node));
            case 4 -> TagEdits.change(tag, old -> old.withMembers(members));
            case 5 ->
                TagEdits.change(
                        tag, old -> old.withDescription(old.description().isEmpty() ? word : ""));
            case 6 -> QueueEdits.change(queue, old -> old.withMembers(members));
            case 7 -> QueueEdits.change(queue, old -> old.with(Settings.MAX_TIME, OptionalLong.empty()));
            case 8 -> SwitchEdits.describe(one, word);
            case 9 -> CablingEdits.disconnect(List.of(cable.from()), List.of(cable.to()));
            case 10 ->
                CablingEdits.replace(
                        cable.from(), cable.to(), new CablingEdits.Bundle(3, Speed.parse("HDR"), List.of(), List.of()));
            case 11 -> CablingEdits.detach(List.of(node), any -> true);
            case 12 ->
                NodeEdits.change(
                        "memory",
                        List.of(node),
                        spec -> spec.withHardware(spec.hardware().with(MEMORY, 1 << 20)));
            case 13 ->
                Edit.ofSettings(clusterSettings ->
                        clusterSettings.with(Settings.WHOLE_NODES, !clusterSettings.get(Settings.WHOLE_NODES)));
            case 14 ->
                new Edit(
                        "Outage",
                        old -> old.withOutages(Stream.concat(
                                        old.outages().stream()
                                                .skip(old.outages().size() / 2),
                                        Stream.of(
                                                new Outage(
                                                        new Outage.OfSwitch(one), new Condition(Health.DRAINED, word)),
                                                new Outage(
                                                        Outage.OfLink.between(cable.from(), cable.to()),
                                                        new Condition(Health.DOWN, ""))))
                                .toList()));
            default -> TagEdits.add(word, cluster.nodes().names());
        };
    }

    private static String any(Random random, List<String> names) {
        return names.isEmpty() ? "absent" : names.get(random.nextInt(names.size()));
    }
}
