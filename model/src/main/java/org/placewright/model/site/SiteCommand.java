package org.placewright.model.site;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A change of the real cluster, as the commands that make it. The input is that of the last one, with a character for each byte.
 *
 * @param remarks what the commands do not show, such as the nodes that are left out
 */
public record SiteCommand(
        String title, List<List<String>> commands, String input, List<String> remarks, Effect effect) {
    SiteCommand(String title, Stream<List<String>> commands, Effect effect) {
        this(title, commands.toList(), "", List.of(), effect);
    }

    /** Exactly what is run, as it could be typed. */
    public String text() {
        return commands.stream().map(Shell::quoted).collect(Collectors.joining("\n"));
    }

    /** Whether whoever has agreed to the one has agreed to the other. The cost of a reservation changes from second to second. */
    public boolean looksLike(SiteCommand other) {
        return commands.equals(other.commands)
                && input.equals(other.input)
                && (effect instanceof Effect.Reserved || remarks.equals(other.remarks));
    }

    List<Shell.Step> steps() {
        return IntStream.range(0, commands.size())
                .mapToObj(at -> new Shell.Step(commands.get(at), at == commands.size() - 1 ? input : "", true))
                .toList();
    }
}
