package org.placewright.app.past;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.support.CliWorkspace;

/** What {@code changes --json} lists, each as its kind and its job or nodes. */
final class Events {

    private Events() {}

    static List<String> of(CliWorkspace cli, Object... options) {
        return cli.run(
                        "changes",
                        Stream.concat(Stream.of("--json"), Stream.of(options)).toArray())
                .json()
                .valueStream()
                .map(change -> (change.get("kind").asText() + " "
                                + (change.get("job").isNull()
                                        ? CliWorkspace.nodes(change)
                                        : change.get("job").asText()))
                        .strip())
                .toList();
    }
}
