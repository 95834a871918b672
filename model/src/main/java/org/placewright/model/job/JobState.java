package org.placewright.model.job;

/** Where a job is in its life. */
public enum JobState {
    QUEUED,
    /** It does not start until someone releases it. */
    HELD,
    /** It cannot run on this cluster, however long it waits. An edit of the cluster may free it. */
    BLOCKED,
    RUNNING,
    /** It was stopped, as for a job that preempted it. It has given up its cores, and keeps all else that it holds on its nodes. */
    SUSPENDED,
    COMPLETED,
    FAILED,
    TIMEOUT,
    CANCELLED;

    public boolean isWaiting() {
        return this == QUEUED || this == HELD || this == BLOCKED;
    }

    public boolean isFinished() {
        return !isWaiting() && !holdsNodes();
    }

    public boolean holdsNodes() {
        return this == RUNNING || this == SUSPENDED;
    }
}
