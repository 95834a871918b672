package org.placewright.model.settings;

/** The keys among a cluster's kept settings of PBS or Torque that are no attributes of the server. */
public final class PbsKeys {
    /** The resource that binds queues to nodes, if it is not {@link #USUAL_QUEUE_RESOURCE}. */
    public static final String QUEUE_RESOURCE = "queue_resource";

    public static final String USUAL_QUEUE_RESOURCE = "Qlist";

    /** The queues in the server's own order, if that is not the order of their names. */
    public static final String QUEUE_ORDER = "queue_order";

    /** It says whose cluster this is when the files had no setting of the server to keep. */
    public static final String NO_SERVER = "server_not_read";

    /** Before the name of an enabled hook, whose value is its events. */
    public static final String HOOK = "hook ";

    /** Before each key of sched_config. */
    public static final String SCHED_CONFIG = "sched_config.";

    public static final String SCHED_RESOURCES = SCHED_CONFIG + "resources";

    /** Between the values of a key of sched_config that has several lines. */
    public static final String NEXT_LINE = " ;; ";

    private PbsKeys() {}

    public static boolean isOne(String key) {
        return key.startsWith(SCHED_CONFIG) || key.startsWith(HOOK) || key.equals(QUEUE_RESOURCE) || isRemark(key);
    }

    /** Whether it only tells of the import, and is no setting of the site. */
    public static boolean isRemark(String key) {
        return key.equals(QUEUE_ORDER) || key.equals(NO_SERVER);
    }
}
