package org.placewright.model.format.script;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What the options of PBS's or Torque's qsub ask for. */
final class Qsub {
    private static final String ONLY_TORQUES = "bdDEFiKLntTwx";
    private static final Pattern DATE = Pattern.compile("((?:\\d\\d){2,6})(?:\\.(\\d\\d))?");

    private final Cluster cluster;
    private final Optional<PbsSite> site;
    private final boolean isTorque;
    private final List<String> warnings;
    private final QsubOptions given;

    Qsub(Cluster cluster, Optional<PbsSite> site, List<JobScripts.Line> lines, List<String> warnings) {
        this.cluster = cluster;
        this.site = site;
        this.warnings = warnings;
        isTorque = site.filter(own -> own.flavour() == Flavour.TORQUE).isPresent();
        Place place = new Place("the server's default_qsub_arguments", 0);
        Stream<JobScripts.Line> usual = site.flatMap(own -> own.server().get("default_qsub_arguments")).stream()
                .map(text -> new JobScripts.Line(place.locate(() -> ShellWords.of(text)), place));
        given = new QsubOptions(Stream.concat(usual, lines.stream()).toList(), isTorque, warnings);
    }

    Submission submission(String scriptName, String user) {
        Stream.concat(option('L').stream(), option('p').filter(any -> site.isEmpty()).stream())
                .forEach(directive -> warnings.add(directive.notModelled()));
        Map<String, Directive> resources = new LinkedHashMap<>(given.resources);
        Optional<Directive> access = Optional.ofNullable(resources.remove("naccesspolicy"))
                .or(() -> attribute("x").filter(directive -> directive.value().matches("(?i)naccesspolicy:.*")));
        attribute("x")
                .filter(directive -> !access.equals(Optional.of(directive)))
                .ifPresent(directive -> warnings.add(directive.notModelled()));
        Optional<String> queue = option('q')
                .map(directive -> directive.value().replaceFirst("@.*", ""))
                .filter(name -> !name.isEmpty());
        Optional<SiteReservation> ofQueue = cluster.rules().reservations().stream()
                .filter(one -> queue.equals(Optional.of(one.name()))
                        && cluster.queue(one.name()).isEmpty())
                .findFirst();
        Optional<String> reservation = Optional.ofNullable(resources.remove("advres"))
                .map(Directive::value)
                .or(() -> ofQueue.map(SiteReservation::name));
        OptionalLong limit = Optional.ofNullable(resources.remove("walltime")).stream()
                .filter(directive -> !directive.value().isEmpty())
                .mapToLong(directive -> directive.as(PbsValues::seconds))
                .filter(seconds -> seconds > 0)
                .findFirst();
        boolean interactive = option('I').isPresent();
        Request sized = new QsubResources(
                        cluster, site, queue.map(cluster::queue).orElseGet(cluster::defaultQueue), resources, warnings)
                .request();
        Request request = sized.named(option('N').map(Directive::value).orElse(scriptName), user)
                .inQueues(
                        ofQueue.isPresent() && !cluster.queues().isEmpty()
                                ? List.of(cluster.queueHaving(cluster.nodes()
                                                .named(ofQueue.get().nodes()))
                                        .name())
                                : queue.filter(any -> ofQueue.isEmpty()).stream()
                                        .toList())
                .timed(limit, OptionalLong.empty())
                .with(
                        Request.Flag.WHOLE_NODES,
                        sized.is(Request.Flag.WHOLE_NODES)
                                || option('n').isPresent()
                                || access.filter(directive -> directive.value().matches("(?i).*singlejob"))
                                        .isPresent())
                .with(Request.Flag.HELD, option('h').isPresent())
                .with(Request.Flag.INTERACTIVE, interactive)
                .with(
                        Request.Flag.REQUEUE,
                        !interactive
                                && option('r')
                                        .map(directive -> directive.as(PbsValues::flag))
                                        .orElse(true));
        ArraysAndDependencies.Array array = option('J')
                .filter(any -> !isTorque)
                .or(() -> option('t'))
                .map(directive -> directive.as(ArraysAndDependencies::array))
                .orElse(ArraysAndDependencies.Array.NONE);
        List<Optional<? extends JobOption>> options = List.of(
                reservation.map(JobOption.InReservation::new),
                attribute("depend").flatMap(directive -> ArraysAndDependencies.dependencies(directive, warnings)),
                option('a')
                        .map(directive ->
                                directive.as(text -> secondsUntil(text, LocalDateTime.now(ZoneId.systemDefault()))))
                        .filter(seconds -> seconds > 0)
                        .map(JobOption.Delay::new),
                site.map(any -> asGiven(resources)),
                site.filter(any -> !array.indexes().isEmpty())
                        .map(any -> new JobOption.ArraySize(array.indexes().size(), Collections.max(array.indexes()))),
                site.filter(PbsSite::isWhole)
                        .flatMap(own -> isTorque ? refusalOfTorque(own) : refusalOfPbs(request))
                        .map(JobOption.Refused::new));
        return new Submission(
                request.withOptions(Stream.concat(
                                request.options().stream(), options.stream().<JobOption>flatMap(Optional::stream))
                        .toList()),
                Submission.Syntax.PBS,
                array.indexes(),
                attribute("max_run_subjobs")
                        .map(directive -> directive.count(1))
                        .orElse(array.mostRunning()),
                List.copyOf(warnings));
    }

