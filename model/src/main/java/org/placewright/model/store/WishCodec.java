package org.placewright.model.store;

import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Wish;

/** A wish as JSON. */
final class WishCodec {
    private enum Kind {
        AMONG,
        INCLUDING,
        IN_GROUP,
        IN_SCHEDULING_GROUP,
        FEW_SWITCHES,
        SEGMENTS,
        CPU,
        AFTER,
        DELAY,
        IN_RESERVATION
    }

    private WishCodec() {}

    static Doc encode(Wish wish) {
        if (wish instanceof Wish.Among among) {
            return of(Kind.AMONG)
                    .put(
                            "alternatives",
                            Doc.texts(among.alternatives().stream()
                                    .map(Selection::toString)
                                    .toList()));
        }
        if (wish instanceof Wish.Including including) {
            return of(Kind.INCLUDING).put("nodes", HostList.foldInOrder(including.nodes()));
        }
        if (wish instanceof Wish.InGroup group) {
            return of(Kind.IN_GROUP).put("key", group.key());
        }
        if (wish instanceof Wish.InSchedulingGroup group) {
            return of(Kind.IN_SCHEDULING_GROUP).put("orAnywhere", Doc.of(group.orAnywhere()));
        }
        if (wish instanceof Wish.FewSwitches few) {
            return of(Kind.FEW_SWITCHES)
                    .put("count", few.count())
                    .putIfAny(
                            "seconds",
                            few.seconds().isPresent() ? Doc.of(few.seconds().getAsLong()) : Doc.none());
        }
        if (wish instanceof Wish.Segments segments) {
            return of(Kind.SEGMENTS).put("nodes", segments.nodes());
        }
        if (wish instanceof Wish.Cpu cpu) {
            return of(Kind.CPU).put("setting", cpu.setting());
        }
        if (wish instanceof Wish.After after) {
            return of(Kind.AFTER)
                    .put("anyOne", Doc.of(after.anyOne()))
                    .put(
                            "jobs",
                            Doc.list(after.dependencies().stream()
                                    .map(one -> Doc.mapping()
                                            .put("kind", Words.of(one.kind()))
                                            .put("id", one.id()))));
        }
        return wish instanceof Wish.Delay delay
                ? of(Kind.DELAY).put("seconds", delay.seconds())
                : of(Kind.IN_RESERVATION).put("name", ((Wish.InReservation) wish).name());
    }

    static Wish decode(Doc.Fields fields) {
        return switch (fields.require("wish").asConstant(Kind.class)) {
            case AMONG ->
                new Wish.Among(fields.items("alternatives").stream()
                        .map(one -> one.as(Selection::parse))
                        .toList());
            case INCLUDING -> new Wish.Including(HostList.expand(fields.text("nodes")));
            case IN_GROUP -> new Wish.InGroup(fields.text("key"));
            case IN_SCHEDULING_GROUP ->
                new Wish.InSchedulingGroup(fields.require("orAnywhere").asFlag());
            case FEW_SWITCHES ->
                new Wish.FewSwitches(JobCodec.count(fields, "count"), JobCodec.optional(fields, "seconds"));
            case SEGMENTS -> new Wish.Segments(JobCodec.count(fields, "nodes"));
            case CPU -> new Wish.Cpu(fields.text("setting"));
            case AFTER ->
                new Wish.After(
                        JobCodec.each(fields, "jobs")
                                .map(one -> new Dependency(
                                        one.require("kind").asConstant(Dependency.Kind.class),
                                        JobCodec.number(one, "id")))
                                .toList(),
                        fields.require("anyOne").asFlag());
            case DELAY -> new Wish.Delay(JobCodec.number(fields, "seconds"));
            case IN_RESERVATION -> new Wish.InReservation(fields.text("name"));
        };
    }

    private static Doc.Fields of(Kind kind) {
        return Doc.mapping().put("wish", Words.of(kind));
    }
}
