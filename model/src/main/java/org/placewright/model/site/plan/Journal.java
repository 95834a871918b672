package org.placewright.model.site.plan;

/** Where one apply is recorded. Each call is on disk when it returns. */
public interface Journal {
    void setState(JournalEntry.State state);

    /** Before the step runs. Returns its id. */
    long begin(String title);

    void end(long step, String outcome);
}
