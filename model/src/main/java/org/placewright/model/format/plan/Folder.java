package org.placewright.model.format.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of the site's configuration, on this machine or another. Contents have a character for each byte. */
public interface Folder {
    /** As the user named it. */
    String path();

    /** Those of the files directly in it. */
    List<String> names();

    /** By a path within the folder, or an absolute one. Empty if there is no such file, and refused if it cannot be read. */
    Optional<String> read(String name);

    /** The folder as it would be after these edits. */
    default Folder with(List<FileEdit> edits) {
        Folder unedited = this;
        return new Folder() {
            @Override
            public String path() {
                return unedited.path();
            }

            @Override
            public List<String> names() {
                return Stream.concat(
                                unedited.names().stream(),
                                edits.stream().map(FileEdit::name).filter(name -> !name.contains("/")))
                        .distinct()
                        .filter(name ->
                                edit(name).map(edit -> edit.after().isPresent()).orElse(true))
                        .sorted()
                        .toList();
            }

            @Override
            public Optional<String> read(String name) {
                return edit(name).map(FileEdit::after).orElseGet(() -> unedited.read(name));
            }

            private Optional<FileEdit> edit(String name) {
                return edits.stream().filter(edit -> edit.name().equals(name)).findFirst();
            }
        };
    }
}
