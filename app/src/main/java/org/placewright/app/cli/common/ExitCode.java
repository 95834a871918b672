package org.placewright.app.cli.common;

/** What a command's exit tells a script. */
public final class ExitCode {
    public static final int DONE = 0;

    /** The answer is no: errors were found, a job can never run, or there is a difference. */
    public static final int NO = 1;

    public static final int BAD_INPUT = 2;

    private ExitCode() {}
}
