package org.placewright.model.format.htcondor;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.format.io.SourceFile;

/**
 * What a live reading asks of every slot and job: a line that begins the row, and then one value a line. The program evaluates
 * each, which {@code -long} does not do, and prints a small part of what that would. No value can hold a line break.
 */
public enum AdTable {
    SLOTS("HTCondor slot"),
    JOBS("HTCondor job");

    /** @param isExpression whether the value is a string that holds the attribute's expression */
    record Column(AdKey key, String query, boolean isExpression) {
        static Column value(AdKey key) {
            return new Column(key, key.attribute(), false);
        }

        /** So many characters of the expression. */
        static Column start(AdKey key, int length) {
            return new Column(key, "substr(unparse(" + key.attribute() + "),0," + length + ")", true);
        }
    }

    private static final List<Column> OF_SLOT = List.of(
            Column.value(AdKey.NAME),
            Column.value(AdKey.MACHINE),
            Column.value(AdKey.STATE),
            Column.value(AdKey.ACTIVITY),
            Column.value(AdKey.PARTITIONABLE_SLOT),
            Column.value(AdKey.DYNAMIC_SLOT),
            Column.value(AdKey.BACKFILL_SLOT),
            Column.value(AdKey.CPUS),
            Column.value(AdKey.MEMORY),
            Column.value(AdKey.GPUS),
            Column.value(AdKey.TOTAL_CPUS),
            Column.value(AdKey.TOTAL_MEMORY),
            Column.value(AdKey.TOTAL_GPUS),
            Column.value(AdKey.ASSIGNED_GPUS),
            Column.value(AdKey.JOB_ID),
            Column.value(AdKey.GLOBAL_JOB_ID),
            Column.value(AdKey.JOB_START),
            Column.value(AdKey.REMOTE_USER),
            Column.value(AdKey.ACCOUNTING_GROUP),
            Column.value(AdKey.NICE_USER),
            Column.value(AdKey.RETIREMENT_TIME_REMAINING),
            Column.start(AdKey.REQUIREMENTS, 6),
            Column.value(AdKey.DRAINING),
            Column.value(AdKey.ABSENT),
            Column.value(AdKey.OFFLINE));
    private static final List<Column> OF_JOB = List.of(
            Column.value(AdKey.GLOBAL_JOB_ID),
            Column.value(AdKey.CLUSTER_ID),
            Column.value(AdKey.PROC_ID),
            Column.value(AdKey.JOB_STATUS),
            Column.value(AdKey.JOB_UNIVERSE),
            Column.value(AdKey.OWNER),
            Column.value(AdKey.JOB_BATCH_NAME),
            Column.value(AdKey.CMD),
            Column.value(AdKey.Q_DATE),
            Column.value(AdKey.JOB_CURRENT_START_DATE),
            Column.value(AdKey.COMPLETION_DATE),
            Column.value(AdKey.MIN_HOSTS),
            Column.value(AdKey.REQUEST_CPUS),
            Column.value(AdKey.REQUEST_MEMORY),
            Column.value(AdKey.REQUEST_GPUS),
            Column.start(AdKey.REQUIRE_GPUS, 200),
            Column.start(AdKey.REQUIREMENTS, 12),
            Column.value(AdKey.CPUS_PROVISIONED),
            Column.value(AdKey.MEMORY_PROVISIONED),
            Column.value(AdKey.GPUS_PROVISIONED),
            Column.value(AdKey.REMOTE_HOST),
            Column.value(AdKey.REMOTE_HOSTS),
            Column.value(AdKey.HOLD_REASON),
            Column.value(AdKey.LAST_REJ_MATCH_REASON),
            Column.value(AdKey.ACCT_GROUP),
            Column.value(AdKey.ACCOUNTING_GROUP),
            Column.value(AdKey.JOB_PRIO),
            Column.value(AdKey.DEFERRAL_TIME),
            Column.value(AdKey.CONCURRENCY_LIMITS),
            Column.value(AdKey.ALLOWED_EXECUTE_DURATION),
            Column.value(AdKey.MAX_JOB_RETIREMENT_TIME),
            adToMatch(List.of()));

    private final String rowStart;

    AdTable(String rowStart) {
        this.rowStart = ClassAd.quoted(rowStart);
    }

    /** The table that a file begins with. */
    static Optional<AdTable> of(SourceFile file) {
        return Stream.of(values()).filter(table -> table.begins(file)).findFirst();
    }

    boolean begins(SourceFile file) {
        return file.text().startsWith(rowStart + "\n");
    }

    /**
     * The arguments that make condor_status or condor_q print it.
     *
     * @param policyNames the further attributes of a waiting job that the slots ask for
     */
    public List<String> arguments(Collection<String> policyNames) {
        return Stream.concat(
                        Stream.of("-af:nV", rowStart),
                        columns().stream()
                                .map(column ->
                                        (column.key() == AdKey.AD_TO_MATCH ? adToMatch(policyNames) : column).query()))
                .toList();
    }

    /** condor_q fetches the attributes that any column names, with all that those refer to, and MY is the ad of them. */
    private static Column adToMatch(Collection<String> policyNames) {
        String named = Stream.concat(
                        JobAds.MATCHED.stream(), policyNames.stream().filter(Ad::isPlainName))
                .collect(Collectors.joining(","));
        return new Column(
                AdKey.AD_TO_MATCH,
                "JobStatus == 1 || JobStatus == 5 ? MY : (true ? undefined : {" + named + "})",
                false);
    }

    String rowStart() {
        return rowStart;
    }

    List<Column> columns() {
        return this == SLOTS ? OF_SLOT : OF_JOB;
    }
}
