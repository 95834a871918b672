package org.placewright.model.store;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** A job's request, runs and events as JSON. */
final class JobCodec {
    private JobCodec() {}

    /** What has happened to a job since it was submitted, and what a real scheduler says of it, but for its id and priority. */
    record Course(List<JobEvent> events, Optional<Run> run, Optional<Run> promise, SiteFacts site) {
        static final Course NONE = new Course(List.of(), Optional.empty(), Optional.empty(), SiteFacts.NONE);
    }

    static Doc encode(Course course) {
        Doc.Fields fields = Doc.mapping()
                .put(
                        "events",
                        Doc.list(course.events().stream()
                                .map(event -> Doc.mapping()
                                        .put("time", event.time())
                                        .put("kind", Words.of(event.kind()))
                                        .putIfAny("detail", event.detail())
                                        .putIfAny(
                                                "lost",
                                                event.lost().map(JobCodec::run).orElse(Doc.none())))));
        course.run().ifPresent(run -> fields.put("run", run(run)));
        course.promise().ifPresent(run -> fields.put("promise", run(run)));
        return course.site().equals(SiteFacts.NONE) ? fields : fields.put("site", site(course.site()));
    }

    private static Doc site(SiteFacts site) {
        Doc.Fields fields = Doc.mapping()
                .putIfAny("reason", site.reason())
                .putIfAny("dependency", site.dependency())
                .put("totals", ResourcesCodec.known(site.totals()));
        fields.putIfAny(
                "unknownTimes",
                Doc.texts(site.unknownTimes().stream().sorted().map(Words::of).toList()));

        site.estimatedStart().ifPresent(start -> fields.put("estimatedStart", start));
        return fields;
    }

    private static SiteFacts site(Doc.Fields fields) {
        return new SiteFacts(
                "",
                OptionalLong.empty(),
                fields.text("reason"),
                fields.text("dependency"),
                optional(fields, "estimatedStart"),
                ResourcesCodec.known(fields.require("totals").asFields()),
                fields.items("unknownTimes").stream()
                        .map(kind -> kind.asConstant(JobEvent.Kind.class))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    static Course course(Doc.Fields fields) {
        return new Course(
                each(fields, "events")
                        .map(event -> new JobEvent(
                                number(event, "time"),
                                event.require("kind").asConstant(JobEvent.Kind.class),
                                event.text("detail"),
                                event.get("lost").map(JobCodec::run)))
                        .toList(),
                fields.get("run").map(JobCodec::run),
                fields.get("promise").map(JobCodec::run),
                fields.get("site").map(site -> site(site.asFields())).orElse(SiteFacts.NONE));
    }

    /** Without its name, user and times. */
    static Doc encode(Request request) {
        return Doc.mapping()
                .putIfAny("queues", Doc.texts(request.queues()))
                .put("chunks", Doc.list(request.chunks().stream().map(JobCodec::chunk)))
                .put("constraint", request.constraint().toString())
                .putIfAny(
                        "flags",
                        Doc.texts(
                                request.flags().stream().sorted().map(Words::of).toList()))
                .putIfAny("wishes", Doc.list(request.options().stream().map(JobOptionCodec::encode)));
    }

    static Request request(Doc.Fields fields) {
        return new Request(
                "",
                "",
                fields.items("queues").stream().map(Doc::text).toList(),
                each(fields, "chunks").map(JobCodec::chunk).toList(),
                fields.require("constraint").as(Selection::parse),
                OptionalLong.empty(),
                OptionalLong.empty(),
                fields.items("flags").stream()
                        .map(flag -> flag.asConstant(Request.Flag.class))
                        .collect(Collectors.toSet()),
                each(fields, "wishes").map(JobOptionCodec::decode).toList());
    }

    private static Doc chunk(Chunk chunk) {
        Packing packing = chunk.packing();
        Doc.Fields fields = Doc.mapping()
                .put("count", chunk.count())
                .put("unit", Words.of(chunk.unit()))
                .put("each", ResourcesCodec.request(chunk.each()))
                .put("constraint", chunk.constraint().toString())
                .put("perNode", ResourcesCodec.request(packing.perNode()))
                .put("mostPerNode", packing.mostPerNode())
                .put("leastNodes", packing.leastNodes())
                .put("mostNodes", packing.mostNodes());
        return ResourcesCodec.withTotal(fields, packing.total());
    }

    private static Chunk chunk(Doc.Fields fields) {
        return new Chunk(
                count(fields, "count"),
                fields.require("unit").asConstant(Chunk.Unit.class),
                ResourcesCodec.request(fields.require("each").asFields()),
                new Packing(
                        ResourcesCodec.request(fields.require("perNode").asFields()),
                        count(fields, "mostPerNode"),
                        count(fields, "leastNodes"),
                        count(fields, "mostNodes"),
                        ResourcesCodec.total(fields)),
                fields.require("constraint").as(Selection::parse));
    }

    /** Nodes with equal shares fold into one entry. */
    private static Doc run(Run run) {
        Map<Resources, List<String>> alike = run.shares().stream()
                .collect(Collectors.groupingBy(
                        Share::held, LinkedHashMap::new, Collectors.mapping(Share::node, Collectors.toList())));
        return Doc.mapping()
                .put("queue", run.queue())
                .put("started", run.started())
                .put("deadline", run.deadline())
                .put("spare", HostList.fold(run.spare()))
                .put("hops", Doc.of(BigDecimal.valueOf(run.hops())))
                .put(
                        "shares",
                        Doc.list(alike.entrySet().stream()
                                .map(group -> ResourcesCodec.withHeld(
                                        Doc.mapping().put("nodes", HostList.fold(group.getValue())), group.getKey()))));
    }

    private static Run run(Doc value) {
        Doc.Fields fields = value.asFields();
        List<Share> shares = each(fields, "shares")
                .flatMap(group -> {
                    Resources held = ResourcesCodec.held(group);
                    return HostList.expand(group.text("nodes")).stream().map(node -> new Share(node, held));
                })
                .sorted(NaturalOrder.by(Share::node))
                .toList();
        return new Run(
                fields.text("queue"),
                number(fields, "started"),
                number(fields, "deadline"),
                shares,
                HostList.expand(fields.text("spare")),
                Double.parseDouble(fields.text("hops")));
    }

    static Stream<Doc.Fields> each(Doc.Fields fields, String key) {
        return fields.items(key).stream().map(Doc::asFields);
    }

    static int count(Doc.Fields fields, String key) {
        return fields.require(key).asInt(0, Integer.MAX_VALUE);
    }

    static long number(Doc.Fields fields, String key) {
        return Long.parseLong(fields.require(key).text());
    }

    static OptionalLong optional(Doc.Fields fields, String key) {
        return fields.get(key).isPresent() ? OptionalLong.of(number(fields, key)) : OptionalLong.empty();
    }
}
