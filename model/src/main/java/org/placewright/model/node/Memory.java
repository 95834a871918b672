package org.placewright.model.node;

import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;

/**
 * A node type's memory. An amount of 0 is not stated.
 *
 * @param reservedMiB what the scheduler keeps back for the system
 * @param statedMiB what it hands out to jobs, where that is not left to be worked out
 */
public record Memory(long installedMiB, long reservedMiB, long statedMiB) {
    public static final Memory UNKNOWN = new Memory(0, 0, 0);

    // Cluster files rely on these three, so they must not change.
    private static final int USABLE_PERCENT = 96;
    private static final int FIRMWARE_MIB = 512;
    private static final int STEP_MIB = 256;

    public Memory {
        if (installedMiB == 0 && statedMiB == 0 && reservedMiB > 0) {
            throw new Refusal("memory can be reserved only where the installed amount is given");
        }
        if (installedMiB > 0 && reservedMiB + statedMiB > installedMiB) {
            throw new Refusal("the memory for jobs and the reserve come to more than the "
                    + Sizes.roughMebibytes(installedMiB) + " that are installed");
        }
        if (installedMiB > 0 && statedMiB == 0 && reservedMiB >= usable(installedMiB)) {
            throw new Refusal("the reserve leaves jobs nothing of the " + Sizes.roughMebibytes(usable(installedMiB))
                    + " that can be used");
        }
    }

    /** Firmware and the kernel take their part, and Slurm drains a node that then has less than it was promised. */
    private static long usable(long installedMiB) {
        return Math.max(
                (installedMiB + 1) / 2, (installedMiB * USABLE_PERCENT / 100 - FIRMWARE_MIB) / STEP_MIB * STEP_MIB);
    }

    /** The least whole number of GB that leaves so much to use. */
    public static long installedFor(long usableMiB) {
        long installed = usableMiB / 1024 * 1024;
        while (usable(installed) < usableMiB) {
            installed += 1024;
        }
        return installed;
    }

    /** What the scheduler hands out, or 0 if that is not known. */
    public long forJobsMiB() {
        return statedMiB > 0 || installedMiB == 0 ? statedMiB : usable(installedMiB) - reservedMiB;
    }

    /** Like machines report amounts that differ a little. */
    boolean describes(Memory ofNode) {
        return ofNode.reservedMiB == reservedMiB
                && ofNode.forJobsMiB() >= forJobsMiB()
                && ofNode.forJobsMiB() <= forJobsMiB() + forJobsMiB() / 20;
    }
}
