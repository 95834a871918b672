package org.placewright.model.past;

/**
 * Where recording stands. All times are 0 before the first reading.
 *
 * @param answeredMillis when its answer came, by the recording machine's clock
 * @param nextDue a reading that comes later than this follows a gap
 * @param isFailing whether a reading has failed since
 * @param accountingReadAt when Slurm's accounting was last asked for its rules
 */
public record LastReading(long time, long answeredMillis, long nextDue, boolean isFailing, long accountingReadAt) {

    public boolean exists() {
        return time > 0;
    }

    public LastReading failing() {
        return new LastReading(time, answeredMillis, nextDue, true, accountingReadAt);
    }

    public boolean leavesGapUntil(long asked) {
        return isFailing || asked > nextDue;
    }
}
