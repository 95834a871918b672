package org.placewright.views.live;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.Sheet;

/** Asks how the real cluster is reached, or for its saved output. */
public record ConnectSheet(Context context, LiveModel live) {
    private enum Source {
        COMMANDS,
        FILES
    }

    public void show() {
        context.model().call(workspace -> workspace.site().connection(), this::show, context.model()::report);
    }

    private void show(Optional<Connection> stored) {
        Connection last = stored.orElseGet(() -> Connection.of(Scheduler.SLURM, "", "", ""));
        Form form = Form.forSheet();
        Field<Source> source = form.choice(
                "live-source",
                "Read",
                List.of(Source.values()),
                one -> one == Source.COMMANDS ? "The scheduler's own commands" : "Their saved output",
                Source.COMMANDS);
        Field<Scheduler> scheduler = form.choice(
                "live-scheduler", "Scheduler", List.of(Scheduler.values()), Scheduler::label, last.scheduler());
        Field<String> host = form.text("live-host", "Through ssh to", last.host(), "this machine, or as login1");
        Field<String> sshConfig = form.text("live-ssh-config", "ssh configuration", last.sshConfig(), "your usual one");
        Field<String> slurmConf = form.text("live-slurm-conf", "slurm.conf there", last.slurmConf(), "the usual one");
        Field<OptionalLong> interval = form.text(
                "live-interval",
                "Every",
                Durations.format(Poller.DEFAULT_INTERVAL.toSeconds()),
                "",
                Durations::parseLimit);
        Field<List<Path>> files = form.text(
                "live-files",
                "Files",
                "",
                "of squeue, qstat -f, pbsnodes...; with commas",
                text -> Words.list(text).stream().map(Inputs::path).toList());
        Field<Boolean> isOwn =
                form.check("live-own", "Make this the workspace's cluster, even if it seems to be another", false);
        BooleanSupplier unchanged = () -> scheduler.get() == last.scheduler()
                && host.get().equals(last.host())
                && sshConfig.get().equals(last.sshConfig())
                && slurmConf.get().equals(last.slurmConf());
        BooleanSupplier polled = () -> source.get() == Source.COMMANDS;
        Stream.of(scheduler, host, interval, isOwn).forEach(field -> form.showWhen(field, polled));
        form.showWhen(sshConfig, () -> polled.getAsBoolean() && !host.get().isEmpty());
        form.showWhen(slurmConf, () -> polled.getAsBoolean() && scheduler.get().readsSlurmConf());
        form.showWhen(files, () -> !polled.getAsBoolean());
        form.with(
                Controls.muted(
                        "It only reads, until you allow changes. ssh must get in without a password, by a key or a shared connection."));
        Sheet sheet = new Sheet(context.sheets(), "Watch the real cluster", "Connect", form).width(640);
        Runnable done = () -> {
            if (!sheet.isShowing()) {
                live.disconnect();
            }
            sheet.close();
        };
        sheet.show(() -> {
            form.showOtherErrorsAt(polled.getAsBoolean() ? host : files);
            if (polled.getAsBoolean()) {
                Connection connection = unchanged.getAsBoolean()
                        ? last
                        : Connection.of(scheduler.get(), host.get(), sshConfig.get(), slurmConf.get());
                boolean isSaidToBeOwn = isOwn.get();
                live.connect(
                        new Shell(connection, Shell.DEFAULT_TIMEOUT, false),
                        Duration.ofSeconds(interval.get().orElse(Poller.DEFAULT_INTERVAL.toSeconds())),
                        first -> {
                            done.run();
                            context.model()
                                    .call(
                                            workspace -> rememberIfOwn(workspace, connection, first, isSaidToBeOwn),
                                            context.model().statusProperty()::set,
                                            context.model()::report);
                        },
                        sheet::refuse);
            } else {
                live.openSaved(files.get(), done, sheet::refuse);
            }
        });
    }

    /** A look at another cluster does not make it the workspace's. Returns the line for the status bar. */
    private static String rememberIfOwn(
            Workspace workspace, Connection connection, Reading reading, boolean isSaidToBeOwn) {
        if (!isSaidToBeOwn && workspace.origin().mismatch(connection, reading).isPresent()) {
            return "Only watching " + connection.label() + ", which seems not to be the workspace's cluster";
        }
        return "Watching " + workspace.site().remember(connection, reading).label();
    }
}
