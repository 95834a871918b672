package org.placewright.model.format.exchange;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Signature;

/**
 * The files of an export, by name, and what the target could not express.
 *
 * @param namingUsers the files that only their owner may read
 */
public record Export(Map<String, String> files, List<String> notes, Set<String> namingUsers) {

    private static final int MOST_ERRORS = 10;
    private static final int LONGEST_REMARK = 240;

    /** These could end a comment, or carry it on into the next line. */
    private static final Pattern NOT_FOR_COMMENTS = Pattern.compile("[^ -~]|[\\\\\"]");

    public Export {
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
        notes = List.copyOf(notes);
    }

    public Export(Map<String, String> files, List<String> notes) {
        this(files, notes, Set.of());
    }

    /** A file that starts with a comment on what it holds and how it is used. */
    public static String commented(Cluster cluster, String contents, String use, List<String> lines) {
        return "# " + contents + " of " + cluster.name().replaceAll("[^\\w .-]", "_") + Signature.HEADING_END + "\n# "
                + use + "\n\n" + String.join("\n", lines) + "\n";
    }

    /** Each file's heading also gives the cluster's errors and the notes, for whoever gets the files alone. */
    public Export withRemarks(List<String> errors) {
        String remarks = Stream.concat(
                        errors.stream().limit(MOST_ERRORS).map(error -> "Error: " + error),
                        notes.stream().map(note -> "Note: " + note))
                .map(remark -> "# "
                        + NOT_FOR_COMMENTS
                                .matcher(
                                        remark.length() > LONGEST_REMARK
                                                ? remark.substring(0, LONGEST_REMARK) + "..."
                                                : remark)
                                .replaceAll("_")
                        + "\n")
                .collect(Collectors.joining());
        Map<String, String> all = new LinkedHashMap<>(files);
        all.replaceAll((name, text) -> {
            int end = text.indexOf("\n\n") + 1;
            return text.startsWith("#") && end > 0 ? text.substring(0, end) + remarks + text.substring(end) : text;
        });
        return new Export(all, notes, namingUsers);
    }

    /** The text that a file has on disk. */
    public String signed(String name) {
        return Signature.sign(name, files.getOrDefault(name, ""));
    }

    public List<Path> writeTo(Path folder) {
        return writeTo(folder, Outputs.UNFORCED);
    }

    public List<Path> writeTo(Path folder, Outputs outputs) {
        Optional<OtherTopologyFile> otherTopology = OtherTopologyFile.of(this, folder);
        if (!outputs.force()) {
            otherTopology.ifPresent(other -> other.objection().ifPresent(cause -> {
                throw outputs.refusal(other.file(), cause);
            }));
        }
        outputs.write(
                files.entrySet().stream()
                        .map(file -> Map.entry(folder.resolve(file.getKey()), file.getValue()))
                        .toList(),
                namingUsers.stream().map(folder::resolve).collect(Collectors.toSet()));
        otherTopology.ifPresent(other -> other.resolve(outputs.notes()));
        return files.keySet().stream().map(folder::resolve).toList();
    }
}
