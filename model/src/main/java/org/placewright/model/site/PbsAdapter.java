package org.placewright.model.site;

import java.util.List;
import java.util.stream.Stream;

/** OpenPBS and PBS Professional. Tags are boolean resources of hosts. */
final class PbsAdapter extends PbsFamilyAdapter {
    private static final int LONGEST_COMMENT = 79;

    PbsAdapter() {
        super("-r", "-C");
    }

    @Override
    public boolean selectsServer(String variable) {
        return variable.matches("PBS_(CONF_FILE|DEFAULT|SERVER|SERVER_HOST_NAME|PRIMARY|SECONDARY|BATCH_SERVICE_PORT)");
    }

    @Override
    public List<Query> clusterQueries() {
        return List.of(
                Query.required("pbsnodes", "pbsnodes", "-av"),
                SERVER,
                Query.optional("qmgr print sched", "qmgr", "-c", "print sched"));
    }

    @Override
    public int longestReason() {
        return LONGEST_COMMENT;
    }

    @Override
    public Stream<List<String>> defineTag(String tag) {
        return Stream.of(List.of("qmgr", "-c", "create resource " + tag + " type=boolean,flag=h"));
    }

    @Override
    String tagSetting(String tag, boolean present) {
        return "resources_available." + tag + " = " + (present ? "True" : "False");
    }
}
