package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.navigation.Page;
import org.placewright.views.table.Line;

/** Connects, opens every page once, and then goes through the pages again after each of several readings that bring new jobs. */
record PageTurning(Driver driver) {
    /** The variable that names the file which the stand-in for squeue prints. */
    static final String LISTING = "PLACEWRIGHT_BENCH_LISTING";

    static final int ROUNDS = 3;
    private static final int NEW_JOBS = 200;

    void run() throws IOException {
        Path listing = Path.of(System.getenv(LISTING));
        long lines = Files.readAllLines(listing).size();
        Path whole = Files.move(listing, listing.resolveSibling("all-jobs"));
        list(whole, listing, lines - ROUNDS * NEW_JOBS);
        connect();
        Stream.of(Page.values()).forEach(this::open);
        Map<Page, List<double[]>> millis = new EnumMap<>(Page.class);
        int lost = 0;
        for (int round = 1; round <= ROUNDS; round++) {
            open(Page.JOBS);
            List<Object> before = pickARow(65_000 + round * 9_000);
            list(whole, listing, lines - (long) (ROUNDS - round) * NEW_JOBS);
            Snapshot last = Driver.ask(() -> driver.model().snapshot());
            fire("refresh");
            driver.await(() -> driver.model().snapshot().clock() > last.clock() && driver.isUsable());
            driver.pulses.frames(2, frame -> {});
            lost += Driver.ask(this::place).equals(before) ? 0 : 1;
            Stream.of(Page.values())
                    .forEach(page -> millis.computeIfAbsent(page, any -> new ArrayList<>())
                            .add(open(page)));
        }
        millis.forEach((page, times) -> System.out.println(Words.capitalised(Words.of(page))
                + IntStream.of(0, 1)
                        .boxed()
                        .flatMap(kind -> times.stream().map(time -> "\t" + time[kind]))
                        .collect(Collectors.joining())));
        System.out.println("readings that lost the selection or the scroll position\t" + lost);
    }

    private static void list(Path whole, Path listing, long lines) throws IOException {
        try (Stream<String> all = Files.lines(whole)) {
            Files.write(listing, all.limit(lines).toList());
        }
    }

    private void connect() {
        fire("mode-live");
        driver.await(() -> driver.find("live-interval", TextField.class) != null);
        Platform.runLater(() -> driver.find("live-interval", TextField.class).setText("1h"));
        fire("sheet-confirm");
        driver.await(() -> driver.model().snapshot().isReal() && driver.isUsable());
    }

    /** The milliseconds from the click until the page is on the screen, and until its work is done. */
    private double[] open(Page page) {
        long start = System.nanoTime();
        fire("page-" + Words.of(page));
        // The first frame lays the page out. The second has something to draw too, and so waits until the first is on
        // the screen.
        driver.pulses.frames(2, frame -> driver.find("own-window", Node.class).setTranslateX(1 - frame));
        double shown = 1000 * Bench.secondsSince(start);
        driver.await(driver::isUsable);
        double filled = 1000 * Bench.secondsSince(start);
        driver.pulses.frames(30, frame -> {});
        return new double[] {shown, filled};
    }

    private List<Object> pickARow(int row) {
        Platform.runLater(() -> {
            jobs().scrollTo(row);
            jobs().getSelectionModel().clearAndSelect(row + 5);
        });
        driver.pulses.frames(10, frame -> {});
        driver.await(driver::isUsable);
        return Driver.ask(this::place);
    }

    /** The selected jobs, the selected line and the line on top. */
    private List<Object> place() {
        VirtualFlow<?> flow = (VirtualFlow<?>) jobs().lookup(".virtual-flow");
        return List.of(
                driver.model().focus().jobIds(),
                jobs().getSelectionModel().getSelectedItems().stream()
                        .map(line -> ((Line<?>) line).key())
                        .toList(),
                ((Line<?>) flow.getFirstVisibleCell().getItem()).key());
    }

    private TableView<?> jobs() {
        return driver.find("jobs", TableView.class);
    }

    private void fire(String id) {
        Driver.ask(() -> {
            driver.find(id, ButtonBase.class).fire();
            return id;
        });
    }
}
