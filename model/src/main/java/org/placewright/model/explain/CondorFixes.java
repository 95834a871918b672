package org.placewright.model.explain;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Expression;
import org.placewright.model.classad.Operator;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.admission.SlotAnalysis;
import org.placewright.model.scheduler.condor.AddedRequirements;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.text.Names;

/** Changes to a submit file that may give its job a better verdict. */
final class CondorFixes {
    private static final int MOST_OF_A_KIND = 12;
    private static final Pattern MEANT = Pattern.compile("'(.*)'");

    private final Fixes fixes;
    private final Request request;
    private final CondorSite site;
    private final SlotMatch match;
    private final List<Expression> own;

    private CondorFixes(Fixes fixes, CondorSite site) {
        this.fixes = fixes;
        this.site = site;
        request = fixes.submission().request();
        match = site.matchesOf(request).get(0);
        own = AddedRequirements.ownOf(site, match.ad());
    }

    /** None for a job without an ad, or with several. */
    static Stream<Fixes.Fix> of(Fixes fixes, CondorSite site) {
        if (fixes.submission()
                .request()
                .option(JobOption.Ads.class)
                .filter(job -> job.ads().size() == 1)
                .isEmpty()) {
            return Stream.empty();
        }
        CondorFixes all = new CondorFixes(fixes, site);
        List<SlotAnalysis.Miss> misses = SlotAnalysis.of(all.match).examples();
        return Stream.of(
                        all.spellings(),
                        all.smallerRequests(),
                        all.droppedClauses(),
                        all.otherPlatforms(),
                        all.droppedGpuConditions(),
                        misses.stream().flatMap(all::asPolicyWants))
                .flatMap(kind -> kind.distinct().limit(MOST_OF_A_KIND));
    }

    /** An attribute that no slot has, or a text that none has for it. */
    private Stream<Fixes.Fix> spellings() {
        Set<String> known = site.attributeNames();
        return own.stream()
                .flatMap(clause -> clause.all().stream().flatMap(part -> {
                    if (part instanceof Expression.Name name
                            && !known.contains(name.name())
                            && !match.ad().has(name.name())) {
                        return meant(name.name(), known).map(word -> replacing(clause, name.name(), word));
                    }
                    if (part instanceof Expression.Chain chain
                            && chain.operator().compares()
                            && chain.parts().get(0) instanceof Expression.Name name) {
                        Collection<String> values = name.name().equalsIgnoreCase("Machine")
                                ? site.nodes().names()
                                : site.valuesOf(name.name()).keySet();
                        return chain.parts().get(1).constant().text().filter(text -> !values.contains(text)).stream()
                                .flatMap(text -> Stream.concat(
                                                values.stream().filter(value -> value.startsWith(text + ".")),
                                                meant(text, values))
                                        .limit(1)
                                        .map(word -> replacing(
                                                clause,
                                                AdValue.of(text).toString(),
                                                AdValue.of(word).toString())));
                    }
                    return Stream.empty();
                }));
    }

    private static Stream<String> meant(String word, Collection<String> known) {
        return MEANT.matcher(Names.hint(word, known)).results().map(found -> found.group(1));
    }

    private Fixes.Fix replacing(Expression clause, String wrong, String right) {
        Expression corrected = Expression.parseOrUnknown(clause.toString().replace(wrong, right));
        return new Fixes.Fix(
                "did you mean " + right + "?",
                with(
                        match.ad(),
                        own.stream()
                                .map(other -> other.equals(clause) ? corrected : other)
                                .toList()));
    }

    private Stream<Fixes.Fix> smallerRequests() {
        return match.ad().attributes().keySet().stream()
                .filter(name -> name.matches("(?i)Request[a-z]\\w+"))
                .flatMap(name -> {
                    LongFunction<Request> asking = amount -> with(match.ad().with(name, Expression.of(amount)), own);
                    return fixes.largest(match.ad().value(name).whole().orElse(0) - 1, asking).stream()
                            .mapToObj(amount -> new Fixes.Fix(
                                    "ask for at most " + line(name, AdValue.of(amount)), asking.apply(amount)));
                });
    }

