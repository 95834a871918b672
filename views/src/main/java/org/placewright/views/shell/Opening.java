package org.placewright.views.shell;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Threads;

/** A workspace that is being opened. It needs no window, so it can begin while JavaFX is still starting. */
public final class Opening {
    private final CompletableFuture<Sessions.Opened> result;

    Opening(Sessions sessions, Supplier<Location> location, Executor thread) {
        result = CompletableFuture.supplyAsync(() -> sessions.open(location.get()), thread);
    }

    public static Opening of(Location location, Settings settings) {
        return new Opening(new Sessions(settings.workspaces()), () -> location, Threads.newBackground());
    }

    CompletableFuture<Sessions.Opened> result() {
        return result;
    }
}
