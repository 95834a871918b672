package org.placewright.model.format.pbs;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * The {@code -F json} output of pbsnodes and qstat, which is not quite JSON. It is repaired first, with a warning for
 * each kind of fault.
 */
final class PbsJson {
    private static final Pattern SIGNATURE =
            Pattern.compile("\"(?:nodes|Queue|Server|Jobs)\"\\s*:\\s*\\{|\"pbs_version\"\\s*:");
    private static final Pattern VALID_VALUE =
            Pattern.compile("-?(0|[1-9]\\d{0,40})(\\.\\d+)?([eE][-+]?\\d+)?|true|false|null");
    private static final Pattern AFTER_A_STRING = Pattern.compile("\\s*(?:[:}\\]]|,\\s*[\"{\\[]|,[ \\t]*\\n|\\z)");

    private final SourceFile file;
    private final ImportBuilder builder;
    private final StringBuilder repaired = new StringBuilder();
    private final Set<String> reported = new HashSet<>();
    private int at;
    private int line = 1;

    private PbsJson(SourceFile file, ImportBuilder builder) {
        this.file = file;
        this.builder = builder;
    }

    static boolean isOne(SourceFile file) {
        return DocReader.looksLikeJson(file) && file.shows(SIGNATURE);
    }

    /** The attributes of each job. */
    static List<ServerState.Entry> jobs(SourceFile file, ImportBuilder builder) {
        List<ServerState.Entry> jobs = new ArrayList<>();
        root(file, builder).entries("Jobs").forEach((id, object) -> {
            jobs.add(new ServerState.Entry(id, object.place()));
            flatten("", object.asFields(), jobs.get(jobs.size() - 1));
        });
        return jobs;
    }

    private static Doc.Fields root(SourceFile file, ImportBuilder builder) {
        return DocReader.read(
                        new PbsJson(file, builder).repair(),
                        (key, earlier, later) -> repeated(key, earlier, later, builder))
                .asFields();
    }

    static ServerState read(SourceFile file, ImportBuilder builder) {
        Doc.Fields root = root(file, builder);
        if (root.get("Jobs").isPresent()) {
            builder.warn(file.place(0), "this JSON lists jobs, not nodes or queues, and is left out");
        }
        ServerState state = new ServerState();
        Map.of("nodes", ServerState.Kind.NODE, "Queue", ServerState.Kind.QUEUE, "Server", ServerState.Kind.SERVER)
                .forEach((section, kind) -> root.entries(section)
                        .forEach((name, object) -> flatten(
                                "",
                                object.asFields(),
                                state.entry(kind, kind == ServerState.Kind.SERVER ? "" : name, object.place()))));
        return state;
    }

    private static Doc repeated(String key, Doc earlier, Doc later, ImportBuilder builder) {
        if (earlier instanceof Doc.Fields first && later instanceof Doc.Fields second) {
            second.fields()
                    .forEach((name, value) ->
                            first.fields().merge(name, value, (one, other) -> repeated(name, one, other, builder)));
            return first;
        }
        builder.warn(later.place(), key + " is given again; both values are kept");
        return new Doc.Items(
                Stream.concat(earlier.asList().stream(), later.asList().stream())
                        .toList(),
                earlier.place());
    }

    private static void flatten(String prefix, Doc.Fields object, ServerState.Entry entry) {
        object.fields().forEach((key, value) -> {
            if (value instanceof Doc.Fields inner) {
                flatten(prefix + key + ".", inner, entry);
                // The text has a 0 where the JSON has nothing.
                if (key.equals("resources_assigned") && inner.fields().isEmpty()) {
                    entry.set("resources_assigned.ncpus", "0");
                }
            } else {
                entry.set(new ServerState.Setting(
                        prefix + key,
                        value.asList().stream().map(Doc::text).distinct().collect(Collectors.joining(",")),
                        value.place()));
            }
        });
    }

    /** Lines stay where they are, so that later messages point at the right one. */
    private SourceFile repair() {
        String text = file.text();
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '"') {
                string(text);
            } else if (isPunctuation(c)) {
                line += c == '\n' ? 1 : 0;
                repaired.append(text.charAt(at++));
            } else {
                bareValue(text);
            }
        }
        return new SourceFile(file.path(), repaired.toString());
    }

    private static boolean isPunctuation(char c) {
        return Character.isWhitespace(c) || "{}[]:,".indexOf(c) >= 0;
    }

    private void bareValue(String text) {
        int start = at;
        while (at < text.length() && !isPunctuation(text.charAt(at)) && text.charAt(at) != '"') {
            at++;
        }
        String word = text.substring(start, at);
        if (VALID_VALUE.matcher(word).matches() || !word.matches("[-+]?([0-9.][0-9a-fA-Fx.+-]*|(?i:inf|nan))")) {
            repaired.append(word);
        } else if (word.matches("-?(\\.\\d+|[1-9]\\d*\\.)")) {
            String number = new BigDecimal(word).toPlainString();
            report("fraction", word + " is not a JSON number, and is read as " + number);
            repaired.append(number);
        } else {
            report("number", word + " is not a JSON number, and is read as text");
            repaired.append('"').append(word).append('"');
        }
    }

    private void string(String text) {
        int breaks = 0;
        repaired.append(text.charAt(at++));
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '"'
                    && AFTER_A_STRING.matcher(text).region(at, text.length()).lookingAt()) {
                repaired.append('"').append("\n".repeat(breaks));
                line += breaks;
                return;
            }
            if (c == '\\' && at < text.length()) {
                escape(text.charAt(at++), text);
            } else if (c == '"' || c < ' ') {
                report(
                        "raw",
                        "a text holds a quote or a control character that is not escaped, and is read as it stands");
                breaks += c == '\n' ? 1 : 0;
                repaired.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                repaired.append(c);
            }
        }
    }

    private void escape(char escaped, String text) {
        if ("\"\\/bfnrt".indexOf(escaped) >= 0
                || (escaped == 'u'
                        && text.substring(at, Math.min(text.length(), at + 4)).matches("\\p{XDigit}{4}"))) {
            repaired.append('\\').append(escaped);
        } else {
            report("escape", Words.quote("\\" + escaped) + " is not a JSON escape, and is mended");
            repaired.append(escaped == ',' || escaped == '\'' ? "" : "\\\\");
            at--;
        }
    }

    private void report(String kind, String message) {
        if (reported.add(kind)) {
            builder.warn(file.place(line), message);
        }
    }
}
