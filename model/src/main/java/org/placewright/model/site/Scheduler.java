package org.placewright.model.site;

import java.util.Optional;

/** The real schedulers that can be read and changed. */
@SuppressWarnings("ImmutableEnumChecker") // An adapter has no state.
public enum Scheduler {
    SLURM("Slurm", new SlurmAdapter()),
    PBS("PBS", new PbsAdapter()),
    TORQUE("Torque", new TorqueAdapter()),
    HTCONDOR("HTCondor", new CondorAdapter());

    private final String label;
    private final SchedulerAdapter adapter;

    Scheduler(String label, SchedulerAdapter adapter) {
        this.label = label;
        this.adapter = adapter;
    }

    public String label() {
        return label;
    }

    public boolean readsSlurmConf() {
        return adapter.readsSlurmConf();
    }

    /** Whether it can be handed a script together with the nodes that we chose for it. */
    public boolean takesPlacedJobs() {
        return adapter.submitting().isPresent();
    }

    /** The id that a submitted job got, even if it could not be read back. */
    public Optional<String> submittedId(ChangeResult result) {
        return adapter.submitting().flatMap(submitting -> submitting.submittedId(result.output()));
    }

    SchedulerAdapter adapter() {
        return adapter;
    }
}
