package org.placewright.model.layout;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Rails;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * Trees and fat trees as tiers. A branch's children wrap into rows under its switches, and one bus line a row stands
 * for all their links. Only a small branch in a single row shows its links one by one.
 */
final class TierLayout {
    private static final List<Double> INNER_ASPECTS = List.of(0.7, 1.2, 1.9, 3.2);
    private static final int MAX_LINKS_SHOWN = 48;

    private final Island island;
    private final Lanes lanes;
    private final SwitchGraph graph;
    private final Style style;
    private final double innerAspect;
    private final BitSet showsLinks = new BitSet();
    private final int[] level;

    private TierLayout(Island island, Lanes lanes, Style style, double innerAspect) {
        this.island = island;
        this.lanes = lanes;
        graph = island.graph();
        this.style = style;
        this.innerAspect = innerAspect;
        level = new int[graph.size()];
    }

    static Arrangement of(Island island, Shape.Tiered shape, Lanes lanes, Style style) {
        return INNER_ASPECTS.stream()
                .limit(shape.levels() > 2 ? INNER_ASPECTS.size() : 1)
                .map(aspect -> new TierLayout(island, lanes, style, aspect).arrange(shape.root()))
                .max(Comparator.comparingDouble(
                        arrangement -> arrangement.block().fit(Style.ASPECT)))
                .orElseThrow();
    }

    private void noteLevels(Branch branch) {
        Arrays.stream(branch.switches()).forEach(s -> level[s] = branch.level());
        branch.children().forEach(this::noteLevels);
    }

    private Arrangement arrange(Branch root) {
        noteLevels(root);
        return new Arrangement(
                branch(root, Style.ASPECT),
                (one, other) -> showsLinks.get(level[one] > level[other] ? one : other) && level[one] != level[other]
                        ? Arrangement.LinkStyle.STRAIGHT
                        : Arrangement.LinkStyle.WHEN_PICKED);
    }

    private Block branch(Branch branch, double aspect) {
        Optional<Rails.Unit> unit = island.rails().unitWithLeaf(branch.switches()[0]);
        if (unit.isPresent() && branch.children().isEmpty()) {
            return unit(unit.get());
        }
        int letters = branch.level() == 0
                ? 9
                : branch.switches().length > (island.rails().exist() ? 8 : 24) ? 3 : 16;
        List<Block> tops = Arrays.stream(branch.switches())
                .mapToObj(s -> style.box(graph.name(s), true, island.nodesUnder(s), letters, 1.7))
                .toList();
        if (branch.children().isEmpty()) {
            return tops.size() == 1 ? tops.get(0) : Style.wrapped(tops, style.gap(), aspect);
        }
        List<Branch> below = inOrder(withSparesInTheirTier(branch.children()));
        boolean onlyChild = below.size() == 1;
        List<Block> children = below.stream()
                .map(child -> child(child, onlyChild ? aspect * 1.2 : innerAspect, !onlyChild))
                .toList();
        int pairs = Arrays.stream(branch.switches())
                .map(s -> (int) Arrays.stream(graph.neighbours(s))
                        .filter(other -> isBelow(other, branch))
                        .count())
                .sum();
        Block onBus = Style.bestWrap(
                children,
                style.gap(),
                aspect,
                width -> withBus(branch, tops, Style.rows(children, width, style.gap())));
        if (pairs <= MAX_LINKS_SHOWN && branch.level() == 1 && !island.rails().exist()) {
            Block linked = withEachLink(tops, children);
            if (linked.fit(aspect) > 0.72 * onBus.fit(aspect) || (children.size() <= 4 && linked.width < 260)) {
                Arrays.stream(branch.switches()).forEach(showsLinks::set);
                return linked;
            }
        }
        return onBus;
    }

    /** A leaf for each rail, side by side above the unit's nodes. */
    private Block unit(Rails.Unit unit) {
        double side = 1.15 * style.unit();
        Block leaves = Style.stacked(
                List.of(IntStream.of(unit.leaves())
                        .mapToObj(leaf -> new Block(Box.plain(graph.name(leaf), true, new Rect(0, 0, side, side))))
                        .toList()),
                1.5,
                0);
        Block nodes = style.cellsOnly(unit.name(), unit.nodes(), leaves.width);
        return style.framed(
                new Block().add(leaves, (nodes.width - leaves.width) / 2, 0).add(nodes, 0, side + 2),
                unit.name() + " \u00b7 " + Words.count(unit.nodes().length, "node"));
    }

