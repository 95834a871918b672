package org.placewright.views.shell;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.node.Hardware;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/** The ways to finish the last word of a selection. */
final class Completions {
    private static final int MAX_SHOWN = 12;

    private Completions() {}

    /**
     * Each completion is the whole text. A word that is already complete gets none, so that Enter applies the
     * selection.
     */
    static List<String> of(Cluster cluster, String text) {
        int start = text.length();
        while (start > 0 && " &|!(".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        String head = text.substring(0, start);
        String word = text.substring(start);
        List<String> matches = word.isEmpty()
                ? List.of()
                : terms(cluster)
                        .filter(term -> term.regionMatches(true, 0, word, 0, word.length()))
                        .toList();
        return matches.contains(word)
                ? List.of()
                : matches.stream().limit(MAX_SHOWN).map(term -> head + term).toList();
    }

    private static Stream<String> terms(Cluster cluster) {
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
