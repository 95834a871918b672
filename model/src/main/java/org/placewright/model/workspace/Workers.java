package org.placewright.model.workspace;

import java.util.concurrent.ThreadFactory;

/** Threads that compute. The launcher has the system heed priorities, so that these give way to those that draw. */
public final class Workers {
    private Workers() {}

    @SuppressWarnings("ThreadPriorityCheck") // No result depends on it, only how smooth the window is.
    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            thread.setPriority(Thread.MIN_PRIORITY);
            return thread;
        };
    }
}