    /** The switches of each rail stand together. */
    private List<Block> inLanes(List<Block> switches, double width) {
        return switches.stream()
                .collect(
                        Collectors.groupingBy(box -> lanes.railOf(box.switchName()), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(lane -> lane.getKey() < 0
                        ? lane.getValue().stream()
                        : Stream.of(Style.stacked(Style.rows(lane.getValue(), width, 1), 1, 1)))
                .toList();
    }

    /** A director's unused chips serve no leaf, but belong in the same row as those that do. */
    private List<Branch> withSparesInTheirTier(List<Branch> children) {
        List<Branch> serving = children.stream()
                .filter(child -> !child.children().isEmpty() || graph.nodes(child.switches()[0]).length > 0)
                .toList();
        if (serving.size() != 1
                || serving.get(0).switches().length == 1
                || children.stream()
                        .anyMatch(child -> child.level() != serving.get(0).level())) {
            return children;
        }
        return List.of(new Branch(
                serving.get(0).level(),
                children.stream()
                        .flatMapToInt(child -> Arrays.stream(child.switches()))
                        .sorted()
                        .toArray(),
                serving.get(0).children()));
    }

    private Block child(Branch child, double aspect, boolean framed) {
        Block block = branch(child, aspect);
        long nodes = NodeSet.of(child.allSwitches().flatMap(s -> IntStream.of(graph.nodes(s))))
                .size();
        return child.children().isEmpty() || !framed
                ? block
                : style.framed(
                        block,
                        Style.switchesLabel(graph, Arrays.stream(child.switches())) + " \u00b7 "
                                + Words.count(nodes, "node"));
    }

    private Block withEachLink(List<Block> tops, List<Block> children) {
        Block upper = Style.stacked(List.of(tops), 2 * style.unit(), 0);
        Block lower = Style.stacked(List.of(children), 2 * style.gap(), 0);
        double width = Math.max(upper.width, lower.width);
        return new Block()
                .add(upper, (width - upper.width) / 2, 0)
                .add(lower, (width - lower.width) / 2, upper.height + Math.max(3 * style.unit(), width / 9));
    }

    private Block withBus(Branch branch, List<Block> tops, List<List<Block>> rows) {
        double gap = style.gap();
        double indent = rows.size() > 1 ? gap : 0;
        double width = indent
                + rows.stream()
                        .mapToDouble(row -> row.stream()
                                        .mapToDouble(block -> block.width + gap)
                                        .sum()
                                - gap)
                        .max()
                        .orElse(0);
        Block head = tops.size() == 1
                ? tops.get(0)
                : style.framed(
                        Style.stacked(
                                Style.rows(inLanes(tops, width - 2 * gap), width - 2 * gap, gap / 3), gap / 3, gap / 3),
                        tierLabel(branch));
        double centre = Math.max(width, head.width) / 2;
        double left = centre - width / 2;
        Block all = new Block().add(head, centre - head.width / 2, 0);
        double firstBus = head.height + style.titleHeight();
        double bus = firstBus;
        all.line(centre, head.height, centre, bus, head.switchName());
        if (!graph.isDeclared() || tops.size() > 1) {
            all.captions.add(new Frame.Caption(
                    Words.count(cablesDown(branch), graph.isDeclared() ? "link" : "cable"),
                    centre + gap / 2,
                    (head.height + bus) / 2));
        }
        double lastBus = bus;
        for (List<Block> row : rows) {
            double x = left + indent;
            double from = rows.size() > 1 ? left : Math.min(centre, x + row.get(0).width / 2);
            double to = bus == firstBus ? centre : from;
            for (Block child : row) {
                all.add(child, x, bus + gap);
                all.line(x + child.width / 2, bus, x + child.width / 2, bus + gap, child.switchName());
                to = Math.max(to, x + child.width / 2);
                x += child.width + gap;
            }
            all.line(from, bus, to, bus, "");
            lastBus = bus;
            bus = all.height + gap;
        }
        if (rows.size() > 1) {
            all.line(left, firstBus, left, lastBus, "");
        }
        return all;
    }

    private String tierLabel(Branch branch) {
        return "Level " + (branch.level() + 1) + " \u00b7 " + Words.count(branch.switches().length, "switch");
    }

    private int cablesDown(Branch branch) {
        int cables = 0;
        for (int s : branch.switches()) {
            for (int i = 0; i < graph.neighbours(s).length; i++) {
                cables += isBelow(graph.neighbours(s)[i], branch) ? graph.cables(s)[i] : 0;
            }
        }
        return cables;
    }

    private boolean isBelow(int other, Branch branch) {
        return level[other] < branch.level();
    }

    /** Switches of one series go by name, so that they stay where they are when nodes move. Others keep the order of their nodes. */
    private List<Branch> inOrder(List<Branch> children) {
        Function<Branch, String> name = child -> graph.name(child.switches()[0]);
        return children.stream().map(name).map(Names::withoutDigits).distinct().count() > 1
                        || children.stream().map(name).anyMatch(own -> own.matches(".*[0-9]{8}.*"))
                ? children
                : children.stream().sorted(NaturalOrder.by(name)).toList();
    }
}
