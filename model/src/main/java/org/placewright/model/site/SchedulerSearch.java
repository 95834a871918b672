package org.placewright.model.site;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.text.Refusal;

/** Finds out which scheduler a host has. Only that scheduler's commands are then run, and they only read. */
public final class SchedulerSearch {
    /** The program that shows each scheduler to be there, in the order in which they are preferred. */
    private static final List<Map.Entry<String, Scheduler>> PROGRAMS = List.of(
            Map.entry("scontrol", Scheduler.SLURM),
            Map.entry("pbsnodes", Scheduler.PBS),
            Map.entry("condor_status", Scheduler.HTCONDOR));

    /** What to try, by the words of the failure. The first that matches counts. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry(
                    "Permission denied \\(|Too many authentication",
                    "ssh must get in without asking. Load your key with ssh-add, or keep a session open with ControlMaster."),
            Map.entry(
                    "Host key verification failed",
                    "Run ssh to this host once in a terminal, and check and accept its key."),
            Map.entry("Could not resolve hostname", "Check the name, and that you are on the site's network or VPN."),
            Map.entry(
                    "ssh: connect to host",
                    "Check that the host is up and that you are on the site's network or VPN. A jump host belongs in your ssh configuration."),
            Map.entry(
                    "not on the PATH",
                    "Choose a login node of the cluster. If a module provides the commands, load it in the shell's start-up file there."),
            Map.entry("Unable to contact slurm controller", "See whether slurmctld runs: 'scontrol ping' there tells."),
            Map.entry(
                    "configuration source|[Cc]onfiguration file",
                    "Slurm's commands find no slurm.conf there. Give its path, or choose a login node."),
            Map.entry(
                    "did not answer within",
                    "The host or its scheduler is slow or down. Try its commands there by hand."));

    /** The first reading, and the shell that gave it. */
    public record Found(Shell shell, Reading reading) {}

    private SchedulerSearch() {}

    /** With no scheduler named, it looks for one. A refusal says what failed and what to try. */
    public static Found connect(Origin.Named named) {
        return advising(() -> {
            Scheduler scheduler =
                    named.scheduler().orElseGet(() -> named.slurmConf().isEmpty() ? installed(named) : Scheduler.SLURM);
            return read(Connection.of(scheduler, named.host(), named.sshConfig(), named.slurmConf()));
        });
    }

    /** For a connection that is known already. */
    public static Found connect(Connection connection) {
        return advising(() -> read(connection));
    }

    private static Found read(Connection connection) {
        Shell shell = new Shell(connection, Shell.DEFAULT_TIMEOUT, false);
        return new Found(shell, Reading.take(shell, RuleQueries.all()));
    }

    private static Scheduler installed(Origin.Named named) {
        Connection connection = Connection.of(Scheduler.SLURM, named.host(), named.sshConfig(), "");
        String place = named.host().isEmpty() ? "this machine" : named.host();
        List<String> found;
        try {
            found = new Shell(connection, Shell.DEFAULT_TIMEOUT, false)
                    .run(PROGRAMS.stream()
                            .map(program -> new Shell.Step(List.of("command", "-v", program.getKey()), "", true))
                            .toList());
        } catch (Refusal failure) {
            throw new Refusal(failure.reason().replace(connection.label(), place), failure);
        }
        Scheduler scheduler = IntStream.range(0, PROGRAMS.size())
                .filter(at -> !found.get(at).isBlank())
                .mapToObj(at -> PROGRAMS.get(at).getValue())
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        "no scheduler was found: scontrol, pbsnodes and condor_status are not on the PATH of "
                                + place));
        return scheduler == Scheduler.PBS && isTorque(named) ? Scheduler.TORQUE : scheduler;
    }

    /** PBS and Torque have the same commands, but only Torque gives a node an np. */
    private static boolean isTorque(Origin.Named named) {
        return !new Shell(
                        Connection.of(Scheduler.PBS, named.host(), named.sshConfig(), ""), Shell.DEFAULT_TIMEOUT, false)
                .run(List.of(new Shell.Step(
                        List.of("sh", "-c", "pbsnodes -a | grep '^[[:space:]]*np = ' | head -n 1"), "", true)))
                .get(0)
                .isBlank();
    }

    private static Found advising(Supplier<Found> attempt) {
        try {
            return attempt.get();
        } catch (Refusal failure) {
            throw ADVICE.stream()
                    .filter(row -> Pattern.compile(row.getKey())
                            .matcher(failure.reason())
                            .find())
                    .findFirst()
                    .map(row ->
                            new Refusal(failure.reason().replaceFirst("\\.?$", ".") + "\n" + row.getValue(), failure))
                    .orElse(failure);
        }
    }
}
