package org.placewright.model.replay;

/** What a replay uses of a job, if the log has it. */
public enum LogDetail {
    MEMORY("memory"),
    GPUS("GPUs"),
    FEATURES("features"),
    ACCOUNT("account"),
    QOS("QOS"),
    LICENCES("licences"),
    EXCLUSIVENESS("exclusiveness"),
    START("real start"),
    NODES("nodes");

    private final String label;

    LogDetail(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
