package org.placewright.model.format.pbsplan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.pbs.QmgrValues;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.text.Words;

/** The statements that take a server from what it has to some changes, in an order that it accepts. Like nodes share a statement. */
public final class QmgrStatements {
    private static final int NODES_IN_A_STATEMENT = 1_000;

    /** The server accepts these only when it creates the object. */
    static final Pattern AT_CREATION = Pattern.compile("(?i)type|flag|queue_type|Mom|Port");

    /** A queue is closed first and opened last, and an access list is filled before it is put in force. */
    private enum Stage {
        CREATE_RESOURCE,
        CREATE,
        CLOSE,
        SET_NODE,
        SET,
        ENFORCE,
        UNSET,
        OPEN,
        DELETE,
        DELETE_RESOURCE
    }

    /** The name is empty for nodes, so that they share it. */
    private record Statement(Stage stage, String verb, Subject.Kind kind, String name, String rest) {}

    private final Map<Statement, List<String>> names = new LinkedHashMap<>();

    private QmgrStatements() {}

    public static List<String> of(Definitions site, List<Change> changes) {
        QmgrStatements statements = new QmgrStatements();
        changes.stream()
                .filter(change -> !change.is(Subject.Kind.SCHED_CONFIG))
                .collect(Collectors.groupingBy(Change::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, own) -> statements.add(site, subject, own));
        return statements.names.entrySet().stream()
                .sorted(Comparator.comparing(alike -> alike.getKey().stage()))
                .flatMap(alike -> texts(alike.getKey(), alike.getValue()))
                .toList();
    }

    private static Stream<String> texts(Statement statement, List<String> names) {
        int most = statement.kind() == Subject.Kind.NODE && statement.verb().endsWith("set") ? NODES_IN_A_STATEMENT : 1;
        return IntStream.iterate(0, from -> from < names.size(), from -> from + most)
                .mapToObj(from -> Stream.of(
                                statement.verb(),
                                Words.of(statement.kind()),
                                String.join(",", names.subList(from, Math.min(names.size(), from + most))),
                                statement.rest())
                        .filter(word -> !word.isEmpty())
                        .collect(Collectors.joining(" ")));
    }

    private void add(Definitions site, Subject subject, List<Change> changes) {
        boolean isResource = subject.kind() == Subject.Kind.RESOURCE;
        if (changes.get(0).removes()) {
            if (site.has(subject)) {
                add(isResource ? Stage.DELETE_RESOURCE : Stage.DELETE, "delete", subject, "");
            }
            return;
        }
        boolean creates = changes.get(0).adds() && !site.has(subject);
        Predicate<Change> isAtCreation =
                change -> creates && AT_CREATION.matcher(change.key()).matches();
        if (creates) {
            add(
                    isResource ? Stage.CREATE_RESOURCE : Stage.CREATE,
                    "create",
                    subject,
                    changes.stream()
                            .filter(isAtCreation)
                            .map(change -> change.key() + "=" + QmgrValues.quoted(change.after()))
                            .collect(Collectors.joining(",")));
        }
        changes.stream()
                .filter(change -> !change.adds()
                        && !isAtCreation.test(change)
                        && !site.valueFor(change).equals(change.after()))
                .forEach(this::set);
    }

    private void set(Change change) {
        if (change.after().isEmpty()) {
            add(Stage.UNSET, "unset", change.subject(), change.key());
            return;
        }
        // A limit for several users or groups is given one entry at a time.
        List<String> parts = change.after().startsWith("[")
                ? List.of(change.after().split("(?<=]),\\s*(?=\\[)", -1))
                : List.of(change.after());
        for (int at = 0; at < parts.size(); at++) {
            add(
                    stageOf(change),
                    "set",
                    change.subject(),
                    change.key() + (at == 0 ? " = " : " += ") + QmgrValues.quoted(parts.get(at)));
        }
    }

    private static Stage stageOf(Change change) {
        if (change.key().matches("enabled|started")) {
            return change.after().equals("True") ? Stage.OPEN : Stage.CLOSE;
        }
        if (change.key().matches("acl_\\w+_enable|node_group_enable")) {
            return Stage.ENFORCE;
        }
        return change.is(Subject.Kind.NODE) && !change.after().startsWith("@") ? Stage.SET_NODE : Stage.SET;
    }

    private void add(Stage stage, String verb, Subject subject, String rest) {
        names.computeIfAbsent(
                        new Statement(
                                stage,
                                verb,
                                subject.kind(),
                                subject.kind() == Subject.Kind.NODE ? "" : subject.name(),
                                rest),
                        any -> new ArrayList<>())
                .add(subject.name());
    }
}