    private Stream<Fixes.Fix> droppedClauses() {
        return own.stream()
                .map(clause -> new Fixes.Fix(
                        "drop " + clause + " from its requirements",
                        with(
                                match.ad(),
                                own.stream()
                                        .filter(other -> !other.equals(clause))
                                        .toList())));
    }

    /** A job that names neither gets those of the submit host. */
    private Stream<Fixes.Fix> otherPlatforms() {
        return Stream.of("Arch", "OpSys")
                .filter(name -> site.valuesOf(name).size() > 1)
                .flatMap(name -> site.valuesOf(name).keySet().stream()
                        .map(value -> Expression.parseOrUnknown(name + " == " + AdValue.of(value))))
                .map(clause -> new Fixes.Fix(
                        "add " + clause + " to its requirements",
                        with(
                                match.ad(),
                                Stream.concat(own.stream(), Stream.of(clause)).toList())));
    }

    private Stream<Fixes.Fix> droppedGpuConditions() {
        return match.ad().get("RequireGPUs").stream()
                .map(any -> new Fixes.Fix(
                        "accept any model of GPU", with(match.ad().without("RequireGPUs"::equalsIgnoreCase), own)));
    }

    /** Gives the job an attribute that a slot's START tests. Who its owner is cannot be changed. */
    private Stream<Fixes.Fix> asPolicyWants(SlotAnalysis.Miss miss) {
        if (miss.obstacle().stage() != SlotMatch.Stage.POLICY) {
            return Stream.empty();
        }
        Set<String> ofSlots = site.attributeNames();
        return miss.obstacle().clause().all().stream()
                .flatMap(part -> wanted(part, miss))
                .filter(wanted -> wanted.getKey().side() == Expression.Side.TARGET
                        || (wanted.getKey().side() == Expression.Side.EITHER
                                && !ofSlots.contains(wanted.getKey().name())))
                .filter(wanted ->
                        !wanted.getKey().name().matches("(?i)Owner|User|JobUniverse|Scheduler|AccountingGroup")
                                && (wanted.getValue().number().isPresent()
                                        || wanted.getValue().text().isPresent()))
                .map(wanted -> new Fixes.Fix(
                        "set " + line(wanted.getKey().name(), wanted.getValue()),
                        with(match.ad().with(wanted.getKey().name(), new Expression.Literal(wanted.getValue())), own)));
    }

    private Stream<Map.Entry<Expression.Name, AdValue>> wanted(Expression part, SlotAnalysis.Miss miss) {
        if (part instanceof Expression.Chain chain
                && chain.operator().compares()
                && chain.parts().get(0).ungrouped() instanceof Expression.Name name) {
            AdValue value = match.ofSlot(chain.parts().get(1), miss.node(), miss.slot());
            int step = chain.operator() == Operator.MORE ? 1 : chain.operator() == Operator.LESS ? -1 : 0;
            return Stream.of(
                    Map.entry(name, value instanceof AdValue.Whole whole ? AdValue.of(whole.value() + step) : value));
        }
        boolean joinsConditions = part instanceof Expression.Chain chain
                && (chain.operator() == Operator.OR || chain.operator() == Operator.AND);
        return (joinsConditions
                        ? part.parts().stream()
                        : Stream.of(part).filter(miss.obstacle().clause()::equals))
                .flatMap(condition -> condition.ungrouped() instanceof Expression.Name flag
                        ? Stream.of(Map.entry(flag, AdValues.TRUE))
                        : Stream.empty());
    }

    /** As a submit file has it. */
    private static String line(String attribute, AdValue value) {
        String name = attribute.toLowerCase(Locale.ROOT);
        if (name.startsWith("request") && value instanceof AdValue.Whole) {
            return "request_" + name.substring("request".length()) + " = " + value
                    + (name.equals("requestmemory") ? "MB" : name.equals("requestdisk") ? "KB" : "");
        }
        return name.equals("acctgroup")
                ? "accounting_group = " + value.text().orElse("")
                : "+" + attribute + " = " + value;
    }

    private Request with(Ad ad, List<Expression> clauses) {
        return request.with(new JobOption.Ads(List.of(AddedRequirements.completed(site, ad, clauses))));
    }
}
