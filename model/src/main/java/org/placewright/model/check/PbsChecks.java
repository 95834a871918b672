package org.placewright.model.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;

/** Kept settings that a server of PBS or Torque refuses. An export would carry them. */
public record PbsChecks(Cluster cluster) {
    /** A scheduler's attribute is kept as {@code sched KEY}, or as {@code sched NAME KEY} if it is not the default one. */
    public static final Pattern OF_SCHEDULER = Pattern.compile("sched (?:([\\w-]+) )?(\\S+)");

    Stream<Problem> run() {
        SortedMap<String, String> definitions =
                cluster.settings().passthrough().anyCase(PassthroughSettings.Dialect.PBS_RESOURCES);
        return Stream.of(
                        definitions.entrySet().stream()
                                .flatMap(resource -> PbsSettingRules.flagsFault(resource.getValue()).stream()
                                        .map(cause -> refused(
                                                PbsVocabulary.PBS, "resource " + resource.getKey(), cause, List.of()))),
                        of(PassthroughSettings.Dialect.PBS, new PbsSettingRules(PbsVocabulary.PBS, definitions)),
                        of(PassthroughSettings.Dialect.TORQUE, new PbsSettingRules(PbsVocabulary.TORQUE, Map.of())))
                .flatMap(problems -> problems);
    }

    private Stream<Problem> of(PassthroughSettings.Dialect dialect, PbsSettingRules rules) {
        List<Problem> problems = new ArrayList<>();
        cluster.settings().passthrough().of(dialect).forEach((key, value) -> {
            Matcher scheduler = OF_SCHEDULER.matcher(key);
            boolean ofScheduler = scheduler.matches();
            (ofScheduler
                            ? rules.fault(PbsVocabulary.Subject.SCHED, scheduler.group(2), value)
                            : rules.fault(PbsVocabulary.Subject.SERVER, key, value))
                    .ifPresent(cause -> problems.add(refused(
                            rules.vocabulary(), ofScheduler ? "the scheduler" : "the server", cause, List.of())));
        });
        for (Queue queue : cluster.queues()) {
            inQueue(queue, queue.passthrough().anyCase(dialect), rules)
                    .forEach(cause -> problems.add(refused(rules.vocabulary(), queue.label(), cause, List.of())));
        }
        Map<Map.Entry<String, String>, List<String>> holders = new LinkedHashMap<>();
        cluster.nodes().stream(cluster.nodes()
                        .having(spec -> !spec.passthrough().of(dialect).isEmpty()))
                .forEach(node -> node.spec()
                        .passthrough()
                        .of(dialect)
                        .forEach(
                                (key, value) -> holders.computeIfAbsent(Map.entry(key, value), any -> new ArrayList<>())
                                        .add(node.name())));
        holders.forEach((setting, nodes) -> rules.fault(
                        PbsVocabulary.Subject.NODE, setting.getKey(), setting.getValue())
                .ifPresent(cause -> problems.add(refused(rules.vocabulary(), HostList.brief(nodes), cause, nodes))));
        return problems.stream();
    }

    private static Stream<String> inQueue(Queue queue, Map<String, String> kept, PbsSettingRules rules) {
        boolean routes = kept.getOrDefault("queue_type", "").matches("(?i)r.*");
        return Stream.concat(
                kept.entrySet().stream()
                        .flatMap(setting -> PbsSettingRules.misplaced(setting.getKey(), routes)
                                .or(() ->
                                        rules.fault(PbsVocabulary.Subject.QUEUE, setting.getKey(), setting.getValue()))
                                .stream()),
                Stream.of(PbsSettingRules.NO_DESTINATION)
                        .filter(cause -> routes
                                && queue.is(Settings.ENABLED)
                                && queue.destinations().isEmpty()));
    }

    private static Problem refused(PbsVocabulary server, String subject, String cause, List<String> nodes) {
        return Problem.of(
                Problem.Code.REFUSED_SETTING,
                server.label() + " refuses a setting of " + subject + ": " + cause,
                nodes);
    }
}
