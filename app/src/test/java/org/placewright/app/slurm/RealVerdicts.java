package org.placewright.app.slurm;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;

/** Finds out what a real Slurm does with a request, by submitting it. */
record RealVerdicts(SlurmSandbox slurm) {
    /** Reasons that a pass cannot change. */
    private static final Pattern SETTLED = Pattern.compile("JobHeld.*|BeginTime|Dependency");

    private static final Pattern BACKFILL_CYCLES = Pattern.compile("(?s)Backfilling stats.*?Total cycles: (\\d+)");
    private static final long LONGEST_WAIT_MILLIS = 3_500;

    enum State {
        REFUSED,
        RUNNING,
        PENDING
    }

    /** The detail is its nodes, its reason or sbatch's message. */
    record Answer(State state, String detail, long priority) {
        Answer followedBy(Answer other) {
            return new Answer(state, detail + ", and on the empty site " + other.detail, priority);
        }

        boolean isSettled() {
            return SETTLED.matcher(detail).matches();
        }
    }

    /** Returns its id, or none if it is refused. */
    Optional<String> submit(RandomRequest request) {
        return Optional.of(sbatch(request))
                .filter(outcome -> outcome.exit() == 0)
                .map(outcome -> outcome.out().strip());
    }

    /** Submits it, waits for both of Slurm's schedulers to look at it, and cancels it. */
    Answer tryOut(RandomRequest request) throws InterruptedException {
        Outcome submitted = sbatch(request);
        if (submitted.exit() != 0) {
            return new Answer(State.REFUSED, submitted.err().strip().replace("\n", "; "), 0);
        }
        String id = submitted.out().strip();
        Answer answer = answerFor(id);
        boolean hasParts = request.options().contains(":");
        long limit = System.currentTimeMillis() + LONGEST_WAIT_MILLIS * (hasParts ? 3 : 1);
        // A job that preempts others, or has several parts, starts a pass later.
        long enough = answer.state == State.PENDING && !answer.isSettled() ? backfillCycles() + (hasParts ? 5 : 1) : 0;
        while (answer.state == State.PENDING && !answer.isSettled()) {
            Thread.sleep(300);
            boolean isLast = System.currentTimeMillis() > limit
                    || (backfillCycles() >= enough && !hasPreempted() && !answer.detail.equals("None"));
            answer = answerFor(id);
            if (isLast) {
                break;
            }
        }
        cancel(id);
        return answer;
    }

    /** What a verdict rests on. The reasons are left out, since they change by themselves. */
    String fingerprint() {
        return slurm.run("squeue", "-h", "-S", "i", "-o", "%i %T %N") + slurm.run("sshare", "-anP", "-o", "FairShare");
    }

    void settle() throws InterruptedException {
        for (String before = "", now = fingerprint(); !now.equals(before); now = fingerprint()) {
            before = now;
            Thread.sleep(1_500);
        }
    }

    void cancel(String... what) throws InterruptedException {
        slurm.attemptAs("root", "scancel", what);
        while (!slurm.run("squeue", "-h", "-t", "CG").isBlank()) {
            Thread.sleep(50);
        }
    }

    private Outcome sbatch(RandomRequest request) {
        return slurm.attemptAs(
                request.user(),
                "sbatch",
                Stream.of(List.of("--parsable", "-D", "/tmp"), request.options(), List.of("--wrap", "true"))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    private boolean hasPreempted() {
        return !slurm.run("squeue", "-h", "-t", "CG").isBlank();
    }

    /** Of an array or a job of several parts, the first counts. */
    private Answer answerFor(String id) {
        List<String[]> rows = slurm.run("squeue", "-h", "-r", "-t", "all", "-j", id, "-S", "i", "-o", "%T|%N|%r|%Q")
                .lines()
                .map(line -> line.split("\\|", -1))
                .toList();
        String[] row = rows.stream()
                .filter(one -> one[0].matches("RUNNING|CONFIGURING"))
                .findFirst()
                .orElse(rows.get(0));
        State state = row[0].matches("RUNNING|CONFIGURING")
                ? State.RUNNING
                : row[0].equals("PENDING") ? State.PENDING : State.REFUSED;
        return new Answer(state, row[state == State.RUNNING ? 1 : 2], Long.parseLong(row[3]));
    }

    private long backfillCycles() {
        return Long.parseLong(BACKFILL_CYCLES
                .matcher(slurm.run("sdiag"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
