package org.placewright.views.live;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.SchedulerSearch;
import org.placewright.model.site.SshHosts;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.Sheets;
import org.placewright.views.common.Threads;

/** Asks where the real cluster is, finds its scheduler, and takes the first reading. */
public final class ConnectSheet {
    private static final double ROW = 25;

    private enum Source {
        COMMANDS,
        FILES
    }

    /** The user may say that it is the workspace's own cluster, whatever it seems to be. */
    public record Answer(SchedulerSearch.Found found, Duration interval, boolean isSaidToBeOwn) {}

    private final Threads threads;
    private final Optional<Connection> stored;
    private final Form form = Form.forSheet();
    private final Field<Source> source;
    private final Field<String> host;
    private final ListView<String> places =
            Controls.styled(Controls.withId(new ListView<>(), "live-places"), Styles.DENSE);
    private final Field<Optional<Scheduler>> scheduler;
    private final Field<String> sshConfig;
    private final Field<String> slurmConf;
    private final Field<OptionalLong> interval;
    private final Field<List<Path>> files;
    private final Field<Boolean> isOwn;
    private final Sheet sheet;

    /** @param hasWorkspace false on the start screen, where a workspace is made for the cluster */
    public ConnectSheet(Sheets sheets, Threads threads, Optional<Connection> stored, boolean hasWorkspace) {
        this.threads = threads;
        this.stored = stored;
        source = form.choice(
                "live-source",
                "Read",
                List.of(Source.values()),
                one -> one == Source.COMMANDS ? "The scheduler's own commands" : "Their saved output",
                Source.COMMANDS);
        Field<String> place = form.list(places, "Where");
        host = form.text(
                "live-host",
                "Through ssh to",
                stored.map(Connection::host).orElse(""),
                "none, or as login1 or ann@login1");
        scheduler = form.choice(
                "live-scheduler",
                "Scheduler",
                Stream.concat(
                                Stream.of(Optional.<Scheduler>empty()),
                                Stream.of(Scheduler.values()).map(Optional::of))
                        .toList(),
                one -> one.map(Scheduler::label).orElse("Find out which is there"),
                stored.map(Connection::scheduler));
        interval = form.text(
                "live-interval",
                "Read it every",
                Durations.format(Poller.DEFAULT_INTERVAL.toSeconds()),
                "",
                Durations::parseLimit);
        sshConfig = form.text(
                "live-ssh-config",
                "ssh configuration",
                stored.map(Connection::sshConfig).orElse(""),
                "your usual one");
        slurmConf = form.text(
                "live-slurm-conf",
                "slurm.conf there",
                stored.map(Connection::slurmConf).orElse(""),
                "the usual one");
        files = form.text(
                "live-files",
                "Files",
                "",
                "of squeue, qstat -f, pbsnodes...; with commas",
                text -> Words.list(text).stream().map(Inputs::path).toList());
        isOwn = form.check("live-own", "Make this the workspace's cluster, even if it seems to be another", false);
        form.with(
                Controls.muted(
                        "It only reads, until you allow changes. ssh must get in without a password, by a key or a shared connection."));

        Stream.of(place, host, scheduler, interval, sshConfig).forEach(field -> form.showWhen(field, this::isPolled));
        form.showWhen(source, () -> hasWorkspace);
        form.showWhen(isOwn, () -> hasWorkspace && isPolled());
        form.showWhen(
                slurmConf,
                () -> isPolled()
                        && scheduler.get().map(Scheduler::readsSlurmConf).orElse(true));
        form.showWhen(files, () -> !isPolled());
        sheet = new Sheet(sheets, "Connect to a cluster", "Connect", form)
                .width(660)
                .startingAt(place);
        offerPlaces();
    }

    /** Each listener ends by closing the sheet or by refusing. */
    public void show(BiConsumer<Answer, Sheet> connected, BiConsumer<List<Path>, Sheet> saved) {
        LatestTask connecting = sheet.work(threads);
        sheet.show(() -> {
            form.showOtherErrorsAt(isPolled() ? host : files);
            if (!isPolled()) {
                saved.accept(files.get(), sheet);
                return;
            }
            Origin.Named named = new Origin.Named(
                    scheduler.get(),
                    host.get(),
                    sshConfig.get().startsWith("~")
                            ? Inputs.path(sshConfig.get()).toString()
                            : sshConfig.get(),
                    slurmConf.get());
            // A stored connection also has the environment that it was made in.
            Optional<Connection> same = stored.filter(last -> named.equals(
                    new Origin.Named(Optional.of(last.scheduler()), last.host(), last.sshConfig(), last.slurmConf())));
            Duration every = Duration.ofSeconds(interval.get().orElse(Poller.DEFAULT_INTERVAL.toSeconds()));
            boolean isSaidToBeOwn = isOwn.get();
            connecting.compute(
                    () -> same.map(SchedulerSearch::connect).orElseGet(() -> SchedulerSearch.connect(named)),
                    found -> connected.accept(new Answer(found, every, isSaidToBeOwn), sheet),
                    sheet::refuse);
        });
    }

    private boolean isPolled() {
        return source.get() == Source.COMMANDS;
    }

    /** The list and the field of the host follow each other. The empty name is this machine. */
    private void offerPlaces() {
        places.setFixedCellSize(ROW);
        places.setCellFactory(list -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable String name, boolean empty) {
                super.updateItem(name, empty);
                setText(name == null || empty ? "" : name.isEmpty() ? "This machine" : name);
                setGraphic(
                        name == null || empty ? null : new FontIcon(name.isEmpty() ? Feather.MONITOR : Feather.SERVER));
            }
        });
        places.getSelectionModel().selectedItemProperty().addListener((value, before, name) -> {
            if (name != null && !name.equals(host.get())) {
                host.setText(name);
            }
        });
        places.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                sheet.confirm();
            }
        });
        places.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            // A list would keep these keys from the dialog.
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                (event.getCode() == KeyCode.ENTER ? (Runnable) sheet::confirm : (Runnable) sheet::close).run();
            }
        });
        host.onChange(this::markPlace);

        LatestTask listing = sheet.work(threads);
        Runnable list = () -> {
            String file = sshConfig.get();
            listing.compute(
                    () -> SshHosts.of(
                            Path.of(System.getProperty("user.home")),
                            Optional.of(file).filter(name -> !name.isEmpty()).map(Inputs::path)),
                    this::showPlaces,
                    refusal -> showPlaces(List.of()));
        };
        sshConfig.onChange(list);
        showPlaces(List.of());
        list.run();
    }

    private void showPlaces(List<String> hosts) {
        places.getSelectionModel().clearSelection();
        places.getItems().setAll(Stream.concat(Stream.of(""), hosts.stream()).toList());
        places.setPrefHeight(ROW * Math.min(6.5, places.getItems().size()) + 4);
        markPlace();
    }

    private void markPlace() {
        if (places.getItems().contains(host.get())) {
            places.getSelectionModel().select(host.get());
        } else {
            places.getSelectionModel().clearSelection();
        }
    }
}
