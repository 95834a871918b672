package org.placewright.views.live;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.SchedulerSearch;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Context;
import org.placewright.views.common.Remembered;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** Connects a workspace to the real cluster, and remembers that it was, so that it connects again when it is next opened. No credential is kept. */
public record Connecting(Context context, LiveModel live) {
    /** Whether a workspace was left connected. */
    public static boolean isRemembered(Remembered remembered, Path workspace) {
        return remembered.get(key("live", workspace)).isPresent();
    }

    public void ask() {
        WorkspaceModel model = context.model();
        model.call(
                workspace -> workspace.site().connection(),
                stored -> new ConnectSheet(context.sheets(), model.threads(), stored, true)
                        .show(
                                (answer, sheet) -> watch(answer, () -> close(sheet), sheet::refuse),
                                (files, sheet) -> live.openSaved(files, () -> close(sheet), sheet::refuse)),
                model::report);
    }

    public void watch(ConnectSheet.Answer answer, Runnable shown, Consumer<Refusal> refused) {
        WorkspaceModel model = context.model();
        Connection connection = answer.found().shell().connection();
        boolean isSaidToBeOwn = answer.isSaidToBeOwn();
        Duration interval = answer.interval();
        live.watch(
                answer,
                first -> {
                    shown.run();
                    if (live.connectedValue().getValue()) {
                        model.call(
                                workspace -> rememberIfOwn(workspace, connection, first, isSaidToBeOwn),
                                isOwn -> {
                                    context.remembered().put(key("live", home()), isOwn ? connection.fullLabel() : "");
                                    context.remembered()
                                            .put(
                                                    key("interval", home()),
                                                    isOwn ? Long.toString(interval.toSeconds()) : "");
                                    model.statusProperty()
                                            .set(
                                                    isOwn
                                                            ? "Watching " + connection.label()
                                                            : "Only watching " + connection.label()
                                                                    + ", which seems not to be the workspace's cluster");
                                },
                                model::report);
                    }
                },
                refused);
    }

    /** Only the very connection that this user left is made unasked, whatever the file may have come to hold. */
    public void resume() {
        WorkspaceModel model = context.model();
        context.remembered()
                .get(key("live", home()))
                .ifPresent(label -> model.call(
                        workspace -> workspace
                                .site()
                                .connection()
                                .filter(stored -> stored.fullLabel().equals(label)),
                        stored -> stored.ifPresent(connection -> {
                            Duration interval = Duration.ofSeconds(context.remembered()
                                    .number(key("interval", home()))
                                    .orElse((int) Poller.DEFAULT_INTERVAL.toSeconds()));
                            Consumer<Refusal> refused = refusal -> {
                                model.statusProperty().set("");
                                model.report(new Refusal(
                                        "this is the stored design, and Live tries to connect again. "
                                                + Words.sentence(refusal.reason()),
                                        refusal));
                            };
                            model.statusProperty().set("Connecting to " + connection.label() + "\u2026");
                            model.task("Connecting to " + connection.label())
                                    .compute(
                                            () -> SchedulerSearch.connect(connection),
                                            found -> {
                                                if (!live.connectedValue().getValue()) {
                                                    watch(
                                                            new ConnectSheet.Answer(found, interval, false),
                                                            () -> {},
                                                            refused);
                                                }
                                            },
                                            refused);
                        }),
                        model::report));
    }

    public void disconnect() {
        Stream.of("live", "interval").forEach(kind -> context.remembered().put(key(kind, home()), ""));
        live.disconnect();
    }

    private void close(Sheet sheet) {
        if (!sheet.isShowing()) {
            live.disconnect();
        }
        sheet.close();
    }

    /** A look at another cluster does not make it the workspace's. Says whether it is. */
    private static boolean rememberIfOwn(
            Workspace workspace, Connection connection, Reading reading, boolean isSaidToBeOwn) {
        boolean isOwn = isSaidToBeOwn
                || workspace.origin().mismatch(connection, reading).isEmpty();
        if (isOwn) {
            workspace.site().remember(connection, reading);
        }
        return isOwn;
    }

    private Path home() {
        return context.model().session().home();
    }

    private static String key(String kind, Path workspace) {
        return kind + "." + workspace.toAbsolutePath().normalize();
    }
}
