package org.placewright.views.search;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Selector;
import org.placewright.model.job.Job;
import org.placewright.model.node.Hardware;
import org.placewright.model.rules.Association;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Focus;

/** What a text in the search field stands for, and the ways to finish it. Both may cost all the jobs. */
public record Search(Snapshot snapshot) {
    private static final int MOST_COMPLETIONS = 12;
    private static final Pattern PREFIXED = Pattern.compile("(job|user|account):(.*)");

    /** A word that could be several things is first a selection of nodes, and then a job, a user, an account, a queue or a job's name. */
    public Focus find(String typed) {
        String text = typed.strip();
        Matcher prefixed = PREFIXED.matcher(text);
        if (text.isEmpty()) {
            return new Focus.Nothing();
        }
        if (prefixed.matches()) {
            List<String> names = Words.list(prefixed.group(2));
            return (switch (prefixed.group(1)) {
                        case "job" -> jobs(names);
                        case "user" -> users(names);
                        default -> accounts(names);
                    })
                    .orElseThrow(() -> new Refusal(
                            "there is no " + prefixed.group(1) + " " + Words.quote(prefixed.group(2)) + " in view"));
        }
        try {
            snapshot.usage().inform(Selector.strict(snapshot.cluster())).select(Selection.parse(text));
            return new Focus.Query(Selection.parse(text));
        } catch (Refusal notASelection) {
            List<String> names = text.contains("[") ? List.of(text) : Words.list(text);
            return jobs(names)
                    .or(() -> users(names))
                    .or(() -> accounts(names))
                    .or(() -> snapshot.cluster().queue(text).map(queue -> new Focus.OfQueue(text)))
                    .or(() -> among(job -> job.request().name().equals(text)))
                    .orElseThrow(() -> text.matches("[\\w.@-]+")
                            ? new Refusal(
                                    "no job, user, account, queue, node or tag is called " + Words.quote(text)
                                            + Names.hint(
                                                    text,
                                                    knownNames().distinct().toList()),
                                    notASelection)
                            : notASelection);
        }
    }

    /** Each is the whole text. A word that is already complete gets none, so that Enter applies it. */
    public List<String> completions(String text) {
        int start = text.length();
        while (start > 0 && " &|!(".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        String head = text.substring(0, start);
        String word = text.substring(start);
        Stream<String> people = !head.isEmpty()
                ? Stream.empty()
                : Stream.concat(
                        userNames().map(name -> "user:" + name), accountNames().map(name -> "account:" + name));
        List<String> matches = word.isEmpty()
                ? List.of()
                : Stream.concat(terms(), people)
                        .filter(term -> term.regionMatches(true, 0, word, 0, word.length())
                                || (PREFIXED.matcher(term).matches()
                                        && term.regionMatches(true, term.indexOf(':') + 1, word, 0, word.length())))
                        .distinct()
                        .toList();
        boolean isComplete = snapshot.cluster().nodes().has(word)
                || Stream.of("", "user:", "account:").anyMatch(prefix -> matches.contains(prefix + word));
        return isComplete
                ? List.of()
                : matches.stream()
                        .limit(MOST_COMPLETIONS)
                        .map(term -> head + term)
                        .toList();
    }

    /** An array's id finds all its tasks, and a task's the waiting rest that it is part of. */
    private Optional<Focus> jobs(List<String> ids) {
        Set<String> wanted = Set.copyOf(ids);
        Set<String> rests = ids.stream()
                .filter(id -> id.matches("\\d+_\\d+"))
                .map(id -> id.substring(0, id.indexOf('_')))
                .collect(Collectors.toSet());
        return among(job -> wanted.contains(job.label())
                        || wanted.contains(job.label().split("[.@]", 2)[0])
                        || wanted.contains(job.arrayName().replace("#", "")))
                .or(() -> among(job -> job.tasksInArray() > 1 && rests.contains(job.arrayName())));
    }

    private Optional<Focus> among(Predicate<Job> test) {
        return Optional.of(snapshot.jobs().stream().filter(test).toList())
                .filter(found -> !found.isEmpty())
                .map(Focus::ofJobs);
    }

    private Optional<Focus> users(List<String> names) {
        return Optional.<Focus>of(new Focus.Users(names))
                .filter(any -> !names.isEmpty()
                        && userNames().collect(Collectors.toSet()).containsAll(names));
    }

    private Optional<Focus> accounts(List<String> names) {
        return Optional.<Focus>of(new Focus.Accounts(names))
                .filter(any -> !names.isEmpty()
                        && accountNames().collect(Collectors.toSet()).containsAll(names));
    }

    private Stream<String> userNames() {
        return Stream.concat(
                        snapshot.jobs().stream().map(job -> job.request().user()),
                        associations().map(Association.Id::user))
                .filter(name -> !name.isEmpty())
                .distinct();
    }

    private Stream<String> accountNames() {
        return Stream.concat(
                        snapshot.jobs().stream().flatMap(job -> job.request().account().stream()),
                        associations().map(Association.Id::account))
                .distinct();
    }

    private Stream<Association.Id> associations() {
        return snapshot.cluster().rules().associations().stream().map(Association::id);
    }

    private Stream<String> knownNames() {
        return Stream.of(
                        userNames(),
                        accountNames(),
                        snapshot.cluster().tagSpellings().stream(),
                        snapshot.cluster().queues().stream().map(Queue::name))
                .flatMap(names -> names);
    }

    private Stream<String> terms() {
        Cluster cluster = snapshot.cluster();
        return Stream.of(
                        cluster.tags().stream()
                                .map(tag -> new Selection.Named(Selection.Space.ANY, tag.name()).toString()),
                        Stream.concat(cluster.queues().stream(), cluster.sets().stream())
                                .map(group -> group.selection().toString()),
                        Stream.of(Selector.State.values()).map(state -> "state:" + Words.of(state)),
                        Stream.concat(Hardware.PROPERTIES.stream(), cluster.nodes().attributeNames().stream()),
                        cluster.wiring().names().stream()
                                .map(name -> new Selection.Named(Selection.Space.SWITCH, name).toString()))
                .flatMap(terms -> terms);
    }
}
