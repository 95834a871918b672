package org.placewright.model.site.plan;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.placewright.model.text.Dates;

/**
 * One apply, as the workspace's journal has it.
 *
 * @param revision that of the design which it came from
 * @param owner the process that is at work on it, as {@link #thisProcess} names one, or empty
 */
public record JournalEntry(
        long id,
        Instant time,
        String author,
        long revision,
        JournalEntry.State state,
        String owner,
        SiteChange change,
        List<JournalEntry.Step> steps) {
    public enum State {
        APPLYING("begun, and not finished"),
        APPLIED("applied"),
        UNDOING("being taken back, and not finished"),
        FAILED("failed, and put back"),
        ROLLED_BACK("rolled back"),
        LEFT("left as it stood");

        private final String text;

        State(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }

        public boolean isUnfinished() {
            return this == APPLYING || this == UNDOING;
        }
    }

    /** The outcome is empty for a step that was begun and of which no more is known. */
    public record Step(Instant time, String title, String outcome) {
        public String text() {
            return title + ": " + (outcome.isEmpty() ? "begun, with no answer" : outcome);
        }
    }

    /** Its id with its start, which together are all but certain to name no other process, on any host. */
    public static String thisProcess() {
        return nameOf(ProcessHandle.current());
    }

    private static String nameOf(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
    }

    /** Whether a process on this machine is still at work on it. */
    public boolean isUnderWay() {
        return owner.matches("\\d{1,18} \\d+")
                && ProcessHandle.of(Long.parseLong(owner.split(" ", 2)[0]))
                        .filter(ProcessHandle::isAlive)
                        .map(JournalEntry::nameOf)
                        .equals(Optional.of(owner));
    }

    public String label() {
        return "apply " + id + ", of " + Dates.local(time) + " by " + author;
    }
}
