package org.placewright.model.site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reaches folders through links with plain names. Lmod hands a module file's path to Tcl or a shell unquoted, so a space or a
 * quote in it fails every load.
 */
final class PlainPaths {
    private static final Pattern PLAIN = Pattern.compile("[\\w.+@-]+");

    private final Path scratch;
    private final Map<Path, Path> targetOfLink = new HashMap<>();

    PlainPaths(Path scratch) {
        this.scratch = scratch;
    }

    /** The link stands as high as it can, since module files find their software by going up from their own path. */
    Path to(Path absolute) throws IOException {
        Path target = absolute;
        while (target.getParent() != null
                && PLAIN.matcher(target.getFileName().toString()).matches()) {
            target = target.getParent();
        }
        if (target.getParent() == null) {
            return absolute;
        }
        Path link = Files.createSymbolicLink(scratch.resolve(targetOfLink.size() + ".link"), target);
        targetOfLink.put(link, target);
        return link.resolve(target.relativize(absolute));
    }

    /** The text with the folders as the user knows them. */
    String restore(String text) {
        String restored = text;
        for (Map.Entry<Path, Path> link : targetOfLink.entrySet()) {
            restored =
                    restored.replace(link.getKey().toString(), link.getValue().toString());
        }
        return restored;
    }
}
