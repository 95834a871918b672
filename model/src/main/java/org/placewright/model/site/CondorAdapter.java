package org.placewright.model.site;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.node.Health;
import org.placewright.model.text.Refusal;

/** HTCondor, through condor_status, condor_q, condor_drain and condor_rm. */
final class CondorAdapter implements SchedulerAdapter {
    @Override
    public boolean selectsServer(String variable) {
        return variable.matches(
                "CONDOR_CONFIG|(?i:_CONDOR_(CONDOR_HOST|COLLECTOR_HOST|SCHEDD_(HOST|NAME|ADDRESS_FILE)))");
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(Query.required("condor_status", "condor_status", "-long"));
    }

    @Override
    public Query jobQuery() {
        return Query.required("condor_q", "condor_q", "-allusers", "-long", "-attributes", CondorJobs.ATTRIBUTES);
    }

    @Override
    public boolean staysOutOfUse(NodeStatus node) {
        return !node.health().takesJobs();
    }

    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        return nodes.stream().map(node -> List.of("condor_drain", "-reason", reason.orElseThrow(), node));
    }

    @Override
    public boolean drainNeedsReason() {
        return true;
    }

    @Override
    public boolean canResume(NodeStatus node) {
        return node.health() == Health.DRAINED;
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return nodes.stream().map(node -> List.of("condor_drain", "-cancel", node));
    }

    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        return List.of("condor_rm", id);
    }

    @Override
    public Tagging tagging() {
        throw new Refusal("HTCondor takes tags only from its configuration; export that, and run condor_reconfig");
    }
}
