package org.placewright.model.format.htcondor;

import java.util.List;

/**
 * How long HTCondor lets a job run on once its machine drains. By default that is no time at all, so a plain
 * {@code condor_drain} evicts.
 */
public final class Retirement {
    /** Half a year, in seconds. A job that may run so long counts as one that can finish. */
    static final long ENOUGH = 180 * 86_400L;

    /** How the reason for each of condor_defrag's drains begins. */
    public static final String DEFRAG = "Defrag ";

    /** For {@code condor_drain -check}: true of a slot whose job, if it has one, can finish. */
    public static final String EVICTS_NOTHING =
            "Activity == \"Idle\" || State != \"Claimed\" || RetirementTimeRemaining > " + ENOUGH;

    /** As a daemon prints it, since that is how it is recognised. */
    private static final String IF_DRAINING =
            "ifThenElse(Draining =?= true && substr(DrainReason,0," + DEFRAG.length() + ") != \"" + DEFRAG + "\" && ";

    private static final String THEN_LONG = ",2000000000,";
    private static final String SITES_OWN = "($(MAXJOBRETIREMENTTIME:0))";

    /**
     * The line of an export. A site's own time stays in force at all other times, for condor_defrag, and where it is -1, by which
     * a policy evicts a job that has overrun a limit.
     */
    static final String SETTING =
            "MAXJOBRETIREMENTTIME = " + IF_DRAINING + SITES_OWN + " =!= -1" + THEN_LONG + SITES_OWN + ")";

    private Retirement() {}

    /** Whether a machine with this MaxJobRetirementTime has the {@link #SETTING}, and that has an effect. */
    static boolean growsInDrain(String expression) {
        return expression.startsWith(IF_DRAINING) && expression.contains(THEN_LONG) && !alwaysEvicts(expression);
    }

    /** A time of -1 evicts a job even when the daemon is stopped peacefully. */
    static boolean alwaysEvicts(String expression) {
        return expression.equals("-1") || expression.startsWith(IF_DRAINING + "(-1) ");
    }

    /**
     * The attributes that say why a machine is being stopped, for {@code condor_update_machine_ad}. HTCondor itself keeps no
     * reason for that. They last until the daemon ends. The last is for the time, which is to be appended.
     */
    public static List<String> stopNote(String reason) {
        // A backslash before a quote cannot be written.
        return List.of(
                AdKey.PLACEWRIGHT_DRAIN_REASON.attribute() + " = " + ClassAd.quoted(reason.replace('\\', '/')),
                AdKey.PLACEWRIGHT_RESUMED.attribute() + " = false",
                AdKey.PLACEWRIGHT_DRAIN_TIME.attribute() + " = ");
    }

    /** The attribute that says that a machine which is being stopped will start again. */
    public static String resumeNote() {
        return AdKey.PLACEWRIGHT_RESUMED.attribute() + " = true";
    }
}
