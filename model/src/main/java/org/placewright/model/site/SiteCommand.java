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
public record SiteCommand(String title, List<List<String>> commands, String input, List<String> remarks) {
    SiteCommand(String title, Stream<List<String>> commands) {
        this(title, commands.toList(), "", List.of());
    }

    /** Exactly what is run, as it could be typed. */
    public String text() {
        return commands.stream().map(Shell::quoted).collect(Collectors.joining("\n"));
    }

    /** Stops at the first command that fails. Returns what they printed. */
    public String runOn(Shell shell) {
        return String.join(
                        "",
                        shell.run(IntStream.range(0, commands.size())
                                .mapToObj(at ->
                                        new Shell.Step(commands.get(at), at == commands.size() - 1 ? input : "", false))
                                .toList()))
                .strip();
    }
}
