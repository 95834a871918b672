package org.placewright.model.site;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.site.ChangeResult.Status;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Runs a change and judges it by what the cluster shows afterwards. The commands' exits do not decide, since some exit with 0
 * having done nothing, and others fail after doing a part.
 */
public final class ReadBack {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final int MOST_LINES_QUOTED = 5;

    private ReadBack() {}

    public static ChangeResult run(SiteCommand command, Shell shell) {
        List<Shell.Answer> answers;
        try {
            answers = shell.attempt(command.steps());
        } catch (Refusal noAnswer) {
            return judge(command.effect(), shell, List.of(noAnswer.reason()), List.of(), true);
        }
        List<String> complaints =
                answers.stream().flatMap(Shell.Answer::complaints).distinct().toList();
        return judge(
                command.effect(),
                shell,
                complaints,
                answers,
                complaints.stream().anyMatch(shell.adapter()::leavesResultOpen));
    }

    /** @param isOpen whether a command got no answer, so that it may yet take effect */
    private static ChangeResult judge(
            Effect effect, Shell shell, List<String> complaints, List<Shell.Answer> answers, boolean isOpen) {
        String output = answers.stream()
                .map(Shell.Answer::out)
                .collect(Collectors.joining())
                .strip();
        String said = Words.some(
                Stream.concat(complaints.stream(), output.lines().filter(line -> !line.isBlank()))
                        .toList(),
                MOST_LINES_QUOTED);
        Effect.Progress progress;
        try {
            progress = answers.stream().anyMatch(Shell.Answer::succeeded)
                    ? await(effect, shell, Optional.of(output))
                    : effect.readBack(shell, Optional.empty());
        } catch (Refusal unread) {
            return new ChangeResult(
                    Status.UNKNOWN, List.of("The cluster could not be read back: " + unread.reason(), said), output);
        }
        String detail = Words.capitalised(progress.detail());
        if (progress.isComplete()) {
            // The detail of a submitted job has its id already.
            return new ChangeResult(Status.DONE, List.of(detail, detail.contains(said) ? "" : said), output);
        }
        if (isOpen) {
            return new ChangeResult(
                    Status.UNKNOWN,
                    List.of(said, "It may yet take effect", detail.isEmpty() ? "" : "So far, " + progress.detail()),
                    output);
        }
        return new ChangeResult(
                progress.hasChangedAnything() ? Status.FAILED_IN_PART : Status.FAILED,
                List.of(detail, said.isEmpty() ? "The commands reported no error" : said),
                output);
    }

    private static Effect.Progress await(Effect effect, Shell shell, Optional<String> output) {
        Instant limit = Instant.now().plus(shell.adapter().settlingTime());
        Effect.Progress progress = effect.readBack(shell, output);
        for (Duration pause = FIRST_PAUSE;
                !progress.isComplete() && Instant.now().isBefore(limit);
                pause = pause.multipliedBy(2)) {
            sleep(Collections.min(List.of(pause, Duration.between(Instant.now(), limit))));
            progress = effect.readBack(shell, output);
        }
        return progress;
    }

    private static void sleep(Duration pause) {
        try {
            Thread.sleep(Math.max(0, pause.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal("the wait was interrupted", e);
        }
    }
}
