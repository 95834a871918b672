package org.placewright.model.site;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;

/**
 * Runs a scheduler's commands as one POSIX script, here or through one ssh session. The script goes to {@code sh} on its
 * standard input with every word quoted, so neither ssh nor the user's login shell ever reads a name or a reason.
 *
 * @param mayPrompt whether ssh may ask for a password on the terminal
 */
public record Shell(Connection connection, Duration timeout, boolean mayPrompt) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    private static final int SSH_FAILED = 255;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A command with its standard input, in which each character is a byte. One that is optional may fail without stopping those after it. */
    public record Step(List<String> words, String input, boolean optional) {}

    /** What one step printed, and whether it exited with 0. */
    public record Answer(String program, boolean succeeded, String out, String err) {
        /** Each names the program. */
        public Stream<String> complaints() {
            return err.isBlank() && !succeeded
                    ? Stream.of(program + " failed")
                    : err.lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty())
                            .map(line -> line.startsWith(program) ? line : program + ": " + line);
        }
    }

    static String nonce() {
        return Long.toHexString(RANDOM.nextLong() | Long.MIN_VALUE);
    }

    /** As a POSIX shell would take it. */
    public static String quoted(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    SchedulerAdapter adapter() {
        return connection.scheduler().adapter();
    }

    /** The output of each step; none for an optional one that failed. Any other failure, or half an answer, is refused. */
    public List<String> run(List<Step> steps) {
        return attempt(steps).stream()
                .map(answer -> answer.succeeded() ? answer.out() : "")
                .toList();
    }

    /** As {@link #run}, with all that each optional step said, also if it failed. */
    public List<Answer> attempt(List<Step> steps) {
        String mark = nonce();
        Program.Result result = launch(script(steps, mark));
        // A login script may have joined standard error, with its marks, to standard output.
        String[] parts = result.out().replace("\n" + mark + "\n", "").split("\n" + mark + " ", -1);
        String[] errors = result.err().split("\n" + mark + "\n", -1);
        if (parts.length < 2) {
            throw new Refusal(
                    "cannot reach " + connection.label() + lastLines(result.err())
                            + (result.exit() == SSH_FAILED || connection.host().isEmpty()
                                    ? ""
                                    : "; the login did not run 'sh -s', so look for a forced command, or a login script that starts another shell"));
        }
        List<Answer> answers = new ArrayList<>();
        for (int at = 0; at < steps.size(); at++) {
            String program = steps.get(at).words().stream()
                    .filter(word -> !word.equals("env") && !word.contains("="))
                    .findFirst()
                    .orElse("");
            String err = at + 1 < errors.length ? errors[at + 1] : "";
            if (parts.length < at + 3) {
                throw new Refusal("the answer of " + program + " broke off" + lastLines(err));
            }
            String status = parts[at + 2].lines().findFirst().orElse("");
            boolean isMissing = status.equals("127");
            if (isMissing) {
                err = program + " is not on the PATH of "
                        + (connection.host().isEmpty() ? "this machine" : connection.host());
            }
            if (!status.equals("0") && !steps.get(at).optional()) {
                throw new Refusal(isMissing ? err : program + " failed" + lastLines(err));
            }
            answers.add(new Answer(
                    program, status.equals("0"), parts[at + 1].substring(parts[at + 1].indexOf('\n') + 1), err));
        }
        return answers;
    }

    /** On this machine the connection's stored variables replace those by which the user's environment selects a server. */
    private void setServerVariables(Map<String, String> environment) {
        if (connection.host().isEmpty()) {
            environment.keySet().removeIf(connection.scheduler().adapter()::selectsServer);
            environment.putAll(connection.variables());
        }
    }

    private Program.Result launch(String script) {
        Function<List<String>, Program.Result> runner =
                command -> Program.run(command, this::setServerVariables, script, timeout, connection.label());
        return connection.host().isEmpty() ? runner.apply(List.of("sh", "-s")) : Ssh.run(connection, mayPrompt, runner);
    }

    /**
     * The marks set a login's greeting aside, and show an answer that was cut short. The {@code if} keeps half a script from
     * running. It also stops a csh that a login script has put in the place of sh, which would read the quotes otherwise.
     */
    private String script(List<Step> steps, String mark) {
        StringBuilder script =
                new StringBuilder("if true; then\nPATH=\"$PATH:/usr/local/bin:/opt/pbs/bin\"; export PATH\n");
        // A user's own filters would hide other jobs, whose nodes would then look idle.
        script.append(
                "unset SQUEUE_ACCOUNT SQUEUE_LICENSES SQUEUE_NAMES SQUEUE_PARTITION SQUEUE_QOS SQUEUE_USERS SQUEUE_FORMAT2\n");
        // These would hand a job to another cluster than the one that was read.
        script.append("unset SBATCH_CLUSTERS SBATCH_CLUSTER_CONSTRAINT\n");
        // With these, sbatch would not return, and scancel would pass a job over or only signal it.
        script.append("unset SBATCH_WAIT SCANCEL_ACCOUNT SCANCEL_BATCH SCANCEL_FULL SCANCEL_INTERACTIVE SCANCEL_NAME"
                + " SCANCEL_PARTITION SCANCEL_QOS SCANCEL_STATE SCANCEL_USER SCANCEL_WCKEY\n");
        if (!connection.slurmConf().isEmpty()) {
            script.append("SLURM_CONF=")
                    .append(quoted(List.of(connection.slurmConf())))
                    .append("; export SLURM_CONF\n");
        }
        String report = "printf '\\n%s\\n' " + mark + " >&2; printf '\\n%s %s\\n' " + mark;
        script.append(report).append(" 0\n");
        for (Step step : steps) {
            script.append(
                            step.input().isEmpty()
                                    ? quoted(step.words()) + " </dev/null"
                                    : quoted(List.of("printf", "%b", escaped(step.input()))) + " | "
                                            + quoted(step.words()))
                    .append("; code=$?; ")
                    .append(report)
                    .append(" $code")
                    .append(step.optional() ? "\n" : "; [ $code = 0 ] || exit 0\n");
        }
        return script.append("fi\n").toString();
    }

    /** For printf's %b, so that any byte arrives as it is. */
    private static String escaped(String bytes) {
        return bytes.chars()
                .mapToObj(one ->
                        one == 0 || one == '\\' || one >= 0x80 ? "\\0%03o".formatted(one) : Character.toString(one))
                .collect(Collectors.joining());
    }

    private static String lastLines(String err) {
        List<String> lines =
                err.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        return lines.isEmpty()
                ? ""
                : ": " + String.join("; ", lines.subList(Math.max(0, lines.size() - 2), lines.size()));
    }
}
