package org.placewright.views.common;

import java.nio.file.InvalidPathException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.DaemonThreads;

/** Where work runs. Tests pass executors that need no window. */
public record Threads(Executor ui, Executor background) {
    public static Threads ofWindow() {
        return new Threads(Platform::runLater, Executors.newCachedThreadPool(DaemonThreads.named("background")));
    }

    /** Hands a result or a refusal to the UI thread. Any other failure is thrown there, to be reported as a fault of ours. */
    public <T> void deliver(CompletableFuture<T> future, Consumer<T> done, Consumer<Refusal> refused) {
        var unused = future.whenComplete((result, failure) -> ui.execute(() -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            if (cause == null) {
                done.accept(result);
            } else if (cause instanceof Refusal refusal) {
                refused.accept(refusal);
            } else if (cause instanceof InvalidPathException) {
                refused.accept(new Refusal("that is not a file name", cause));
            } else {
                refused.accept(new Refusal("Placewright itself failed: " + cause, cause));
                throw new IllegalStateException(cause);
            }
        }));
    }

    public <T> void compute(Supplier<T> work, Consumer<T> done, Consumer<Refusal> refused) {
        deliver(CompletableFuture.supplyAsync(work, background), done, refused);
    }
}
