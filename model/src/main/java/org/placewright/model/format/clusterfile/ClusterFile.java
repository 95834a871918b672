package org.placewright.model.format.clusterfile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.document.YamlComments;
import org.placewright.model.format.document.YamlWriter;
import org.placewright.model.format.text.SafeFiles;
import org.placewright.model.format.text.SavedForm;
import org.placewright.model.format.text.SourceFile;

/** A cluster file as it was read, so that an edit can be written back with its leading comment. */
public record ClusterFile(SourceFile source, Cluster cluster) {
    public static ClusterFile read(Path path) {
        return parse(SourceFile.read(path));
    }

    public static ClusterFile parse(SourceFile source) {
        return new ClusterFile(source, ClusterDecoder.decode(DocReader.read(source), stem(source.path())));
    }

    public static boolean hasItsExtension(Path path) {
        return path.toString().matches("(?is).*\\.(ya?ml|json)");
    }

    /** A file's name up to its last dot. */
    public static String stem(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** JSON or YAML, by the file's extension. */
    public static String text(Cluster cluster, Path path) {
        Doc.Fields document = ClusterEncoder.encode(cluster);
        return isJson(path) ? JsonWriter.pretty(document) : YamlWriter.write(document, Set.of("links"));
    }

    /** What to tell the user before {@link #rewrite} drops comments. */
    public Optional<String> commentWarning() {
        List<Integer> lines = comments().otherLines();
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(source.place(lines.get(0)) + ": editing keeps only the leading comment, and drops "
                        + (lines.size() == 1
                                ? "this one"
                                : "those on lines "
                                        + Words.some(
                                                lines.stream()
                                                        .map(String::valueOf)
                                                        .toList(),
                                                6))
                        + "; the file is first copied to " + backup().getFileName());
    }

    public ClusterFile rewrite(Cluster edited) {
        YamlComments comments = comments();
        if (!comments.otherLines().isEmpty()) {
            SafeFiles.write(backup(), source.text());
        }
        String text = comments.leading() + text(edited, source.path());
        SafeFiles.replace(source, SavedForm.of(source.path(), text));
        return new ClusterFile(new SourceFile(source.path(), text), edited);
    }

    private YamlComments comments() {
        return YamlComments.of(source.text().stripLeading().startsWith("{") ? "" : source.text());
    }

    private Path backup() {
        return source.path()
                .resolveSibling(Names.unused(
                        source.path().getFileName() + ".bak",
                        name -> Files.exists(source.path().resolveSibling(name))));
    }

    private static boolean isJson(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
