package org.placewright.model.store;

import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.classad.Ad;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.JobOption;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** A job option as JSON. */
final class JobOptionCodec {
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
        IN_RESERVATION,

        LICENSES,
        HELD_BACK,
        QSUB,
        ROUTED,
        SBATCH,
        ADS,
        PREFER,
        COMPONENTS,
        NICE,
        LEAST_TIME,
        DEADLINE,
        ARRAY_SIZE,
        REFUSED
    }

    private JobOptionCodec() {}

    static Doc encode(JobOption option) {
        if (option instanceof JobOption.AllOnOneOf among) {
            return of(Kind.AMONG)
                    .put(
                            "alternatives",
                            Doc.texts(among.alternatives().stream()
                                    .map(Selection::toString)
                                    .toList()));
        }
        if (option instanceof JobOption.RequiredNodes including) {
            return of(Kind.INCLUDING).put("nodes", HostList.foldInOrder(including.nodes()));
        }
        if (option instanceof JobOption.InGroup group) {
            return of(Kind.IN_GROUP).put("key", group.key());
        }
        if (option instanceof JobOption.InSchedulingGroup group) {
            return of(Kind.IN_SCHEDULING_GROUP).put("orAnywhere", Doc.of(group.orAnywhere()));
        }
        if (option instanceof JobOption.MaxSwitches few) {
            return of(Kind.FEW_SWITCHES)
                    .put("count", few.count())
                    .putIfAny(
                            "seconds",
                            few.seconds().isPresent() ? Doc.of(few.seconds().getAsLong()) : Doc.none());
        }
        if (option instanceof JobOption.Segments segments) {
            return of(Kind.SEGMENTS).put("nodes", segments.nodes());
        }
        if (option instanceof JobOption.Cpu cpu) {
            return of(Kind.CPU).put("setting", cpu.setting());
        }
        if (option instanceof JobOption.Dependencies after) {
            return of(Kind.AFTER)
                    .put("anyOne", Doc.of(after.anyOne()))
                    .put(
                            "jobs",
                            Doc.list(after.dependencies().stream()
                                    .map(one -> Doc.mapping()
                                            .put("kind", Words.of(one.kind()))
                                            .put("id", one.id()))));
        }

        if (option instanceof JobOption.Licenses licenses) {
            return of(Kind.LICENSES)
                    .put(
                            "licenses",
                            Doc.list(licenses.counts().entrySet().stream()
                                    .map(one -> Doc.mapping()
                                            .put("name", one.getKey())
                                            .put("count", one.getValue()))));
        }
        if (option instanceof JobOption.Sbatch own) {
            return SlurmSizeCodec.encode(of(Kind.SBATCH), own.size());
        }
        if (option instanceof JobOption.Qsub qsub) {
            return of(Kind.QSUB)
                    .put(
                            "resources",
                            Doc.list(qsub.resources().entrySet().stream()
                                    .map(one -> Doc.mapping()
                                            .put("name", one.getKey())
                                            .put("value", one.getValue()))))
                    .putIfAny("project", qsub.project())
                    .putIfAny("group", qsub.group())
                    .put("priority", qsub.priority());
        }
        if (option instanceof JobOption.Routed) {
            return of(Kind.ROUTED);
        }
        if (option instanceof JobOption.Ads own) {
            return of(Kind.ADS)
                    .put("ads", Doc.texts(own.ads().stream().map(Ad::toString).toList()));
        }
        if (option instanceof JobOption.Prefer prefer) {
            return of(Kind.PREFER).put("nodes", prefer.nodes().toString());
        }
        if (option instanceof JobOption.Components components) {
            return of(Kind.COMPONENTS)
                    .put("parts", Doc.list(components.parts().stream().map(JobCodec::encode)));
        }
        if (option instanceof JobOption.Nice nice) {
            return of(Kind.NICE).put("amount", nice.amount());
        }
        if (option instanceof JobOption.LeastTime least) {
            return of(Kind.LEAST_TIME).put("seconds", least.seconds());
        }
        if (option instanceof JobOption.Deadline deadline) {
            return of(Kind.DEADLINE).put("seconds", deadline.seconds());
        }
        if (option instanceof JobOption.ArraySize array) {
            return of(Kind.ARRAY_SIZE).put("tasks", array.tasks()).put("lastIndex", array.lastIndex());
        }
        if (option instanceof JobOption.Refused refused) {
            return of(Kind.REFUSED).put("cause", refused.cause());
        }
        if (option instanceof JobOption.HeldBack) {
            return of(Kind.HELD_BACK);
        }
        return option instanceof JobOption.Delay delay
                ? of(Kind.DELAY).put("seconds", delay.seconds())
                : of(Kind.IN_RESERVATION).put("name", ((JobOption.InReservation) option).name());
    }

    static JobOption decode(Doc.Fields fields) {
        return switch (fields.require("wish").asConstant(Kind.class)) {
            case AMONG ->
                new JobOption.AllOnOneOf(fields.items("alternatives").stream()
                        .map(one -> one.as(Selection::parse))
                        .toList());
            case INCLUDING -> new JobOption.RequiredNodes(HostList.expand(fields.text("nodes")));
            case IN_GROUP -> new JobOption.InGroup(fields.text("key"));
            case IN_SCHEDULING_GROUP ->
                new JobOption.InSchedulingGroup(fields.require("orAnywhere").asFlag());
            case FEW_SWITCHES ->
                new JobOption.MaxSwitches(JobCodec.count(fields, "count"), JobCodec.optional(fields, "seconds"));
            case SEGMENTS -> new JobOption.Segments(JobCodec.count(fields, "nodes"));
            case CPU -> new JobOption.Cpu(fields.text("setting"));
            case AFTER ->
                new JobOption.Dependencies(
                        JobCodec.each(fields, "jobs")
                                .map(one -> new Dependency(
                                        one.require("kind").asConstant(Dependency.Kind.class),
                                        JobCodec.number(one, "id")))
                                .toList(),
                        fields.require("anyOne").asFlag());

            case LICENSES ->
                new JobOption.Licenses(JobCodec.each(fields, "licenses")
                        .collect(Collectors.toMap(
                                one -> one.text("name"),
                                one -> JobCodec.count(one, "count"),
                                Integer::sum,
                                TreeMap::new)));
            case SBATCH -> new JobOption.Sbatch(SlurmSizeCodec.decode(fields));
            case QSUB ->
                new JobOption.Qsub(
                        JobCodec.each(fields, "resources")
                                .collect(Collectors.toMap(
                                        one -> one.text("name"), one -> one.text("value"), (one, other) -> one)),
                        fields.text("project"),
                        fields.text("group"),
                        (int) JobCodec.number(fields, "priority"));
            case ROUTED -> new JobOption.Routed();
            case ADS ->
                new JobOption.Ads(fields.items("ads").stream()
                        .map(one -> one.as(Ad::parse))
                        .toList());
            case PREFER -> new JobOption.Prefer(fields.require("nodes").as(Selection::parse));
            case COMPONENTS ->
                new JobOption.Components(
                        JobCodec.each(fields, "parts").map(JobCodec::request).toList());
            case NICE -> new JobOption.Nice(JobCodec.number(fields, "amount"));
            case LEAST_TIME -> new JobOption.LeastTime(JobCodec.number(fields, "seconds"));
            case DEADLINE -> new JobOption.Deadline(JobCodec.number(fields, "seconds"));
            case ARRAY_SIZE ->
                new JobOption.ArraySize(JobCodec.count(fields, "tasks"), JobCodec.count(fields, "lastIndex"));
            case REFUSED -> new JobOption.Refused(fields.text("cause"));
            case HELD_BACK -> new JobOption.HeldBack();
            case DELAY -> new JobOption.Delay(JobCodec.number(fields, "seconds"));
            case IN_RESERVATION -> new JobOption.InReservation(fields.text("name"));
        };
    }

    private static Doc.Fields of(Kind kind) {
        return Doc.mapping().put("wish", Words.of(kind));
    }
}
