package org.placewright.model.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has the user's own ssh run {@code sh} on a host. It overrides those of the user's settings that are meant for a login at a
 * terminal or for a tunnel, as scp does, and leaves all that says how to reach the host.
 */
final class Ssh {
    private static final List<String> OVERRIDES = List.of(
            // A master of the user's is used. Ours would carry their sessions, and our forwardings would take their
            // ports.
            "ControlMaster=no",
            "ClearAllForwardings=yes",
            // A local command shares ssh's standard input, and could take the script.
            "PermitLocalCommand=no",
            // OpenSSH knows this one since 7.6, and the others since 8.7.
            "RemoteCommand=none",
            "SessionType=default",
            "StdinNull=no",
            "ForkAfterAuthentication=no");

    private static final Pattern UNKNOWN_OPTION =
            Pattern.compile("command-line: line 0: Bad configuration option: (\\w+)");

    private Ssh() {}

    /**
     * An older ssh refuses an option that it does not know before it connects, and is then run without it. IgnoreUnknown would
     * be shorter, but would replace the user's own.
     */
    static Program.Result run(Connection connection, boolean mayPrompt, Function<List<String>, Program.Result> runner) {
        List<String> overrides = new ArrayList<>(OVERRIDES);
        while (true) {
            Program.Result result = runner.apply(command(connection, mayPrompt, overrides));
            Matcher unknown = UNKNOWN_OPTION.matcher(result.err());
            if (!unknown.lookingAt()
                    || !overrides.removeIf(option -> option.toLowerCase(Locale.ROOT)
                            .startsWith(unknown.group(1).toLowerCase(Locale.ROOT) + "="))) {
                return result;
            }
        }
    }

    private static List<String> command(Connection connection, boolean mayPrompt, List<String> overrides) {
        List<String> words = new ArrayList<>(List.of("ssh", "-T", "-x"));
        overrides.forEach(option -> words.addAll(List.of("-o", option)));
        words.addAll(mayPrompt ? List.of() : List.of("-o", "BatchMode=yes"));
        words.addAll(connection.sshConfig().isEmpty() ? List.of() : List.of("-F", connection.sshConfig()));
        words.addAll(List.of(connection.host(), "sh", "-s"));
        return words;
    }
}
