package org.placewright.model.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.node.Health;
import org.placewright.model.text.Refusal;

/** What PBS and Torque have in common: pbsnodes, qmgr, qstat and qdel. */
abstract class PbsFamilyAdapter implements SchedulerAdapter, SchedulerAdapter.Tagging {
    static final Query SERVER = Query.optional("qmgr", "qmgr", "-c", "print server");

    private final String resumeOption;
    private final String reasonOption;

    /** The options are those of pbsnodes. */
    PbsFamilyAdapter(String resumeOption, String reasonOption) {
        this.resumeOption = resumeOption;
        this.reasonOption = reasonOption;
    }

    @Override
    public Query jobQuery() {
        return Query.required("qstat", "env", "TZ=UTC", "qstat", "-f", "-t");
    }

    @Override
    public boolean staysOutOfUse(NodeStatus node) {
        return node.isDrained() || node.health() == Health.DRAINED;
    }

    @Override
    public Stream<List<String>> drain(List<String> nodes, Optional<String> reason) {
        return pbsnodes("-o", reason, nodes);
    }

    @Override
    public boolean drainNeedsReason() {
        return false;
    }

    @Override
    public Stream<List<String>> resume(List<String> nodes, Optional<String> note) {
        return pbsnodes(resumeOption, note, nodes);
    }

    private Stream<List<String>> pbsnodes(String action, Optional<String> reason, List<String> nodes) {
        List<String> words = new ArrayList<>(List.of("pbsnodes", action));
        reason.ifPresent(text -> words.addAll(List.of(reasonOption, text)));
        words.addAll(nodes);
        return Stream.of(words);
    }

    /** qdel goes to the server that an id names, so an id of another server is refused. */
    @Override
    public List<String> cancel(String id, List<String> listedIds) {
        String server = serverIn(id);
        List<String> listed = listedIds.stream()
                .map(PbsFamilyAdapter::serverIn)
                .filter(name -> !name.isEmpty())
                .toList();
        if (!server.isEmpty() && !listed.isEmpty() && !listed.contains(server)) {
            throw new Refusal("job " + id + " belongs to another server than this cluster's " + listed.get(0));
        }
        return List.of("qdel", id);
    }

    /** The short name of the server in 7.srv.example.org or 7.srv@other, or none. */
    private static String serverIn(String id) {
        return id.replaceFirst("^(.*@|[^.]*\\.?)", "").replaceFirst("\\..*", "");
    }

    @Override
    public Tagging tagging() {
        return this;
    }

    @Override
    public boolean acceptsTag(String tag) {
        return tag.matches("\\w[\\w.-]*");
    }

    @Override
    public Stream<List<String>> retag(List<String> nodes, TagChange change) {
        return Stream.concat(
                        change.removed().map(tag -> tagSetting(tag, false)),
                        change.added().map(tag -> tagSetting(tag, true)))
                .map(setting -> List.of("qmgr", "-c", "set node " + String.join(",", nodes) + " " + setting));
    }

    /** What follows {@code set node NAMES} to give nodes a tag, or to take it from them. */
    abstract String tagSetting(String tag, boolean present);
}
