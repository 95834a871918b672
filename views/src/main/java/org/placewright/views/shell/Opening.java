package org.placewright.views.shell;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.placewright.model.workspace.Location;

/** A workspace that is being opened. It needs no window, so it can begin while JavaFX is still starting. */
public final class Opening {
    private final CompletableFuture<Sessions.Opened> result;

    Opening(Sessions sessions, Supplier<Location> location, Executor thread) {
        result = CompletableFuture.supplyAsync(() -> sessions.open(location.get()), thread);
    }

    public static Opening of(Location location, Settings settings) {
        // Not in the background, which gives way to the window: here the window waits for this.
        return new Opening(new Sessions(settings.workspaces()), () -> location, work -> {
            Thread thread = new Thread(work, "opening");
            thread.setDaemon(true);
            thread.start();
        });
    }

    CompletableFuture<Sessions.Opened> result() {
        return result;
    }
}
