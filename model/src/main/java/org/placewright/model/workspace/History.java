package org.placewright.model.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.format.merge.ManifestCodec;
import org.placewright.model.selection.Renaming;
import org.placewright.model.store.Database;
import org.placewright.model.store.Revision;
import org.placewright.model.store.RevisionStore;
import org.placewright.model.store.StoredState;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The design store: the cluster of a workspace, and the steps by which it came to be. Calls belong inside a transaction. */
final class History {
    private static final int CLUSTERS_REMEMBERED = 16;

    /** The newest revision that this process has loaded. */
    record Current(Revision revision, Cluster cluster, Optional<String> undoStep, Optional<String> redoStep) {}

    private final RevisionStore store;
    private final Cache<Long, Cluster> recent = Caffeine.newBuilder()
            .maximumSize(CLUSTERS_REMEMBERED)
            .executor(Runnable::run)
            .build();

    private final LongSupplier clock;
    private @Nullable Current current;
    private List<String> currentDigests = List.of();
    private @Nullable Fabric fabric;

    History(Database database) {
        clock = () -> StoredState.read(database).clock();
        store = new RevisionStore(database);
    }

    boolean isLoaded() {
        return current != null;
    }

    /** It stays as it is while revisions are added, until {@link #moveToHead}. */
    Current current() {
        return current != null ? current : moveToHead();
    }

    Current moveToHead() {
        Revision head = head();
        currentDigests = store.digests(head);
        current = new Current(
                head,
                clusterAt(head),
                head.undoTo() == 0 ? Optional.empty() : Optional.of(head.step()),
                head.redoTo() == 0
                        ? Optional.empty()
                        : Optional.of(get(head.redoTo()).step()));
        return current;
    }

    /** Of the current cluster. */
    Fabric fabric() {
        Cluster cluster = current().cluster();
        fabric = fabric == null ? Fabric.of(cluster) : fabric.updatedFor(cluster);
        return fabric;
    }

    Revision head() {
        return store.head();
    }

    Revision get(long id) {
        return store.get(id);
    }

    List<Revision> all() {
        return store.all();
    }

    List<Revision> upTo(long time, int most) {
        return store.upTo(time, most);
    }

    Cluster clusterAt(Revision revision) {
        return recent.get(revision.contents(), contents -> store.contents(revision));
    }

    void record(Cluster cluster, String description) {
        long id = store.nextId();
        store.add(new Revision(
                id,
                Instant.now(),
                System.getProperty("user.name"),
                description,
                description,
                id,
                id - 1,
                0,
                clock.getAsLong()));
        store.putContents(id, cluster);
        // Caffeine would keep the most used, and undo wants the latest.
        recent.asMap().keySet().removeIf(contents -> contents <= id - CLUSTERS_REMEMBERED);
        recent.put(id, cluster);
    }

    /** Adds a revision unless the cluster is the current one, and says whether it did. */
    boolean recordIfChanged(Cluster edited, String description, List<Renaming> renamings) {
        boolean changed = !edited.equals(current().cluster());
        if (changed) {
            record(edited, description);
            recordRenamings(renamings);
        }
        return changed;
    }

    /** As {@link #recordIfChanged}, but where only the site's usage has moved, the latest revision takes it in. */
    void recordReading(Cluster read, String description) {
        Cluster now = current().cluster();
        if (read.rules().equals(now.rules()) || !withoutUsage(read).equals(withoutUsage(now))) {
            recordIfChanged(read, description, List.of());
            return;
        }
        store.replaceContents(head(), read);
        recent.put(head().contents(), read);
        moveToHead();
    }

    private static Cluster withoutUsage(Cluster cluster) {
        return cluster.withRules(cluster.rules().withoutUsage());
    }

    /** Notes what the latest revision has renamed. */
    private void recordRenamings(List<Renaming> renamings) {
        store.putRenamings(head().id(), renamings);
    }

    List<Renaming> renamingsSince(long revision) {
        return store.renamingsSince(revision);
    }

    List<Renaming> renamingsBackTo(long revision) {
        return Renaming.reversed(renamingsSince(revision));
    }

    /** Notes that the latest revision agrees with these parts, so that it is the base of the next import. */
    void recordImport(List<PartialCluster> parts) {
        parts.forEach(part -> store.putImported(
                head().contents(),
                new RevisionStore.Imported(
                        Words.of(part.family()),
                        part.definesNodes(),
                        part.cluster(),
                        ManifestCodec.encode(part.manifest()))));
    }

    ImportHistory imported() {
        return new ImportHistory(
                store.importedUpTo(head()).stream()
                        .map(part -> new PartialCluster(
                                Words.constant(FormatFamily.class, part.family()),
                                "the last import",
                                part.cluster(),
                                part.definesNodes(),
                                ManifestCodec.decode(part.outline())))
                        .toList(),
                renamingsSince(0));
    }

    String undo() {
        Revision head = head();
        if (head.undoTo() == 0) {
            throw new Refusal("there is nothing to undo");
        }
        returnTo(store.get(head.undoTo()), "Undo: " + head.step(), head.id());
        return head.step();
    }

    String redo() {
        if (head().redoTo() == 0) {
            throw new Refusal("there is nothing to redo");
        }
        Revision undone = store.get(head().redoTo());
        returnTo(undone, "Redo: " + undone.step(), undone.redoTo());
        return undone.step();
    }

    /** After a rollback or another process's write, an id may stand for other contents. */
    void forgetIfBehind() {
        Current known = current;
        current = null;
        if (known != null
                && known.revision().equals(head())
                && currentDigests.equals(store.digests(known.revision()))) {
            current = known;
        } else {
            recent.invalidateAll();
        }
    }

    private void returnTo(Revision target, String description, long redoTo) {
        List<Renaming> renamings = renamingsBackTo(target.id());
        store.add(new Revision(
                store.nextId(),
                Instant.now(),
                System.getProperty("user.name"),
                description,
                target.step(),
                target.contents(),
                target.undoTo(),
                redoTo,
                clock.getAsLong()));
        recordRenamings(renamings);
    }
}
