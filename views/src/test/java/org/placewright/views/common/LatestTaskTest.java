package org.placewright.views.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.placewright.model.text.Cancellation;
import org.placewright.model.workspace.DaemonThreads;

class LatestTaskTest {

    @Test
    void endlessWorkStopsWhenItIsSuperseded() throws InterruptedException {
        BlockingQueue<Runnable> ui = new LinkedBlockingQueue<>();
        LatestTask latest = new LatestTask(new Threads(
                ui::add, work -> DaemonThreads.named("test").newThread(work).start()));
        List<Object> delivered = new ArrayList<>();
        CountDownLatch started = new CountDownLatch(1);
        latest.compute(
                () -> {
                    started.countDown();
                    while (true) {
                        Cancellation.check();
                    }
                },
                delivered::add,
                delivered::add);
        started.await();

        latest.compute(() -> "newest", delivered::add, delivered::add);
        while (delivered.isEmpty()) {
            ui.poll(1, TimeUnit.MINUTES).run();
        }

        assertThat(delivered).containsExactly("newest");
    }
}
