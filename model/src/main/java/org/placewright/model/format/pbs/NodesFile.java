package org.placewright.model.format.pbs;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Torque's {@code server_priv/nodes}: a name, then settings such as {@code np=8} and bare properties. */
final class NodesFile {
    private static final Pattern SIGNATURE =
            Pattern.compile("(?m)^[ \\t]*+[\\w.\\[\\]-]++(?::ts)?(?=[ \\t])[ \\t\\w.=-]*?[ \\t]np=");
    private static final Pattern WORD = Pattern.compile("[\\w.\\[\\]-]+(=\\S+)?");

    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
    private static final Pattern TIME_SHARED = Pattern.compile("^(\\S+):ts\\b");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private NodesFile() {}

    /** With no np= at all, only its name tells it from any list of words. */
    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE)
                || (String.valueOf(file.path().getFileName()).equals("nodes")
                        && file.text().lines().allMatch(line -> line.matches("#.*|[\\w.=\\s\\[\\]-]*")));
    }

    static void count(SourceFile file, InputSizeGuard count) {
        eachLine(file, (words, place) -> {
            FoldedNames names = place.locate(() -> HostList.parse(words.get(0)));
            count.nodes(place, names);
            count.mentions(place, names.size(), words.size() - 1);
        });
    }

    private static void eachLine(SourceFile file, BiConsumer<List<String>, Place> reader) {
        Iterator<String> lines = file.text().lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            Place place = file.place(number);
            String text = COMMENT.matcher(lines.next()).replaceFirst("").strip();
            List<String> words = List.of(SPACES.split(TIME_SHARED.matcher(text).replaceFirst("$1"), -1));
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
            reader.accept(words, place);
        }
    }

    static ServerState read(SourceFile file, ImportBuilder builder) {
        ServerState state = new ServerState();
        eachLine(file, (words, place) -> {
            for (String name : place.locate(() -> HostList.expand(words.get(0)))) {
                if (state.find(ServerState.Kind.NODE, name).isPresent()) {
                    builder.warn(place, "node " + Words.quote(name) + " is listed again; the lines are joined");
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
        });
        return state;
    }
}
