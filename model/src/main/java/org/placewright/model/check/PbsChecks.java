package org.placewright.model.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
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
        Stream<Problem> ofResources = definitions.entrySet().stream()
                .flatMap(resource -> PbsSettingRules.flagsFault(resource.getValue()).stream()
                        .map(cause -> refused(PbsVocabulary.PBS, "resource " + resource.getKey(), cause, List.of())));
        return Stream.concat(
                ofResources,
                Stream.of(
                                new Server(
                                        cluster,
                                        PassthroughSettings.Dialect.PBS,
                                        new PbsSettingRules(PbsVocabulary.PBS, definitions)),
                                new Server(
                                        cluster,
                                        PassthroughSettings.Dialect.TORQUE,
                                        new PbsSettingRules(PbsVocabulary.TORQUE, Map.of())))
                        .flatMap(Server::problems));
    }

    private static Problem refused(PbsVocabulary server, String subject, String cause, List<String> nodes) {
        return Problem.of(
                Problem.Code.REFUSED_SETTING,
                server.label() + " refuses a setting of " + subject + ": " + cause,
                nodes);
    }

    /** The settings that are kept for one of the two. */
    private record Server(Cluster cluster, PassthroughSettings.Dialect dialect, PbsSettingRules rules) {
        Stream<Problem> problems() {
            return Stream.of(
                            cluster.settings().passthrough().of(dialect).entrySet().stream()
                                    .flatMap(setting -> ofServer(setting.getKey(), setting.getValue()).stream()),
                            cluster.queues().stream().flatMap(this::ofQueue),
                            ofNodes())
                    .flatMap(problems -> problems);
        }

        private Optional<Problem> ofServer(String key, String value) {
            Matcher scheduler = OF_SCHEDULER.matcher(key);
            boolean ofScheduler = scheduler.matches();
            return (ofScheduler
                            ? rules.fault(PbsVocabulary.Subject.SCHED, scheduler.group(2), value)
                            : rules.fault(PbsVocabulary.Subject.SERVER, key, value))
                    .map(cause -> refused(
                                    rules.vocabulary(), ofScheduler ? "the scheduler" : "the server", cause, List.of())
                            .fixedBy(new Edit(
                                    "Drop " + key,
                                    Edit.ofSettings(settings -> settings.withPassthrough(
                                                    settings.passthrough().with(dialect, key, null)))
                                            .change())));
        }

        private Stream<Problem> ofQueue(Queue queue) {
            boolean routes = queue.passthrough()
                    .anyCase(dialect)
                    .getOrDefault("queue_type", "")
                    .matches("(?i)r.*");
            List<Problem> problems = new ArrayList<>();
            queue.passthrough()
                    .of(dialect)
                    .forEach((key, value) -> PbsSettingRules.misplaced(key, routes)
                            .or(() -> rules.fault(PbsVocabulary.Subject.QUEUE, key, value))
                            .ifPresent(cause ->
                                    problems.add(refused(rules.vocabulary(), queue.label(), cause, List.of())
                                            .fixedBy(new Edit(
                                                    "Drop " + key,
                                                    QueueEdits.change(
                                                                    queue.name(),
                                                                    old -> old.withPassthrough(old.passthrough()
                                                                            .with(dialect, key, null)))
                                                            .change())))));
            if (routes && queue.is(Settings.ENABLED) && queue.destinations().isEmpty()) {
                problems.add(refused(rules.vocabulary(), queue.label(), PbsSettingRules.NO_DESTINATION, List.of()));
            }
            return problems.stream();
        }

        private Stream<Problem> ofNodes() {
            Map<Map.Entry<String, String>, List<String>> holders = new LinkedHashMap<>();
            cluster.nodes().stream(cluster.nodes()
                            .having(spec -> !spec.passthrough().of(dialect).isEmpty()))
                    .forEach(node -> node.spec()
                            .passthrough()
                            .of(dialect)
                            .forEach((key, value) -> holders.computeIfAbsent(
                                            Map.entry(key, value), any -> new ArrayList<>())
                                    .add(node.name())));
            return holders.entrySet().stream()
                    .flatMap(held ->
                            ofNodes(held.getKey().getKey(), held.getKey().getValue(), held.getValue()).stream());
        }

        private Optional<Problem> ofNodes(String key, String value, List<String> nodes) {
            return rules.fault(PbsVocabulary.Subject.NODE, key, value)
                    .map(cause -> refused(rules.vocabulary(), HostList.brief(nodes), cause, nodes)
                            .fixedBy(new Edit(
                                    "Drop " + key,
                                    NodeEdits.change(
                                                    "a setting",
                                                    nodes,
                                                    spec -> spec.withPassthrough(
                                                            spec.passthrough().with(dialect, key, null)))
                                            .change())));
        }
    }
}
