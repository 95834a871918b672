package org.placewright.app.cli.common;

import org.placewright.model.site.ChangeResult;

/** What a command's exit tells a script. */
public final class ExitCode {
    public static final int DONE = 0;

    /** The answer is no: errors were found, a job can never run, or there is a difference. */
    public static final int NO = 1;

    public static final int BAD_INPUT = 2;

    private ExitCode() {}

    /** {@link #BAD_INPUT} promises that nothing was changed, so a change that may have had some effect gets {@link #NO}. */
    public static int of(ChangeResult result) {
        return switch (result.status()) {
            case DONE -> DONE;
            case FAILED_IN_PART, UNKNOWN -> NO;
            case FAILED -> BAD_INPUT;
        };
    }
}
