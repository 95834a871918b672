package org.placewright.model.workspace;

import java.util.concurrent.ThreadFactory;

/** Named threads that do not keep the program from ending. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);

            return thread;
        };
    }

    /** For a fault of ours on a thread that must go on. */
    static void report(Throwable failure) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), failure);
    }
}
