package org.placewright.model.workspace;

import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A reading of a real cluster, to be taken into a design. Saved output has no connection. */
public record Capture(Reading reading, Optional<Connection> connection) {
    /** How a history names it. */
    public String origin() {
        return "Capture " + connection.map(Connection::label).orElse("saved output");
    }

    /** What a design would become. It is refused if the reading seems to be of another cluster. */
    public Import readInto(Cluster design, ImportHistory memory, Origin origin) {
        requireSameCluster(origin);
        return mergeInto(design, memory);
    }

    /** A saved listing of jobs alone leaves the design as it is. */
    Import mergeInto(Cluster design, ImportHistory memory) {
        ImportMessages messages = new ImportMessages();
        reading.output()
                .unanswered()
                .forEach(
                        query -> messages.warn(query + " failed or had nothing to show, so that part stays as it was"));
        reading.output().schedds().warnings().forEach(messages::warn);
        reading.output().unseen().warnings().forEach(messages::warn);
        messages.addAll(reading.output().leftOut());
        return reading.output().files().isEmpty()
                ? Import.of(design)
                : Importer.readInto(design, memory, reading.output().files(), messages);
    }

    void requireSameCluster(Origin origin) {
        if (origin.nodes().isEmpty() && origin.connection().isEmpty()) {
            return;
        }
        connection
                .map(used -> origin.mismatch(used, reading))
                .orElseGet(() -> origin.otherName(reading)
                        .map(cause -> "the output seems to be of another cluster, since " + cause
                                + "; to take it in all the same, use import --into")
                        .or(() -> otherNodes(origin)))
                .ifPresent(cause -> {
                    throw new Refusal("nothing was changed: " + cause);
                });
    }

    private Optional<String> otherNodes(Origin origin) {
        List<String> real = reading.cluster().nodes().names();
        long shared = real.stream().filter(new HostNames(origin.nodes())::knows).count();
        return real.isEmpty()
                        || 2 * shared >= Math.min(real.size(), origin.nodes().size())
                ? Optional.empty()
                : Optional.of("the output seems to be of another cluster, since it has "
                        + Words.count(real.size(), "node") + " and "
                        + Words.number(shared) + " of the design's "
                        + Words.number(origin.nodes().size())
                        + "; to add its nodes all the same, use import --into");
    }
}
