package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.text.Words;

/**
 * One slot of a machine. A partitionable slot's amounts are what its dynamic slots have left.
 *
 * @param startd the name of the daemon that has it
 * @param totals those of all that daemon's slots
 * @param gpuIds a partitionable slot also lists those that its dynamic slots have
 * @param refusesJobs whether its daemon has set its Requirements to false
 */
record Slot(
        String name,
        String startd,
        Slot.Type type,
        Slot.State state,
        KnownAmounts amounts,
        KnownAmounts totals,
        List<String> gpuIds,
        Optional<Slot.Work> work,
        boolean isDraining,
        boolean refusesJobs) {
    private static final Pattern NUMBER = Pattern.compile("^(?:slot|vm)\\d+(?:_\\d+)?@");

    enum Type {
        STATIC,
        PARTITIONABLE,
        DYNAMIC,
        /** It lends out what the other slots do not use, and gives it back when they need it. */
        BACKFILL
    }

    enum State {
        /** Unclaimed, drained, or running backfill work that gives way to any job. */
        UNUSED,
        /** The machine's owner has it. */
        OWNER,
        /** Matched, claimed or preempting, whether or not a job runs there. */
        CLAIMED,
        /** The collector has kept the ad of a machine that no longer reports. */
        ABSENT,
        /** The collector has kept the ad of a machine that is powered down. */
        OFFLINE,
        UNKNOWN
    }

    /**
     * The job that runs in a slot.
     *
     * @param id with its schedd, where the ad names that
     * @param retirement for how many more seconds a drain would let it run
     */
    record Work(
            String id,
            String user,
            String account,
            long started,
            boolean isSuspended,
            boolean isNice,
            long retirement) {}

    static Slot of(ClassAd ad, String machine, AdAmounts amounts) {
        String name = ad.text(AdKey.NAME);
        String startd = name.isEmpty() ? machine : NUMBER.matcher(name).replaceFirst("");
        State state = state(ad);
        // A daemon that has no GPUs does not name them.
        String noGpus = ad.has(AdKey.TOTAL_GPUS) || ad.has(AdKey.GPUS) ? "" : "0";
        return new Slot(
                name,
                startd.equalsIgnoreCase(machine) ? machine : startd,
                type(ad),
                state,
                amounts.of(ad.expression(AdKey.CPUS), ad.expression(AdKey.MEMORY), ad.expression(AdKey.GPUS) + noGpus),
                amounts.of(
                        ad.expression(AdKey.TOTAL_CPUS),
                        ad.expression(AdKey.TOTAL_MEMORY),
                        ad.expression(AdKey.TOTAL_GPUS) + noGpus),
                ad.has(AdKey.ASSIGNED_GPUS) ? Words.list(ad.text(AdKey.ASSIGNED_GPUS)) : List.of(),
                state == State.CLAIMED ? work(ad) : Optional.empty(),
                ad.isTrue(AdKey.DRAINING) || ad.text(AdKey.STATE).equals("Drained"),
                ad.expression(AdKey.REQUIREMENTS).equalsIgnoreCase("false"));
    }

    boolean reports() {
        return state != State.ABSENT && state != State.OFFLINE;
    }

    private static Type type(ClassAd ad) {
        if (ad.isTrue(AdKey.BACKFILL_SLOT)) {
            return Type.BACKFILL;
        }
        String stated = ad.text(AdKey.SLOT_TYPE);
        return ad.isTrue(AdKey.DYNAMIC_SLOT) || stated.equals("Dynamic")
                ? Type.DYNAMIC
                : ad.isTrue(AdKey.PARTITIONABLE_SLOT) || stated.equals("Partitionable")
                        ? Type.PARTITIONABLE
                        : Type.STATIC;
    }

    private static State state(ClassAd ad) {
        if (ad.isTrue(AdKey.ABSENT) || ad.isTrue(AdKey.OFFLINE)) {
            return ad.isTrue(AdKey.ABSENT) ? State.ABSENT : State.OFFLINE;
        }
        return switch (ad.text(AdKey.STATE)) {
            case "Unclaimed", "Drained", "Backfill" -> State.UNUSED;
            case "Owner" -> State.OWNER;
            case "Matched", "Claimed", "Preempting" -> State.CLAIMED;
            default -> State.UNKNOWN;
        };
    }

    private static Optional<Work> work(ClassAd ad) {
        String activity = ad.text(AdKey.ACTIVITY);
        if (ad.text(AdKey.JOB_ID).isEmpty() || activity.equals("Idle")) {
            return Optional.empty();
        }
        String user = withoutDomain(ad.text(AdKey.REMOTE_USER));
        return Optional.of(new Work(
                Schedds.qualified(ad.text(AdKey.JOB_ID), ad),
                user,
                JobAds.group(withoutDomain(ad.text(AdKey.ACCOUNTING_GROUP)), user),
                Math.max(0, ad.number(AdKey.JOB_START).orElse(0)),
                activity.equals("Suspended"),
                ad.isTrue(AdKey.NICE_USER),
                ad.number(AdKey.RETIREMENT_TIME_REMAINING).orElse(0)));
    }

    private static String withoutDomain(String user) {
        return user.indexOf('@') < 0 ? user : user.substring(0, user.indexOf('@'));
    }
}
