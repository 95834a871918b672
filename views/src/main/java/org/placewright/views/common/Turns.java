package org.placewright.views.common;

import java.util.ArrayDeque;
import java.util.Deque;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/**
 * Work of the JavaFX thread that may wait a frame or two. Steps run in order between frames, as many as the frame has time for,
 * so that much work delays its own result and never the window. Only that thread may call.
 */
public final class Turns {
    private static final long FRAME_NANOS = 14_000_000;
    private static final Deque<Runnable> STEPS = new ArrayDeque<>();

    private static long turnEnds;

    private static final AnimationTimer FRAMES = new AnimationTimer() {
        private boolean passedOver;

        @Override
        public void handle(long ignored) {
            turnEnds = System.nanoTime() + FRAME_NANOS;
            Platform.runLater(() -> {
                // A frame that was long by itself takes no step, but two such frames must not stop the work.
                passedOver = !passedOver && System.nanoTime() > turnEnds;
                for (boolean hasTime = !passedOver; hasTime && !isIdle(); hasTime = System.nanoTime() < turnEnds) {
                    STEPS.remove().run();
                }
                if (isIdle()) {
                    stop();
                }
            });
        }
    };

    private Turns() {}

    public static void add(Runnable step) {
        STEPS.add(step);
        FRAMES.start();
    }

    /** The step comes only when what the steps before it did has been drawn. */
    static void addAfterAFrame(Runnable step) {
        add(Turns::endTheTurn);
        add(Turns::endTheTurn);
        add(step);
    }

    private static void endTheTurn() {
        turnEnds = System.nanoTime();
    }

    /** Gives a way to ask for a step. However often it is asked for before its turn, it runs once. */
    public static Runnable onRequest(Runnable step) {
        return () -> {
            if (!STEPS.contains(step)) {
                add(step);
            }
        };
    }

    public static boolean isIdle() {
        return STEPS.isEmpty();
    }

    static void finishNow() {
        while (!isIdle()) {
            STEPS.remove().run();
        }
    }
}
