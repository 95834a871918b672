package org.placewright.app.cli.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "jobs",
        description = "List a workspace's jobs, or show one in full.",
        footer = {
            "Examples:",
            "  placewright jobs site.db --all --search 'user:ann state:failed node:cn017'",
            "  placewright jobs site.db 42"
        })
public final class JobsCommand extends WorkspaceCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "ID", description = "A job or an array, running or finished.")
    @Nullable
    String id;

    @Option(names = "--all", description = "Add the finished ones.")
    boolean all;

    @Option(
            names = "--search",
            paramLabel = "WORDS",
            description =
                    "Words that must all match; user:, account:, qos:, state:, queue:, node: and name: narrow one.")
    String search = "";

    @Option(names = "--json", description = "Print one JSON value.")
    boolean json;

    @Override
    protected void run(Workspace workspace) {
        JobFilter filter = JobFilter.parse(search);
        List<Job> jobs = (id != null
                        ? workspace.jobs().named(id)
                        : all
                                ? workspace.jobs().search(filter)
                                : workspace.jobs().unfinished())
                .stream().filter(filter::matches).toList();
        Map<Long, Run> forecast = workspace.jobs().forecast();
        TimeBase timeBase = workspace.timeBase();
        if (json) {
            printJson(Doc.list(jobs.stream().map(job -> toJson(job, Optional.ofNullable(forecast.get(job.id()))))));
        } else if (id != null && jobs.size() == 1) {
            printTable(
                    JobFacts.of(
                                    jobs.get(0),
                                    Optional.ofNullable(forecast.get(jobs.get(0).id())),
                                    timeBase)
                            .entrySet()
                            .stream()
                            .map(fact -> List.of(fact.getKey(), fact.getValue()))
                            .toList());
            print("");
            jobs.get(0).events().forEach(event -> print(JobFacts.event(jobs.get(0), event, timeBase)));
        } else {
            printTable(Stream.concat(
                            Stream.of(List.of(
                                    "ID",
                                    "NAME",
                                    "USER",
                                    "QUEUE",
                                    "STATE",
                                    "START",
                                    "HOPS",
                                    "REQUEST",
                                    "NODES OR REASON")),
                            jobs.stream()
                                    .map(job -> Stream.of(
                                                    JobFacts.ids(job),
                                                    JobFacts.name(job),
                                                    job.request().user(),
                                                    job.queue(),
                                                    Words.of(job.state()),
                                                    JobFacts.start(
                                                            job, Optional.ofNullable(forecast.get(job.id())), timeBase),
                                                    job.run()
                                                            .map(run -> Words.decimal(run.hops(), 2))
                                                            .orElse(""),
                                                    JobFacts.request(job),
                                                    JobFacts.nodesOrReason(job))
                                            .map(cell -> cell.replaceAll("\\p{Cntrl}", " "))
                                            .toList()))
                    .toList());
        }
    }

    private static Doc toJson(Job job, Optional<Run> expected) {
        Request request = job.request();
        Doc.Fields fields = Doc.mapping()
                .put("id", job.id())
                .put("externalId", job.externalId().isEmpty() ? Doc.none() : Doc.of(job.externalId()))
                .put("name", request.name())
                .put("state", Words.of(job.state()))
                .put("nodes", Doc.texts(job.nodes()))
                .put("reason", job.reason().isEmpty() ? Doc.none() : Doc.of(job.reason()))
                .put("user", request.user())
                .put("queue", job.queue())
                .put("account", request.account().map(Doc::of).orElse(Doc.none()))
                .put("qos", request.qos().map(Doc::of).orElse(Doc.none()))
                .put("priority", Doc.of(job.site().priority()))
                .put(
                        "schedulerReason",
                        job.site().reason().isEmpty()
                                ? Doc.none()
                                : Doc.of(job.site().reason()))
                .put(
                        "dependency",
                        job.site().dependency().isEmpty()
                                ? Doc.none()
                                : Doc.of(job.site().dependency()))
                .put("request", request.summary())
                .put("array", number(job.element().map(Job.ArrayElement::array)))
                .put("index", number(job.element().map(element -> (long) element.index())))
                .put("limitSeconds", Doc.of(request.limitSeconds()))
                .put("submitted", Doc.of(job.knownSubmission()))
                .put("estimatedStart", number(expected.map(Run::started)))
                .put("started", Doc.of(job.knownStart()))
                .put("ended", Doc.of(job.knownEnd()))
                .put("hops", job.run().map(run -> Doc.measured(run.hops())).orElse(Doc.none()))
                .put(
                        "cpuSetting",
                        request.option(JobOption.Cpu.class)
                                .filter(any -> job.state() == JobState.RUNNING)
                                .map(cpu -> Doc.of(cpu.setting()))
                                .orElse(Doc.none()))
                .put(
                        "events",
                        Doc.list(job.events().stream()
                                .map(event -> Doc.mapping()
                                        .put("time", Doc.of(job.knownTime(event)))
                                        .put("kind", Words.of(event.kind()))
                                        .put("detail", event.detail()))));
        KnownAmounts totals = job.totals();
        ResourceKind.DECLARED.forEach(kind -> fields.put(kind.numberKey(), Doc.of(totals.amount(kind))));
        return fields;
    }

    private static Doc number(Optional<Long> value) {
        return value.map(known -> Doc.of(known.longValue())).orElse(Doc.none());
    }
}
