package org.placewright.views.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Refusal;

/** Background work of which only the newest request matters, such as a preview. One runs at a time. */
public final class Latest {
    private final Threads threads;
    private @Nullable Runnable next;
    private boolean running;
    private long newest;
    private long oldestWanted;

    public Latest(Threads threads) {
        this.threads = threads;
    }

    public <T> void compute(Supplier<T> work, Consumer<T> done, Consumer<Refusal> refused) {
        abandon();
        keepUp(work, done, refused);
    }

    /** For inputs that may change faster than the work goes: what is under way is still delivered. */
    public <T> void keepUp(Supplier<T> work, Consumer<T> done, Consumer<Refusal> refused) {
        long ticket = ++newest;
        next = () -> threads.compute(
                work,
                result -> finish(ticket, () -> done.accept(result)),
                refusal -> finish(ticket, () -> refused.accept(refusal)));
        startNext();
    }

    public void abandon() {
        oldestWanted = newest + 1;
        next = null;
    }

    private void finish(long ticket, Runnable delivery) {
        running = false;
        if (ticket >= oldestWanted) {
            delivery.run();
        }
        startNext();
    }

    private void startNext() {
        Runnable work = next;
        if (!running && work != null) {
            running = true;
            next = null;
            work.run();
        }
    }
}
