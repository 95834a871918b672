package org.placewright.model.format.clusterfile;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.document.LastResultCache;
import org.placewright.model.format.document.YamlWriter;
import org.placewright.model.format.io.NodeCountCheck;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.SavedForm;
import org.placewright.model.format.io.SourceFile;

/** A cluster file as it was read, so that an edit can be written back with its comments, order and spelling. */
public record ClusterFile(SourceFile source, Cluster cluster) {
    private static final LastResultCache<ClusterFile> LAST = new LastResultCache<>(
            source -> new ClusterFile(source, ClusterDecoder.decode(DocReader.read(source), stem(source.path()))));

    public static ClusterFile read(Path path) {
        NodeCountCheck.run(path, head -> Optional.of(ClusterNodeNames.finder(head)));
        return parse(SourceFile.read(path));
    }

    public static ClusterFile parse(SourceFile source) {
        return LAST.of(source);
    }

    public static boolean hasItsExtension(Path path) {
        return path.toString().matches("(?is).*\\.(ya?ml|json)");
    }

    /** A file's name up to its last dot. */
    public static String stem(Path path) {
        String name = String.valueOf(path.getFileName()).replaceFirst("\\.gz$", "");
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** A new file with the cluster's design: JSON or YAML, by its extension. */
    public static String text(Cluster cluster, Path path) {
        Doc.Fields document = ClusterEncoder.encode(cluster.design());
        return isJson(path) ? JsonWriter.pretty(document) : YamlWriter.write(document, ClusterPatch.ROWS);
    }

    /** The file with another cluster's design, and all that the two share as it was written. Nothing is saved. */
    public ClusterFile edited(Cluster edited) {
        Cluster design = edited.design();
        return design.equals(cluster)
                ? this
                : new ClusterFile(ClusterPatch.apply(source, design).file(), design);
    }

    public ClusterFile rewrite(Cluster edited) {
        return replaceWith(edited(edited));
    }

    /** Saves another text of this file in its place, and returns that. */
    public ClusterFile replaceWith(ClusterFile edited) {
        if (edited.cluster.rules().namesUsers() && !cluster.rules().namesUsers()) {
            PrivateFiles.restrictIfOwned(source.path());
        }
        SafeFiles.replace(source, SavedForm.of(source.path(), edited.source.text()));
        return edited;
    }

    private static boolean isJson(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
