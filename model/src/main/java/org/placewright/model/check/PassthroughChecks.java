package org.placewright.model.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Node;
import org.placewright.model.settings.PassthroughReference;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Settings kept from an import that name something missing, or give two nodes one address. */
record PassthroughChecks(Cluster cluster) {
    private static final List<PassthroughReference> REFERENCES = PassthroughReference.ALL.stream()
            .filter(reference -> reference.subject() == PassthroughReference.Subject.QUEUE
                    || reference.subject() == PassthroughReference.Subject.NODE)
            .toList();

    /** Made-up nodes share the controller's own host. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127\\.[\\d.]+|::1");

    Stream<Problem> run() {
        Map<PassthroughSettings, List<Node>> bySettings = cluster.nodes().stream(
                        cluster.nodes().having(spec -> !spec.passthrough().equals(PassthroughSettings.NOTHING)))
                .collect(Collectors.groupingBy(
                        node -> node.spec().passthrough(), LinkedHashMap::new, Collectors.toList()));
        Map<String, List<String>> onNodes = new LinkedHashMap<>();
        bySettings.forEach((passthrough, nodes) -> missing(passthrough)
                .forEach(fault -> nodes.forEach(node ->
                        onNodes.computeIfAbsent(fault, key -> new ArrayList<>()).add(node.name()))));
        return Stream.of(
                        missing(cluster.settings().passthrough())
                                .map(fault -> undefined("the cluster's " + fault, List.of())),
                        cluster.queues().stream()
                                .flatMap(queue -> missing(queue.passthrough())
                                        .map(fault -> undefined("in " + queue.label() + ", " + fault, List.of()))),
                        onNodes.entrySet().stream()
                                .map(fault -> undefined(
                                        "on " + HostList.brief(fault.getValue()) + ", " + fault.getKey(),
                                        fault.getValue())),
                        sharedAddresses(bySettings))
                .flatMap(problems -> problems);
    }

    private static Problem undefined(String message, List<String> nodes) {
        return Problem.of(Problem.Code.UNDEFINED_IN_SETTING, message, nodes);
    }

    private Stream<String> missing(PassthroughSettings passthrough) {
        List<String> faults = new ArrayList<>();
        passthrough
                .settings()
                .forEach((dialect, settings) -> settings.forEach((key, value) -> {
                    for (PassthroughReference reference : REFERENCES) {
                        List<String> names = reference.isIn(dialect, key)
                                ? reference
                                        .namesIn(value)
                                        .filter(name -> !exists(reference.subject(), name))
                                        .toList()
                                : List.of();
                        if (!names.isEmpty()) {
                            faults.add((dialect == PassthroughSettings.Dialect.SLURM_NODESETS ? "NodeSet " : "setting ")
                                    + Words.quote(key) + " names "
                                    + Words.count(names.size(), Words.of(reference.subject()), "that is", "that are")
                                    + " not defined: " + Words.some(names, 5));
                        }
                    }
                }));
        return faults.stream();
    }

    /** Where no queue or no node was imported, none can be missed. A destination with an {@code @} is another server's. */
    private boolean exists(PassthroughReference.Subject subject, String name) {
        return subject == PassthroughReference.Subject.QUEUE
                ? cluster.queues().isEmpty()
                        || name.contains("@")
                        || cluster.queue(name).isPresent()
                : cluster.nodes().size() == 0
                        || cluster.nodes().has(name)
                        || cluster.settings()
                                .passthrough()
                                .of(PassthroughSettings.Dialect.SLURM_NODESETS)
                                .containsKey(name);
    }

    /** One host may run several slurmd, each on a port of its own. */
    private static Stream<Problem> sharedAddresses(Map<PassthroughSettings, List<Node>> bySettings) {
        Map<List<String>, List<String>> holders = new LinkedHashMap<>();
        bySettings.forEach((passthrough, nodes) -> {
            Map<String, String> settings = passthrough.anyCase(PassthroughSettings.Dialect.SLURM);
            String address = settings.getOrDefault("NodeAddr", settings.getOrDefault("NodeHostname", ""));
            if (!address.isEmpty() && !LOOPBACK.matcher(address).matches()) {
                nodes.forEach(node -> holders.computeIfAbsent(
                                List.of(
                                        address.replace(PassthroughSettings.NODE_NAME, node.name()),
                                        settings.getOrDefault("Port", "")),
                                key -> new ArrayList<>())
                        .add(node.name()));
            }
        });
        return holders.entrySet().stream()
                .filter(address -> address.getValue().size() > 1)
                .map(address -> Problem.of(
                        Problem.Code.SHARED_ADDRESS,
                        HostList.brief(address.getValue()) + " have the same address, "
                                + Words.quote(address.getKey().get(0)),
                        address.getValue()));
    }
}
