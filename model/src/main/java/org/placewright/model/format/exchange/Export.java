package org.placewright.model.format.exchange;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Signature;

/** The files of an export, by name, and what the target could not express. */
public record Export(Map<String, String> files, List<String> notes) {

    public Export {
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
        notes = List.copyOf(notes);
    }

    /** A file that starts with a comment on what it holds and how it is used. */
    public static String commented(Cluster cluster, String contents, String use, List<String> lines) {
        return "# " + contents + " of " + cluster.name().replaceAll("[^\\w .-]", "_") + Signature.HEADING_END + "\n# "
                + use + "\n\n" + String.join("\n", lines) + "\n";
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
        outputs.write(files.entrySet().stream()
                .map(file -> Map.entry(folder.resolve(file.getKey()), file.getValue()))
                .toList());
        otherTopology.ifPresent(other -> other.resolve(outputs.notes()));
        return files.keySet().stream().map(folder::resolve).toList();
    }
}
