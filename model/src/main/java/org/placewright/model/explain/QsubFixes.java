package org.placewright.model.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.PlaceSpec;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.scheduler.pbs.ResourceList;
import org.placewright.model.scheduler.pbs.SelectChunk;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Changes to a job's select and place that may give it a better verdict on a PBS site. The older forms are taken as the select that they come to. */
record QsubFixes(Fixes fixes, PbsSite site, JobOption.Qsub given, List<SelectChunk> chunks, PlaceSpec place) {
    private static final int MOST_OF_A_KIND = 8;
    private static final Pattern MEANT = Pattern.compile("did you mean '(.*)'");

    static Stream<Fixes.Fix> of(Fixes fixes, PbsSite site) {
        Request request = fixes.submission().request();
        Optional<JobOption.Qsub> given = request.option(JobOption.Qsub.class);
        String queue = site.queueOf(Job.queued(0, request, 0));
        if (given.isEmpty() || !site.choosesVnodes(request)) {
            return Stream.empty();
        }
        // As an accepted job it is read whatever it names.
        ResourceList resources = site.resourcesIfValid(request.with(Request.Flag.ACCEPTED, true), queue);
        if (resources.stated().isEmpty()) {
            return Stream.empty();
        }
        QsubFixes all = new QsubFixes(fixes, site, given.get(), resources.stated(), resources.place());
        return Stream.of(
                        all.spellings(),
                        all.droppedConditions(),
                        all.droppedResources(),
                        all.otherPlaces(),
                        all.fewerChunks(),
                        all.smallerChunks())
                .flatMap(kind -> kind.distinct().limit(MOST_OF_A_KIND));
    }

    private Stream<Map.Entry<String, String>> inChunks() {
        return chunks.stream()
                .flatMap(chunk -> chunk.resources().entrySet().stream())
                .distinct();
    }

    private Stream<Fixes.Fix> spellings() {
        return inChunks()
                .flatMap(asked -> site.definitions().find(asked.getKey()).isEmpty()
                        ? meant(site.definitions().unknown(asked.getKey()).reason())
                                .map(name -> new Fixes.Fix(
                                        "did you mean " + name + "?",
                                        changing(
                                                asked,
                                                chunk -> chunk.with(asked.getKey(), null)
                                                        .with(name, asked.getValue()))))
                        : meant(Names.hint(asked.getValue(), valuesOf(asked.getKey())))
                                .filter(value -> !value.equals(asked.getValue()))
                                .map(value -> new Fixes.Fix(
                                        "did you mean " + asked.getKey() + "=" + value + "?",
                                        changing(asked, chunk -> chunk.with(asked.getKey(), value)))));
    }

    private static Stream<String> meant(String hint) {
        return MEANT.matcher(hint).results().map(found -> found.group(1));
    }

    private List<String> valuesOf(String resource) {
        NodeTable nodes = site.cluster().nodes();
        return Stream.concat(
                        site.cluster().setsWithKey(resource).stream().map(PlacementSet::value),
                        nodes.stream(nodes.examplesOf(nodes.all()))
                                .map(node -> node.spec().attributes().get(resource))
                                .flatMap(value -> value instanceof Attribute.Several several
                                        ? several.values().stream()
                                        : value instanceof Attribute.Text text
                                                ? Stream.of(text.text())
                                                : Stream.empty()))
                .distinct()
                .toList();
    }

    private Stream<Fixes.Fix> droppedConditions() {
        return inChunks()
                .filter(asked ->
                        asked.getValue().equals("0") || !asked.getKey().matches("ncpus|mem|ngpus|mpiprocs|ompthreads"))
                .map(asked -> new Fixes.Fix(
                        "drop " + asked.getKey()
                                + (asked.getValue().equalsIgnoreCase("true") ? "" : "=" + asked.getValue()),
                        changing(asked, chunk -> chunk.with(asked.getKey(), null))));
    }

    private Stream<Fixes.Fix> droppedResources() {
        return ofWholeJob().keySet().stream().map(name -> {
            Map<String, String> resources = new HashMap<>(given.resources());
            resources.remove(name);
            return new Fixes.Fix("drop -l " + name, fixes.submission().request().with(given.with(resources)));
        });
    }

    private Stream<Fixes.Fix> otherPlaces() {
        return Stream.of(
                        place.with(PlaceSpec.Arrangement.FREE),
                        place.with(
                                place.arrangement() == PlaceSpec.Arrangement.SCATTER
                                                && site.vnodes().hosts().hasVnodes()
                                        ? PlaceSpec.Arrangement.VSCATTER
                                        : place.arrangement()),
                        place.with(PlaceSpec.Use.SHARED),
                        place.with(place.use() == PlaceSpec.Use.EXCLHOST ? PlaceSpec.Use.EXCL : place.use()),
                        place.inGroup(""))
                .filter(other -> !other.equals(place))
                .map(other -> new Fixes.Fix("use place=" + other, with(chunks, other)));
    }

    private Stream<Fixes.Fix> fewerChunks() {
        SelectChunk chunk = chunks.get(0);
        LongFunction<Request> sized = count -> with(List.of(SelectChunk.of((int) count, chunk.resources())), place);
        return fixes.largest(chunks.size() == 1 ? chunk.times() - 1L : 0, sized).stream()
                .mapToObj(count -> new Fixes.Fix("ask for at most " + Words.count(count, "chunk"), sized.apply(count)));
    }

    /** A size is tried in whole gigabytes. */
    private Stream<Fixes.Fix> smallerChunks() {
        return inChunks()
                .flatMap(asked ->
                        site.definitions().find(asked.getKey()).filter(ResourceDefinition::isUsedUpOnVnodes).stream()
                                .flatMap(resource -> {
                                    double step =
                                            resource.type() == ResourceDefinition.Type.SIZE ? 1024.0 * Sizes.MIB : 1;
                                    LongFunction<Request> asking = steps -> changing(
                                            asked,
                                            chunk -> chunk.with(asked.getKey(), resource.text((double) steps * step)));
                                    return fixes
                                            .largest(
                                                    (long) Math.ceil(resource.amount(asked.getValue()) / step) - 1,
                                                    asking)
                                            .stream()
                                            .mapToObj(steps -> new Fixes.Fix(
                                                    "ask for at most " + asked.getKey() + "="
                                                            + resource.text((double) steps * step) + " in a chunk",
                                                    asking.apply(steps)));
                                }));
    }

    private Request changing(Map.Entry<String, String> asked, UnaryOperator<SelectChunk> change) {
        return with(
                chunks.stream()
                        .map(chunk -> chunk.resources().entrySet().contains(asked) ? change.apply(chunk) : chunk)
                        .toList(),
                place);
    }

    private Request with(List<SelectChunk> select, PlaceSpec other) {
        Map<String, String> resources = ofWholeJob();
        resources.put("select", SelectChunk.text(select));
        resources.put("place", other.toString());
        return fixes.submission().request().with(given.with(resources));
    }

    private Map<String, String> ofWholeJob() {
        Map<String, String> resources = new TreeMap<>(given.resources());
        resources
                .keySet()
                .removeIf(name -> name.matches("select|place|nodes")
                        || site.definitions()
                                .find(name)
                                .filter(ResourceDefinition::isOfHosts)
                                .isPresent());
        return resources;
    }
}
