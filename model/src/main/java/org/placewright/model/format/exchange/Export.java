package org.placewright.model.format.exchange;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.text.SafeFiles;

/** The files of an export, by name, and what the target could not express. */
public record Export(Map<String, String> files, List<String> notes) {
    static final String SIGNATURE = ", written by Placewright.";

    public Export {
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
        notes = List.copyOf(notes);
    }

    /** A file that starts with a comment on what it holds and how it is used. */
    public static String commented(Cluster cluster, String contents, String use, List<String> lines) {
        return "# " + contents + " of " + cluster.name().replaceAll("[^\\w .-]", "_") + SIGNATURE + "\n# " + use
                + "\n\n" + String.join("\n", lines) + "\n";
    }

    public List<Path> writeTo(Path folder) {
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8)));
        SafeFiles.writeAll(contents);
        return List.copyOf(contents.keySet());
    }
}
