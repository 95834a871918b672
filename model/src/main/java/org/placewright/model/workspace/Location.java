package org.placewright.model.workspace;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.TransientStates;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Refusal;

/** Where a cluster is kept: in a cluster file, in a workspace, or among the samples. */
public sealed interface Location {
    /** The cluster as it is now, with what a simulation or a reading has done to it. */
    Cluster load();

    /** Answers a question about the cluster and its jobs, of which there are none without a workspace. */
    default <T> T read(BiFunction<Cluster, EngineState, T> question) {
        Optional<Path> stored = workspace().filter(path -> this instanceof OfWorkspace || Files.isWritable(path));
        if (stored.isEmpty()) {
            return question.apply(load(), EngineState.IDLE);
        }
        try (Workspace workspace = Workspace.open(stored.get())) {
            return question.apply(workspace.cluster(), workspace.jobs().state());
        }
    }

    default Cluster design() {
        return load().design();
    }

    /** Applies in place the edit that is planned from the cluster as it is under the lock, and says whether anything changed. */
    boolean edit(Function<Cluster, Edit> plan);

    /** The workspace that holds its history, if there is one. */
    default Optional<Path> workspace() {
        if (this instanceof OfFile file) {
            return Optional.of(file.workspaceBeside()).filter(Files::exists);
        }
        return this instanceof OfWorkspace stored ? Optional.of(stored.path()) : Optional.empty();
    }

    /** A file that exists comes before a sample of the same name. */
    static Location of(String reference) {
        Path path = Path.of(reference);
        Optional<Sample> sample = Sample.named(reference);
        if (sample.isPresent() && !Files.isRegularFile(path)) {
            return new OfSample(sample.get());
        }
        if (Files.isRegularFile(path.resolve("cluster.yaml"))) {
            return new OfFile(path.resolve("cluster.yaml"));
        }
        if (!Files.exists(path)) {
            List<String> samples = Stream.of(Sample.values()).map(Sample::id).toList();
            throw new Place(reference, 0)
                    .error(
                            reference.matches("(?s).*[./].*")
                                    ? "no such file"
                                    : "no such file or sample; the samples are " + String.join(", ", samples));
        }
        if (!isWorkspace(path) && !ClusterFile.hasItsExtension(path)) {
            throw new Place(reference, 0)
                    .error("a cluster is a .yaml, .json or .db file; to read this one, use: placewright import "
                            + reference + " -o cluster.yaml");
        }
        return isWorkspace(path) ? new OfWorkspace(path) : new OfFile(path);
    }

    /** Whether a path is a workspace or a cluster file, and not another program's YAML or JSON. */
    static boolean holdsACluster(Path path) {
        if (isWorkspace(path) || Files.isRegularFile(path.resolve("cluster.yaml"))) {
            return true;
        }
        return ClusterFile.hasItsExtension(path)
                && Files.isRegularFile(path)
                && !Importer.isForeign(SourceFile.read(path));
    }

    static boolean isWorkspace(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".db");
    }

    /** Refuses a path that {@link #save} would refuse, so that a caller can fail before long work. */
    static void checkOutput(Path out, Outputs outputs) {
        if (!isWorkspace(out) && !ClusterFile.hasItsExtension(out)) {
            throw new Place(out.toString(), 0).error("the output must end in .yaml, .json or .db");
        }
        outputs.checkAbsent(out);
    }

    /** Writes a cluster file or a new workspace, by the extension. A workspace also keeps the parts of the import. */
    static void save(Import contents, Path out, Outputs outputs, String origin) {
        checkOutput(out, outputs);
        if (isWorkspace(out)) {
            WorkspaceFile.create(out, outputs, contents.cluster(), contents.parts(), origin, "");
        } else {
            byte[] text = ClusterFile.text(contents.cluster().design(), out).getBytes(StandardCharsets.UTF_8);
            if (contents.cluster().rules().namesUsers()) {
                outputs.createPrivately(out, text);
            } else {
                outputs.create(out, text);
            }
        }
    }

    record OfSample(Sample sample) implements Location {
        @Override
        public Cluster load() {
            return sample.load();
        }

        @Override
        public boolean edit(Function<Cluster, Edit> plan) {
            throw readOnly();
        }

        public Refusal readOnly() {
            return new Refusal(sample.id() + " is a sample, and read-only; make a copy with: placewright import "
                    + sample.id() + " -o " + sample.id() + ".db");
        }
    }

    record OfFile(Path path) implements Location {
        @Override
        public Cluster load() {
            Cluster design = design();
            return workspace()
                    .map(beside -> TransientStates.carriedOver(WorkspaceFile.lastCluster(beside), design))
                    .orElse(design);
        }

        @Override
        public Cluster design() {
            return ClusterFile.read(path).cluster();
        }

        /** Through the workspace beside the file if there is one, so that its jobs follow the edit. */
        @Override
        public boolean edit(Function<Cluster, Edit> plan) {
            Optional<Path> beside = workspace().filter(Files::isWritable);
            if (beside.isPresent()) {
                return new OfWorkspace(beside.get()).edit(plan);
            }
            return SafeFiles.editing(path, () -> {
                ClusterFile file = ClusterFile.read(path);
                Cluster edited =
                        plan.apply(file.cluster()).applyTo(file.cluster()).design();
                if (edited.equals(file.cluster())) {
                    return false;
                }
                file.rewrite(edited);
                return true;
            });
        }

        /** Where the console keeps this file's jobs and history. */
        public Path workspaceBeside() {
            return MirroredFile.workspaceOf(path);
        }
    }

    record OfWorkspace(Path path) implements Location {
        @Override
        public Cluster load() {
            try (Workspace workspace = Workspace.open(path)) {
                return workspace.cluster();
            }
        }

        @Override
        public boolean edit(Function<Cluster, Edit> plan) {
            try (Workspace workspace = Workspace.open(path)) {
                return workspace.applyPlanned(plan);
            }
        }
    }
}
