package org.placewright.model.format.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.check.slurm.Line;
import org.placewright.model.format.io.Encoding;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;

/** Where Slurm's own parser is stricter than an import, which reads a file however it was saved or typed. */
final class ConfSyntax {
    private static final int MOST_BYTES = 16 << 20;

    private ConfSyntax() {}

    /** A statement as Slurm reads it. Which of its files it belongs to is decided later. */
    static Line line(ConfText.Statement statement, SourceFile file) {
        List<Line.Setting> settings = new ArrayList<>();
        List<String> flaws = new ArrayList<>();
        Iterator<ConfText.Setting> written = statement.settings().iterator();
        while (written.hasNext()) {
            ConfText.Setting setting = written.next();
            String value = setting.value();
            if (takesTheNext(setting) && written.hasNext()) {
                ConfText.Setting next = written.next();
                value = next.key() + "=" + next.value();
            } else if (takesTheNext(setting)) {
                flaws.add(setting.key() + "= has no value (an empty one is written \"\")");
            }
            if (value.contains(" ") && !setting.isQuoted()) {
                flaws.add("the quotes of " + setting.key() + "= do not enclose all of its value");
            }
            settings.add(new Line.Setting(setting.key(), value));
        }
        statement.include().ifPresent(include -> {
            if (include.keySpan().start() > statement.span().start()) {
                flaws.add("Include does not start its line");
            } else if (include.isQuoted() || include.value().matches(".*[\\s*].*")) {
                flaws.add("the name after Include has quotes, a space or a wildcard");
            }
        });
        return new Line(Line.Source.SLURM_CONF, file.path().toString(), statement.line(), settings, flaws);
    }

    /** Slurm skips the space after a sign, so a setting without a value gets the next setting for one. */
    static boolean takesTheNext(ConfText.Setting setting) {
        return setting.valueSpan().isEmpty();
    }

    /** The first thing in a file's bytes that an import passes over and Slurm does not, as a line without settings. */
    static Optional<Line> savedForm(SourceFile file) {
        byte[] bytes = bytesOf(file.path());
        boolean isPlain = IntStream.range(0, bytes.length)
                .allMatch(at -> bytes[at] > 0
                        && (bytes[at] != '\r'
                                || at + 1 == bytes.length
                                || bytes[at + 1] == '\n'
                                || bytes[at + 1] == '\r'));
        // The text differs if the file is packed, or was a terminal's session.
        if (isPlain || !new SourceFile(file.path(), Encoding.decode(bytes)).equals(file)) {
            return Optional.empty();
        }
        ConfBytes saved = ConfBytes.parse(bytes);
        int line = 1;
        for (ConfText.Part part : saved.parts()) {
            Optional<String> flaw = flaw(saved, part);
            if (flaw.isPresent()) {
                return Optional.of(
                        new Line(Line.Source.SLURM_CONF, file.path().toString(), line, List.of(), List.of(flaw.get())));
            }
            if (part.kind() == ConfText.Kind.LINE_END) {
                line += (int)
                        saved.text(part.span()).chars().filter(c -> c == '\n').count();
            }
        }
        return Optional.empty();
    }

    private static Optional<String> flaw(ConfBytes saved, ConfText.Part part) {
        String text = saved.text(part.span());
        if (saved.charset().name().matches("UTF-(16|32).*")) {
            return Optional.of("the file is saved as " + saved.charset().name());
        }
        if (part.kind() == ConfText.Kind.BYTE_ORDER_MARK) {
            return Optional.of("the file starts with a byte order mark");
        }
        if (text.contains("\r")
                && saved.statements().size() == 1
                && saved.parts().stream().noneMatch(any -> any.kind() == ConfText.Kind.LINE_END)) {
            return Optional.of("the lines end with a carriage return alone");
        }
        return part.kind() != ConfText.Kind.COMMENT
                        && !text.startsWith("\"")
                        && text.matches("(?s).*[\\u00A0\\uFEFF].*")
                ? Optional.of("the line has a no-break space or a byte order mark")
                : Optional.empty();
    }

    /** None for what was pasted or piped. */
    private static byte[] bytesOf(Path path) {
        try {
            return Files.isRegularFile(path) && Files.size(path) <= MOST_BYTES ? Files.readAllBytes(path) : new byte[0];
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }
}
