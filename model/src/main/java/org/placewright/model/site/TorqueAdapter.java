package org.placewright.model.site;

import java.util.List;

/** Torque. Tags are the properties of nodes. */
final class TorqueAdapter extends PbsFamilyAdapter {
    TorqueAdapter() {
        super("-c", "-N");
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches("PBS_(DEFAULT|SERVER)");
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(Query.required("pbsnodes", "pbsnodes", "-a"), SERVER);
    }

    /** The properties also tie a node to its queues, so the list is never replaced whole. */
    @Override
    String tagSetting(String tag, boolean present) {
        return "properties " + (present ? "+= " : "-= ") + tag;
    }
}
