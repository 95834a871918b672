package org.placewright.app.cli.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.format.document.Doc;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reserve",
        description = "Set nodes aside for a time, for maintenance or for jobs that name the reservation.",
        customSynopsis = {
            "placewright reserve WORKSPACE add NAME SELECTION --for TIME [--in TIME] [--maintenance | --users A,B]",
            "       placewright reserve WORKSPACE list [--json]",
            "       placewright reserve WORKSPACE delete NAME"
        },
        footer = {"Example:", "  placewright reserve site.db add power '*' --in 2d --for 8h --maintenance"})
public final class ReserveCommand extends WorkspaceCommand {
    @Parameters(index = "1..3", arity = "1..3", paramLabel = "ACTION", hidden = true)
    List<String> action;

    @Option(names = "--in", paramLabel = "TIME", description = "From now until it starts (default: at once).")
    String delay = "0s";

    @Option(names = "--for", paramLabel = "TIME", description = "How long it lasts.")
    @Nullable
    String length;

    @Option(names = "--maintenance", description = "No job may run in it.")
    boolean maintenance;

    @Option(names = "--users", paramLabel = "A,B", description = "Who may use it (default: anyone).")
    String users = "";

    @Option(names = "--json", description = "Print one JSON value.")
    boolean json;

    @Override
    protected void run(Workspace workspace) {
        if (action.equals(List.of("list"))) {
            list(workspace.jobs().reservations(), workspace.timeBase());
        } else if (action.size() == 2 && action.get(0).equals("delete")) {
            print("Deleted " + workspace.unreserve(action.get(1)).label());
        } else if (action.size() == 3 && action.get(0).equals("add") && length != null) {
            long start = workspace.clock() + Durations.parse(delay);
            Reservation reservation = new Reservation(
                    action.get(1),
                    maintenance ? Reservation.Kind.MAINTENANCE : Reservation.Kind.RESERVATION,
                    workspace.cluster().nodes().names(workspace.cluster().select(action.get(2))),
                    start,
                    start + Durations.parse(length),
                    Words.list(users));
            workspace
                    .jobs()
                    .reserve(reservation)
                    .forEach(job -> warn("job " + job.id() + " is running there, and may not end in time"));
            print("Added " + reservation.label() + ", " + reservation.period(workspace.timeBase()));
        } else {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "expected 'add NAME SELECTION --for TIME', 'list' or 'delete NAME'");
        }
    }

    private void list(List<Reservation> reservations, TimeBase timeBase) {
        if (json) {
            printJson(Doc.list(reservations.stream()
                    .map(reservation -> Doc.mapping()
                            .put("name", reservation.name())
                            .put("kind", Words.of(reservation.kind()))
                            .put("start", reservation.start())
                            .put("end", reservation.end())
                            .put("users", Doc.texts(reservation.users()))
                            .put("nodes", Doc.texts(reservation.nodes())))));
        } else {
            reservations.forEach(reservation -> print(reservation.label() + ", " + reservation.period(timeBase) + ": "
                    + HostList.fold(reservation.nodes())));
        }
    }
}
