package org.placewright.model.store;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.DesignedStates;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;

/** The real cluster's configurations, which share the sections that did not change. Calls belong inside a transaction. */
public record PastConfigurationStore(Database database) {

    /** The sources are the commands whose answers it was read from. */
    public record Configuration(Cluster cluster, Set<String> sources) {}

    /** The id of the one that held at a time, or 0. */
    public long idAt(long time) {
        return database.number("SELECT coalesce(max(id), 0) FROM past_configuration WHERE time <= ?", time);
    }

    /** Empty for the id 0. */
    public Optional<Configuration> get(long id) {
        return database
                .query(
                        "SELECT digests, sources FROM past_configuration WHERE id = ?",
                        row -> Map.entry(row.text(1), row.text(2)),
                        id)
                .stream()
                .findFirst()
                .map(stored -> new Configuration(
                        cluster(stored.getKey()), stored.getValue().lines().collect(Collectors.toSet())));
    }

    public Optional<Configuration> latest() {
        return get(idAt(Long.MAX_VALUE));
    }

    private Cluster cluster(String digests) {
        Doc.Fields document = Doc.mapping();
        for (String digest : digests.split(" ", -1)) {
            database.one(
                            "SELECT body FROM past_section WHERE digest = ?",
                            row -> new Sections(database).unzip(row.bytes(1)),
                            digest)
                    .fields()
                    .forEach(document::put);
        }
        return DesignedStates.decode(document);
    }

    /** Adds nothing if it is the latest already, and says whether it did. */
    public boolean add(long time, Configuration configuration) {
        Map<String, String> sections = new LinkedHashMap<>();
        DesignedStates.encode(configuration.cluster()).fields().forEach((name, section) -> {
            String json = JsonWriter.compact(Doc.mapping().put(name, section));
            sections.put(RevisionStore.digest(json), json);
        });
        String digests = String.join(" ", sections.keySet());
        String sources = configuration.sources().stream().sorted().collect(Collectors.joining("\n"));
        if (database.number(
                        "SELECT count(*) FROM past_configuration WHERE id = ? AND digests = ? AND sources = ?",
                        idAt(Long.MAX_VALUE),
                        digests,
                        sources)
                > 0) {
            return false;
        }
        sections.forEach((digest, json) ->
                database.update("INSERT OR IGNORE INTO past_section VALUES (?, ?)", digest, Sections.zip(json)));
        database.update("INSERT INTO past_configuration VALUES (NULL, ?, ?, ?)", time, digests, sources);
        return true;
    }

    /** The one that held at the limit stays. */
    void removeBefore(long limit) {
        long first = idAt(limit);
        if (database.number("SELECT EXISTS (SELECT 1 FROM past_configuration WHERE id < ?)", first) != 0) {
            database.update("DELETE FROM past_configuration WHERE id < ?", first);
            database.update(
                    "DELETE FROM past_section WHERE NOT EXISTS (SELECT 1 FROM past_configuration WHERE instr(digests, digest))");
        }
    }
}
