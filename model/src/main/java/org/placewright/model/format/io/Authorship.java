package org.placewright.model.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Whose work would be lost if a file were replaced. */
public enum Authorship {
    /** There is no file, or an empty one, or a pipe or device. */
    NOBODY,
    /** It is as Placewright wrote it. */
    OURS,
    /** It starts as Placewright's files do, but nothing shows whether it has been changed. */
    UNVERIFIED,
    /** Placewright wrote it, and somebody has changed it. */
    EDITED,
    FOREIGN,
    WORKSPACE;

    /** Nobody writes tables with these columns by hand, as they do lists of nodes and cables. */
    private static final List<String> RESULT_COLUMNS =
            List.of("job,submit,start,end,wait,cores,nodeCount,", "variant,by,group,jobs,");

    private static final int APPLICATION_ID_OFFSET = 68;

    public static Authorship of(Path file) {
        if (!Files.isRegularFile(file) || StagedFile.isStream(file)) {
            return NOBODY;
        }
        if (isWorkspace(file)) {
            return WORKSPACE;
        }
        try {
            if (Files.size(file) > SourceFile.MAX_BYTES) {
                return FOREIGN;
            }
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            return text.isEmpty()
                    ? NOBODY
                    : Signature.isIntact(text)
                            .or(() -> WrittenTables.isIntact(file, text))
                            .map(intact -> intact ? OURS : EDITED)
                            .orElse(
                                    Signature.hasHeading(text)
                                                    || RESULT_COLUMNS.stream().anyMatch(text::startsWith)
                                            ? UNVERIFIED
                                            : FOREIGN);
        } catch (IOException unreadable) {
            return FOREIGN;
        }
    }

    /** By its first bytes, so a damaged workspace counts, and so does one under any name. */
    private static boolean isWorkspace(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(APPLICATION_ID_OFFSET + 4), StandardCharsets.ISO_8859_1);
            return head.startsWith("SQLite format 3") && head.startsWith("PLWR", APPLICATION_ID_OFFSET);
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Why it may not be replaced unasked, if so. */
    public Optional<String> objection() {
        return switch (this) {
            case NOBODY, OURS, UNVERIFIED -> Optional.empty();
            case EDITED -> Optional.of("the file has been changed since Placewright wrote it");
            case FOREIGN -> Optional.of("the file was not written by Placewright");
            case WORKSPACE -> Optional.of("the file is a workspace");
        };
    }
}
