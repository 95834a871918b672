package org.placewright.model;

import static org.placewright.model.Fixtures.pick;
import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.workspace.Sample;

/** Edits of every kind, with awkward names and texts. Some are refused, as a user's would be. */
public final class RandomEdits {
    private static final List<String> NAMES = List.of(
            "a",
            "A",
            "b7",
            "007",
            "no",
            "null",
            "m7.large",
            "x y",
            "CPU_GEN:SKX",
            "h[0]",
            "it's",
            "q\"r",
            "#c",
            "$(id)",
            "=1+1",
            "é",
            "1e3",
            "~",
            "a,b",
            "*",
            "tag:x");
    private static final List<String> TEXTS = List.of(
            "",
            "plain",
            "two\nlines",
            " padded ",
            "a: b # c",
            "\"quoted\" \\",
            "2TB",
            "true",
            "nb\u00a0sp",
            "<b>|</b>");

    private RandomEdits() {}

    public static Edit next(Random random, Cluster cluster) {
        String name = pick(random, NAMES);
        String text = pick(random, TEXTS);
        List<String> nodes = cluster.nodes().names().stream()
                .filter(node -> random.nextInt(4) == 0)
                .toList();
        String tag = oneOf(random, cluster.tags().stream().map(Tag::name).toList());
        String queue = oneOf(random, cluster.queues().stream().map(Queue::name).toList());
        String one = oneOf(random, cluster.wiring().names());
        String other = oneOf(random, cluster.wiring().names());
        Members rule = new Members.Rule(new Selection.Joined(
                pick(random, List.of(Selection.Connective.values())),
                List.of(
                        new Selection.Named(Selection.Space.TAG, tag),
                        new Selection.Named(Selection.Space.SWITCH, one))));
        return switch (random.nextInt(27)) {
            case 0 -> TagEdits.add(name, nodes);
            case 1 -> TagEdits.remove(tag, nodes);
            case 2 -> TagEdits.create(Tag.of(name, rule).withDescription(text));
            case 3 -> TagEdits.rename(tag, name);
            case 4 ->
                TagEdits.merge(
                        tag,
                        oneOf(random, cluster.tags().stream().map(Tag::name).toList()));
            case 5 -> TagEdits.delete(tag);
            case 6 ->
                TagEdits.putGroup(new TagGroup(
                        name,
                        List.of(tag, oneOf(random, cluster.tagSpellings())),
                        new Selection.Named(Selection.Space.QUEUE, queue)));
            case 7 ->
                QueueEdits.create(Queue.of(name, random.nextBoolean() ? rule : new Members.Listed(nodes))
                        .withDescription(text));
            case 8 -> {
                Setting<Boolean> flag =
                        pick(random, List.of(Settings.DEFAULT, Settings.SCARCE, Settings.ENABLED, Settings.STARTED));
                yield QueueEdits.change(
                        queue, old -> old.with(flag, !old.is(flag)).with(Settings.MAX_TIME, OptionalLong.of(90_061)));
            }
            case 9 -> QueueEdits.rename(queue, name);
            case 10 -> QueueEdits.delete(queue);
            case 11 -> QueueEdits.removeNodes(queue, nodes);
            case 12 -> NodeEdits.add(List.of(name, "new" + random.nextInt(100)), NodeSpec.UNKNOWN, List.of(one));
            case 13 -> NodeEdits.delete(nodes.stream().limit(2).toList());
            case 14 -> NodeEdits.rename(nodes.stream().limit(1).toList(), List.of(name));
            case 15 ->
                NodeEdits.duplicate(nodes, NodeEdits.nextNames(cluster.nodes().names(), nodes));
            case 16 -> {
                Attribute value = random.nextBoolean()
                        ? new Attribute.Text(text)
                        : Attribute.parse(pick(random, List.of("1.50", "-3", "true", "2TB", "007", "[a, b]", "[]")));
                yield NodeEdits.change("an attribute", nodes, spec -> spec.withAttribute(name, value));
            }
            case 17 ->
                NodeEdits.change(
                        "hardware",
                        nodes,
                        spec -> spec.withHardware(new Hardware(7, 1500, List.of(GPUS.devices(name, 2, 0))))
                                .withCondition(new Condition(Health.DRAINED, text)));
            case 18 -> SwitchEdits.add(List.of(name), Map.of(name, new Point(random.nextInt(99) - 50, 3.4)));
            case 19 -> SwitchEdits.delete(List.of(one));
            case 20 -> SwitchEdits.rename(List.of(one), List.of(name));
            case 21 -> SwitchEdits.duplicate(List.of(one));
            case 22 ->
                CablingEdits.connect(
                        List.of(one),
                        List.of(other),
                        new CablingEdits.Bundle(
                                2,
                                Speed.parse("EDR"),
                                random.nextBoolean() ? List.of() : List.of(Port.parse("2/1"), Port.of(41)),
                                List.of()));
            case 23 -> CablingEdits.disconnect(List.of(one), List.of(other));
            case 24 -> CablingEdits.setParent(one, List.of(other));
            case 25 -> CablingEdits.addAdapter(nodes, one, name);
            default -> CablingEdits.move(nodes, List.of(one, other));
        };
    }

    /** A small sample after some edits. */
    public static Cluster cluster(Random random) {
        Cluster cluster = pick(
                        random, List.of(Sample.CUBE_16, Sample.TAGGED_LAB, Sample.GPU_QUEUES, Sample.WHOLE_NODE_MPI))
                .load();
        for (int i = random.nextInt(25); i > 0; i--) {
            cluster = attempt(next(random, cluster), cluster);
        }
        return cluster;
    }

    public static Cluster attempt(Edit edit, Cluster cluster) {
        try {
            return edit.applyTo(cluster);
        } catch (Refusal refused) {
            return cluster;
        }
    }

    private static String oneOf(Random random, List<String> names) {
        return names.isEmpty() ? "absent" : pick(random, names);
    }
}
