package org.placewright.model.text;

import java.util.concurrent.CancellationException;

/** Long work is cancelled by interrupting its thread, and looks for that between its steps. */
public final class Cancellation {

    private Cancellation() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
