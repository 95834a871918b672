package org.placewright.model.job;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A number of equal units, each of which lies within one node that meets the constraint. */
public record Chunk(int count, Unit unit, Resources each, Packing packing, Selection constraint) {
    public enum Unit {
        /** Every unit is on a node of its own. */
        NODE,
        /** A node takes as many units as fit. */
        TASK
    }

    public Chunk {
        if (count < 1 || each.cores() < 1) {
            throw new Refusal("a job needs at least one " + Words.of(unit) + " of at least one core");
        }
    }

    public static Chunk of(int count, Unit unit, Resources each) {
        return new Chunk(
                count,
                unit,
                each,
                unit == Unit.NODE ? Packing.FREE.onNodes(1, count) : Packing.FREE,
                new Selection.All());
    }

    public static Chunk nodes(int count) {
        return of(count, Unit.NODE, Resources.ONE_CORE);
    }

    public static Chunk cores(int count) {
        return of(count, Unit.TASK, Resources.ONE_CORE);
    }

    public Chunk packed(Packing value) {
        return new Chunk(count, unit, each, value, constraint);
    }

    public Chunk requiring(Selection value) {
        return new Chunk(count, unit, each, packing, value);
    }

    /** Exactly this many units, on no more nodes than that. */
    public Chunk resized(int value) {
        return new Chunk(
                value,
                unit,
                each,
                packing.onNodes(Math.min(value, packing.leastNodes()), unit == Unit.NODE ? value : packing.mostNodes()),
                constraint);
    }

    /** Whether it takes more nodes than its count when they are free. */
    public boolean isElastic() {
        return unit == Unit.NODE
                && packing.mostNodes() > count
                && packing.total().isEmpty();
    }

    public int leastNodes() {
        return Math.max(packing.leastNodes(), unit == Unit.NODE ? count : 1);
    }

    public long cores() {
        return (long) count * each.cores();
    }

    /** The least that it takes of a kind, on all its nodes together. */
    public long total(ResourceKind kind) {
        return Math.max(
                packing.total().amount(kind),
                Resources.product(each.amount(kind), count)
                        + Resources.product(packing.perNode().amount(kind), leastNodes()));
    }

    /** The least that these chunks take together. */
    public static Resources total(List<Chunk> chunks) {
        return Resources.of(
                chunks.stream().flatMap(Chunk::kinds).distinct().toList(),
                kind -> chunks.stream()
                        .mapToLong(chunk -> chunk.total(kind))
                        .reduce(0, (sum, more) -> Math.min(Long.MAX_VALUE / 4, sum + more)));
    }

    private Stream<ResourceKind> kinds() {
        return Stream.of(each, packing.perNode(), packing.total()).flatMap(Resources::kinds);
    }

    /** The type that it asks for of a kind; an empty one is any. */
    public String type(ResourceKind kind) {
        return each.type(kind).isEmpty() ? packing.perNode().type(kind) : each.type(kind);
    }

    /** The least that any of its nodes must have free. */
    public Resources smallestShare() {
        return each.plus(packing.perNode());
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                isElastic()
                        ? Words.number(count) + " to " + Words.count(packing.mostNodes(), "node")
                        : Words.count(count, Words.of(unit)));
        text.append(each.equals(Resources.ONE_CORE) ? "" : " of " + each);
        if (unit == Unit.TASK && packing.mostNodes() < Packing.ANY) {
            text.append(" on ")
                    .append(packing.leastNodes() < packing.mostNodes() ? packing.leastNodes() + " to " : "")
                    .append(Words.count(packing.mostNodes(), "node"));
        }
        text.append(packing.mostPerNode() < Packing.ANY ? ", at most " + packing.mostPerNode() + " a node" : "");
        text.append(
                !packing.total().isEmpty()
                        ? ", " + packing.total() + " in all"
                        : packing.perNode().isEmpty() ? "" : ", " + packing.perNode() + " a node");
        return text.append(constraint instanceof Selection.All ? "" : " with " + constraint)
                .toString();
    }
}
