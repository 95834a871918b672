package org.placewright.model.scheduler.condor;

import java.util.List;
import java.util.stream.Stream;

/** The settings of a pool's configuration that bear on a verdict. Each is modelled, or says what it does that is not. */
public enum CondorKnob {
    ARCH(Host.SUBMIT, ""),
    OPSYS(Host.SUBMIT, ""),
    FILESYSTEM_DOMAIN(Host.SUBMIT, ""),
    UID_DOMAIN(Host.SUBMIT, ""),
    DEFAULT_UNIVERSE(Host.SUBMIT, "vanilla"),
    JOB_DEFAULT_REQUESTCPUS(Host.SUBMIT, "1"),
    JOB_DEFAULT_REQUESTMEMORY(Host.SUBMIT, "ifthenelse(MemoryUsage =!= UNDEFINED,MemoryUsage,(ImageSize+1023)/1024)"),
    JOB_DEFAULT_REQUESTDISK(Host.SUBMIT, "DiskUsage"),
    SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES(Host.SUBMIT, "IF_NEEDED"),
    APPEND_REQUIREMENTS(Host.SUBMIT, ""),
    APPEND_REQ_VANILLA(Host.SUBMIT, ""),
    DEFAULT_RANK(Host.SUBMIT, ""),
    MAX_JOBS_PER_SUBMISSION(Host.SUBMIT, "20000"),
    // Each machine has its own value of these three. That of the submit host stands for them all.
    MODIFY_REQUEST_EXPR_REQUESTCPUS(Host.SUBMIT, "quantize(RequestCpus,{1})"),
    MODIFY_REQUEST_EXPR_REQUESTMEMORY(Host.SUBMIT, "quantize(RequestMemory,{128})"),
    MODIFY_REQUEST_EXPR_REQUESTDISK(Host.SUBMIT, "quantize(RequestDisk,{1024})"),
    NEGOTIATOR_PRE_JOB_RANK(
            Host.NEGOTIATOR,
            "(10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED)) - (100000 * Cpus) - Memory"),
    NEGOTIATOR_POST_JOB_RANK(
            Host.NEGOTIATOR,
            "(RemoteOwner =?= UNDEFINED) * (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - 1.0e10*(Offline=?=True))"),

    JOB_TRANSFORM_NAMES(Host.SUBMIT, "", Bearing.CHANGES_JOB, "the schedd may rewrite the job"),
    SUBMIT_ATTRS(Host.SUBMIT, "", Bearing.CHANGES_JOB, "condor_submit gives every job these attributes"),
    SUBMIT_EXPRS(Host.SUBMIT, "", Bearing.CHANGES_JOB, "condor_submit gives every job these attributes"),
    SUBMIT_GENERATE_CUSTOM_RESOURCE_REQUIREMENTS(
            Host.SUBMIT, "true", Bearing.CHANGES_JOB, "condor_submit adds no requirement for a site's own resources"),
    JOB_ROUTER_ROUTE_NAMES(Host.SUBMIT, "", Bearing.HASTENS, "the job router may change the job, or send it elsewhere"),
    FLOCK_TO(Host.SUBMIT, "", Bearing.HASTENS, "the job may run in another pool"),
    SUBMIT_REQUIREMENT_NAMES(Host.SUBMIT, "", Bearing.REFUSES, "the schedd may refuse the job"),
    SUBMIT_REQUEST_MISSING_UNITS(Host.SUBMIT, "", Bearing.REFUSES, "condor_submit may refuse a size without a unit"),
    MAX_JOBS_PER_OWNER(Host.SUBMIT, "100000", Bearing.REFUSES, "the schedd refuses a user's jobs beyond that number"),
    MAX_JOBS_SUBMITTED(Host.SUBMIT, "2147483647", Bearing.REFUSES, "the schedd refuses jobs beyond that number"),
    START_VANILLA_UNIVERSE(Host.SUBMIT, "", Bearing.DELAYS, "the schedd may keep the job from a slot"),
    SYSTEM_PERIODIC_HOLD(Host.SUBMIT, "", Bearing.DELAYS, "the schedd may hold the job"),
    SYSTEM_PERIODIC_REMOVE(Host.SUBMIT, "", Bearing.DELAYS, "the schedd may remove the job"),
    GROUP_NAMES(Host.NEGOTIATOR, "", Bearing.DELAYS, "the quotas of accounting groups may keep the job waiting"),
    NEGOTIATOR_SLOT_CONSTRAINT(Host.NEGOTIATOR, "", Bearing.DELAYS, "the negotiator hands out only some slots"),
    NEGOTIATOR_JOB_CONSTRAINT(Host.NEGOTIATOR, "", Bearing.DELAYS, "the negotiator serves only some jobs"),
    NEGOTIATOR_SUBMITTER_CONSTRAINT(Host.NEGOTIATOR, "", Bearing.DELAYS, "the negotiator serves only some users"),
    PREEMPTION_REQUIREMENTS(
            Host.NEGOTIATOR, "false", Bearing.PREEMPTS, "the job may take the slot of a user with a worse priority");

    /** Whose configuration decides. */
    public enum Host {
        SUBMIT,
        NEGOTIATOR
    }

    /** How a setting that is not modelled could change a verdict. */
    public enum Bearing {
        MODELLED,
        CHANGES_JOB,
        REFUSES,
        DELAYS,
        HASTENS,
        PREEMPTS
    }

    private final Host host;
    private final String usual;
    private final Bearing bearing;
    private final String effect;

    CondorKnob(Host host, String usual) {
        this(host, usual, Bearing.MODELLED, "");
    }

    CondorKnob(Host host, String usual, Bearing bearing, String effect) {
        this.host = host;
        this.usual = usual;
        this.bearing = bearing;
        this.effect = effect;
    }

    public static List<CondorKnob> of(Host host) {
        return Stream.of(values()).filter(knob -> knob.host == host).toList();
    }

    /** Whether a value is empty, or HTCondor's default. */
    public boolean isUsual(String value) {
        return value.isEmpty() || value.equalsIgnoreCase(usual);
    }

    /** A cluster keeps these even at their default, which shows that their host's configuration was read. */
    public boolean isAlwaysKept() {
        return this == ARCH || this == PREEMPTION_REQUIREMENTS;
    }

    public Bearing bearing() {
        return bearing;
    }

    public String effect() {
        return effect;
    }

    String usual() {
        return usual;
    }
}