    private JobOption asGiven(Map<String, Directive> resources) {
        return new JobOption.Qsub(
                resources.values().stream().collect(Collectors.toMap(Directive::name, Directive::value)),
                option('P').filter(any -> !isTorque).map(Directive::value).orElse(""),
                attribute("group_list")
                        .map(directive -> directive.value().replaceFirst("[@,].*", ""))
                        .orElse(""),
                option('p')
                        .map(directive -> directive.<Integer>as(text -> Words.integer(text, -1024, 1023)))
                        .orElse(0));
    }

    private Optional<String> refusalOfPbs(Request request) {
        Optional<Directive> array = option('J');
        return Stream.of(
                        ONLY_TORQUES
                                .chars()
                                .mapToObj(letter -> option((char) letter))
                                .flatMap(Optional::stream)
                                .map(directive -> "PBS's qsub has no option " + directive.name()
                                        + (directive.name().equals("-t") ? "; an array is -J" : "")),
                        Stream.of("naccesspolicy", "advres")
                                .filter(name -> given.resources.containsKey(name)
                                        && site.orElseThrow()
                                                .definitions()
                                                .find(name)
                                                .isEmpty())
                                .map(name -> "PBS has no resource " + name),
                        array
                                .filter(directive ->
                                        !directive.value().matches("(\\d+)-(?!\\1\\b)\\d+(:\\d+)?(%\\d+)?"))
                                .stream()
                                .map(
                                        directive ->
                                                "PBS takes an array only as one range of two or more indexes, such as 1-10 or 0-20:5"),
                        array.filter(any -> !request.is(Request.Flag.REQUEUE)).stream()
                                .map(any -> "in PBS an array can be neither interactive nor given -r n"))
                .flatMap(causes -> causes)
                .findFirst();
    }

    private Optional<String> refusalOfTorque(PbsSite torque) {
        return given.resources.keySet().stream()
                .filter(name -> PbsVocabulary.TORQUE.builtInResource(name).isEmpty()
                        && !Words.list(torque.server().text("extra_resc")).contains(name))
                .findFirst()
                .map(name -> "Torque has no resource " + name);
    }

    /** From {@code [[[[CC]YY]MM]DD]hhmm[.SS]}. What is left out is the present one, or the next if that makes a time in the past. */
    static long secondsUntil(String text, LocalDateTime now) {
        Matcher date = DATE.matcher(text);
        try {
            if (date.matches()) {
                String present =
                        DateTimeFormatter.ofPattern("uuuuMMddHHmm", Locale.ROOT).format(now);
                int digits = date.group(1).length();
                LocalDateTime time = LocalDateTime.parse(
                        present.substring(0, present.length() - digits)
                                + date.group(1)
                                + Objects.requireNonNullElse(date.group(2), "00"),
                        DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT));
                LocalDateTime next = digits == 4
                        ? time.plusDays(1)
                        : digits == 6
                                ? time.plusMonths(1)
                                : digits == 8 && time.getMonthValue() < now.getMonthValue() ? time.plusYears(1) : time;
                return Duration.between(now, time.isBefore(now.truncatedTo(ChronoUnit.MINUTES)) ? next : time)
                        .toSeconds();
            }
        } catch (DateTimeException noSuchDate) {
            throw new Refusal(notADate(text), noSuchDate);
        }
        throw new Refusal(notADate(text));
    }

    private static String notADate(String text) {
        return Words.quote(text) + " is not a time such as 1630 or 202603311630";
    }

    private Optional<Directive> option(char letter) {
        return Optional.ofNullable(given.options.get(letter));
    }

    private Optional<Directive> attribute(String name) {
        return Optional.ofNullable(given.attributes.get(name));
    }
}
