package org.placewright.model.format.pbs;

import java.util.List;
import java.util.regex.Pattern;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.text.Place;
import org.placewright.model.format.text.SourceFile;

/** Torque's {@code server_priv/nodes}: a name, then settings such as {@code np=8} and bare properties. */
final class NodesFile {
    private static final Pattern TELLTALE =
            Pattern.compile("(?m)^[ \\t]*[\\w.\\[\\]-]+(?::ts)?(?:[ \\t]+[\\w.=-]+)*?[ \\t]+np=");
    private static final Pattern WORD = Pattern.compile("[\\w.\\[\\]-]+(=\\S+)?");

    private NodesFile() {}

    /** With no np= at all, only its name tells it from any list of words. */
    static boolean isOne(SourceFile file) {
        return file.shows(TELLTALE)
                || (String.valueOf(file.path().getFileName()).equals("nodes")
                        && file.text().lines().allMatch(line -> line.matches("#.*|[\\w.=\\s\\[\\]-]*")));
    }

    static ServerState read(SourceFile file, Draft draft) {
        ServerState state = new ServerState();
        List<String> lines = file.lines();
        for (int number = 1; number <= lines.size(); number++) {
            Place place = file.place(number);
            List<String> words = List.of(lines.get(number - 1)
                    .replaceFirst("(^|\\s)#.*", "")
                    .strip()
                    .replaceFirst("^(\\S+):ts\\b", "$1")
                    .split("\\s+", -1));
            if (words.get(0).isEmpty()) {
                continue;
            }
            words.stream()
                    .filter(word ->
                            !WORD.matcher(word).matches() || words.get(0).contains("="))
                    .findFirst()
                    .ifPresent(word -> {
                        throw place.error("expected a node's name, then properties or settings such as np=8, not "
                                + Words.quote(word));
                    });
            for (String name : place.locate(() -> HostList.expand(words.get(0)))) {
                if (state.find(ServerState.Kind.NODE, name).isPresent()) {
                    draft.warn(place, "node " + Words.quote(name) + " is listed again; the lines are joined");
                }
                ServerState.Entry entry = place.locate(() -> state.entry(ServerState.Kind.NODE, name, place));
                for (String word : words.subList(1, words.size())) {
                    String[] pair = word.split("=", 2);
                    if (pair.length == 2) {
                        entry.set(new ServerState.Setting(pair[0], pair[1], place));
                    } else {
                        entry.add(new ServerState.Setting("properties", word, place));
                    }
                }
            }
        }
        return state;
    }
}
