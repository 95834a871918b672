package org.placewright.model.format.exchange;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.format.text.SafeFiles;

/** The files of an export, by name, and what the target could not express. */
public record Export(Map<String, String> files, List<String> notes) {
    public Export {
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
        notes = List.copyOf(notes);
    }

    public List<Path> writeTo(Path folder) {
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8)));
        SafeFiles.writeAll(contents);
        return List.copyOf(contents.keySet());
    }
}
