package org.placewright.model.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.format.Import;
import org.placewright.model.text.Refusal;

class PollerTest {
    private static Reading of(String nodes) {
        return new Reading(
                Import.of(Fixtures.yaml("nodes: '" + nodes + "'")),
                List.of(),
                List.of(),
                Instant.EPOCH,
                new Reading.Output(List.of(), List.of(), true));
    }

    @Test
    void itBacksOffDoubtsAShrunkenAnswerOnceAndRecovers() throws InterruptedException {
        Iterator<String> answers =
                List.of("n[1-4]", "", "", "", "", "", "n[1-4]", "n[1-2]", "n1").iterator();
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        Supplier<Reading> source = () -> of(Optional.of(answers)
                .filter(Iterator::hasNext)
                .map(Iterator::next)
                .filter(nodes -> !nodes.isEmpty())
                .orElseThrow(() -> new Refusal("down")));
        Poller poller = Poller.start(source, Duration.ofMillis(1), new Poller.Listener() {
            @Override
            public void read(Reading reading) {
                heard.add(reading.cluster().nodes().toString());
            }

            @Override
            public void failed(String cause, Duration untilNextTry) {
                heard.add(cause + " " + untilNextTry.toMillis());
            }
        });
        try (poller) {
            for (String expected : List.of(
                    "n[1-4]",
                    "down 1",
                    "down 2",
                    "down 4",
                    "down 8",
                    "down 8",
                    "n[1-4]",
                    "the answer has 2 of 4 nodes, and may be cut short 1",
                    "n1")) {
                assertThat(heard.poll(90, TimeUnit.SECONDS)).isEqualTo(expected);
            }
        }
    }

    @Test
    void aCommandThatHangsBreaksOffOrFailsIsRefusedWithItsCause() {
        Connection here = Connection.of(Scheduler.SLURM, "", "", "");
        Function<String, List<Shell.Step>> steps =
                script -> List.of(new Shell.Step(List.of("sh", "-c", script), "", false));
        Shell shell = new Shell(here, Shell.DEFAULT_TIMEOUT, false);

        assertThatThrownBy(() -> new Shell(here, Duration.ofSeconds(1), false).run(steps.apply("sleep 600")))
                .hasMessage("Slurm on this machine did not answer within 1s");
        assertThatThrownBy(() -> shell.run(steps.apply("echo half; kill $PPID")))
                .hasMessage("the answer of sh broke off");
        assertThatThrownBy(() -> shell.run(steps.apply("echo why >&2; exit 3"))).hasMessage("sh failed: why");
    }

    @Test
    void anyTextArrivesAsOneWord() {
        List<String> words = List.of(
                "", "a b", "it's", "$(echo no)", "`echo no`", "\\", "\"", "two\nlines", "*", "~", "a;b", "\u00fc");
        List<String> command =
                Stream.concat(Stream.of("printf", "<%s>"), words.stream()).toList();

        assertThat(new Shell(Connection.of(Scheduler.PBS, "", "", ""), Shell.DEFAULT_TIMEOUT, false)
                        .run(List.of(new Shell.Step(command, "", false))))
                .containsExactly(words.stream().collect(Collectors.joining("><", "<", ">")));
    }
}
