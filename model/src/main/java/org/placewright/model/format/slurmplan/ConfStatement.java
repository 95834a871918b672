package org.placewright.model.format.slurmplan;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.slurm.ConfBytes;
import org.placewright.model.format.slurm.ConfText;
import org.placewright.model.format.slurm.SlurmDefinitions;

/** A statement of one of the site's files, which can be written again with other settings. All texts that it gives have a character for each byte. */
final class ConfStatement {
    /** Slurm's other spelling of some keys. */
    private static final Map<String, String> ALIASES = Map.of("feature", "Features", "shared", "OverSubscribe");

    private record Splice(int start, int end, String text) {}

    private final String file;
    private final ConfBytes source;
    private final ConfText.Statement parsed;

    ConfStatement(String file, ConfBytes source, ConfText.Statement parsed) {
        this.file = file;
        this.source = source;
        this.parsed = parsed;
    }

    String file() {
        return file;
    }

    ConfText.Span span() {
        return parsed.span();
    }

    Place place() {
        return new Place(file, parsed.line());
    }

    /** As it reads, and not as bytes. */
    String decoded() {
        return new String(source.bytes(), span().start(), span().end() - span().start(), source.charset());
    }

    /** The first key, in lower case. A line of gres.conf is {@code gres}, whatever it starts with. */
    String kind() {
        if (Stream.of("Name", "AutoDetect", "File", "MultipleFiles").anyMatch(key -> get(key).isPresent())) {
            return "gres";
        }
        return parsed.settings().isEmpty() ? "" : parsed.settings().get(0).key().toLowerCase(Locale.ROOT);
    }

    String subject() {
        return parsed.settings().get(0).value();
    }

    boolean isDefault() {
        return subject().equalsIgnoreCase("DEFAULT");
    }

    /** In their order, each key under its usual name. */
    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        parsed.settings().forEach(setting -> settings.put(usual(setting.key()), setting.value()));
        return settings;
    }

    Optional<String> get(String key) {
        return written(key).stream().reduce((earlier, later) -> later).map(ConfText.Setting::value);
    }

    private List<ConfText.Setting> written(String key) {
        return parsed.settings().stream()
                .filter(setting -> usual(setting.key()).equalsIgnoreCase(usual(key)))
                .toList();
    }

    private static String usual(String key) {
        return ALIASES.getOrDefault(key.toLowerCase(Locale.ROOT), key);
    }

    /** With these settings set, or taken out where they have no value. All else keeps its bytes. */
    String with(Map<String, Optional<String>> edits) {
        return spliced(splices(edits));
    }

    /** As {@link #with}, for a further line that is made from this one and so has none of its comments. */
    String copyWith(Map<String, Optional<String>> edits) {
        List<Splice> splices = splices(edits);
        comments().forEach(comment -> {
            int start = comment.start();
            while (start > span().start() && isBlank(start - 1)) {
                start--;
            }
            splices.add(new Splice(start, comment.end(), ""));
        });
        return spliced(splices);
    }

    /** What is left when the statement is taken out: its comments, each on a line. */
    String removed(String lineEnd) {
        return comments().stream()
                .map(comment -> bytes(comment.start(), comment.end()) + lineEnd)
                .collect(Collectors.joining());
    }

    private List<ConfText.Span> comments() {
        if (bytes(span().start(), span().end()).indexOf('#') < 0) {
            return List.of();
        }
        return source.parts().stream()
                .filter(part -> part.kind() == ConfText.Kind.COMMENT)
                .map(ConfText.Part::span)
                .filter(comment -> comment.start() >= span().start() && comment.end() <= span().end())
                .toList();
    }

    private List<Splice> splices(Map<String, Optional<String>> edits) {
        List<Splice> splices = new ArrayList<>();
        int end =
                parsed.settings().get(parsed.settings().size() - 1).valueSpan().end();
        edits.forEach((key, value) -> {
            List<ConfText.Setting> written = written(key);
            if (value.isEmpty()) {
                written.forEach(setting -> splices.add(removal(setting)));
            } else if (written.isEmpty()) {
                splices.add(new Splice(end, end, encoded(" " + key + "=" + SlurmDefinitions.spelt(value.get()))));
            } else {
                String spelt = SlurmDefinitions.spelt(value.get());
                written.stream()
                        .filter(setting -> !setting.value().equals(value.get()))
                        .forEach(setting -> splices.add(new Splice(
                                setting.valueSpan().start(),
                                setting.valueSpan().end(),
                                encoded(setting.isQuoted() && !spelt.startsWith("\"") ? '"' + spelt + '"' : spelt))));
            }
        });
        return splices;
    }

    private Splice removal(ConfText.Setting setting) {
        int start = setting.keySpan().start();
        while (start > span().start() && isBlank(start - 1)) {
            start--;
        }
        return new Splice(start, setting.valueSpan().end(), "");
    }

    private boolean isBlank(int at) {
        return source.bytes()[at] == ' ' || source.bytes()[at] == '\t';
    }

    private String spliced(List<Splice> splices) {
        StringBuilder text = new StringBuilder();
        int at = span().start();
        for (Splice splice : splices.stream()
                .sorted(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end))
                .toList()) {
            text.append(bytes(at, Math.max(at, splice.start()))).append(splice.text());
            at = splice.end();
        }
        return text.append(bytes(at, span().end())).toString();
    }

    private String bytes(int start, int end) {
        return new String(source.bytes(), start, end - start, StandardCharsets.ISO_8859_1);
    }

    private String encoded(String text) {
        return new String(text.getBytes(source.charset()), StandardCharsets.ISO_8859_1);
    }
}
