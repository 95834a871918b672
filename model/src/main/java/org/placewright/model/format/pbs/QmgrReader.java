package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Carries out a qmgr script, such as a dump, on a model of the server. */
final class QmgrReader {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?im)^[ \\t]*(?:create|set|c|s)[ \\t]+(?:resource|queue|node|server|sched|hook|[qns])[ \\t]+[^\\s=]");
    private static final Pattern STATEMENT = Pattern.compile("(?s)([A-Za-z]+)\\s+([A-Za-z]+)(?:\\s+(.*))?");
    private static final Pattern NAMES =
            Pattern.compile("(?s)((?:[^\\s=,]++,\\s*+)*+[^\\s=,]++)(?!\\s*[-+]?=)\\s*(.*)");
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "\\G\\s*([\\w.-]+?)\\s*([-+]?=)\\s*(?:\"([^\"]*)\"|'([^']*)'|(?![\"'])(.*?))\\s*(?:,(?=\\s*[\\w.-]+\\s*[-+]?=)|$)");

    private final ServerState state = new ServerState();
    private final Map<String, ServerState.Entry> hooks = new TreeMap<>();

    /** Whether the lines up to the next empty one are the encoded script of a hook. */
    private boolean isInScript;

    private final ImportBuilder builder;

    private final ScriptFaults faults;

    private QmgrReader(ScriptFaults faults, ImportBuilder builder) {
        this.faults = faults;
        this.builder = builder;
    }

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static ServerState read(SourceFile file, ScriptFaults faults, ImportBuilder builder) {
        QmgrReader reader = new QmgrReader(faults, builder);
        List<String> lines = file.lines();
        StringBuilder joined = new StringBuilder();
        int start = 1;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip().replaceFirst("^Qmgr:\\s*", "");
            reader.isInScript &= !line.isEmpty() && !line.contains(" ");
            if (reader.isInScript) {
                start = number + 1;
                continue;
            }
            boolean goesOn = line.endsWith("\\") && !line.startsWith("#") && number < lines.size();
            joined.append(goesOn ? line.substring(0, line.length() - 1) + " " : line);
            if (!goesOn) {
                Place place = file.place(start);
                place.check(() -> statements(joined.toString()).forEach(statement -> reader.execute(statement, place)));
                joined.setLength(0);
                start = number + 1;
            }
        }
        reader.keepHooks();
        return reader.state;
    }

    /** Outside quotes, a semicolon ends a statement and a hash starts a comment. A quote counts only where a value starts. */
    private static List<String> statements(String line) {
        List<String> statements = new ArrayList<>();
        int start = 0;
        int at = 0;
        char before = ' ';
        for (; at < line.length() && line.charAt(at) != '#'; at++) {
            char c = line.charAt(at);
            if ((c == '"' || c == '\'') && before == '=') {
                at = line.indexOf(c, at + 1);
                if (at < 0) {
                    throw new Refusal("a quote is never closed");
                }
            } else if (c == ';') {
                statements.add(line.substring(start, at));
                start = at + 1;
            }
            before = Character.isWhitespace(c) ? before : c;
        }
        statements.add(line.substring(start, at));
        return statements.stream()
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    private void execute(String text, Place place) {
        if (text.matches("(?i)quit|exit|Max open servers.*")) {
            return;
        }
        Matcher statement = STATEMENT.matcher(text);
        if (!statement.matches()) {
            throw notAStatement(text);
        }
        String verb = unabbreviated(
                        statement.group(1), "create", "set", "unset", "delete", "print", "list", "import", "export")
                .orElseThrow(() -> notAStatement(text));
        String object = unabbreviated(
                        statement.group(2), "server", "sched", "queues", "nodes", "resources", "hook", "pbshook")
                .orElseThrow(() -> notAStatement(text));
        if (object.endsWith("hook")) {
            hook(verb, Objects.requireNonNullElse(statement.group(3), ""), place);
        } else if (Set.of("create", "set", "unset", "delete").contains(verb)) {
            apply(
                    verb,
                    Words.constant(ServerState.Kind.class, object.replaceFirst("s$", "")),
                    Objects.requireNonNullElse(statement.group(3), ""),
                    place);
        }
    }

    private void hook(String verb, String operands, Place place) {
        builder.note(
                "hooks are not modelled; a verdict names those that could change it, and an export leaves them out");
        isInScript = verb.equals("import") && operands.endsWith(" -");
        Matcher named = NAMES.matcher(operands);
        if (named.matches() && verb.matches("create|set")) {
            ServerState.Entry hook = hooks.computeIfAbsent(named.group(1), name -> new ServerState.Entry(name, place));
            ASSIGNMENT
                    .matcher(named.group(2))
                    .results()
                    .filter(assignment -> assignment.group(1).matches("event|enabled"))
                    .forEach(assignment ->
                            hook.add(new ServerState.Setting(assignment.group(1), valueOf(assignment), place)));
        }
    }

    private void keepHooks() {
        hooks.values().stream()
                .filter(hook -> !hook.text("enabled").matches("(?i)(.*,)?(f|false|n|no|0)"))
                .forEach(hook -> builder.addPassthrough(
                        PassthroughSettings.Dialect.PBS, Map.of(PbsKeys.HOOK + hook.name(), hook.text("event"))));
    }

    private static String valueOf(MatchResult assignment) {
        return Stream.of(assignment.group(3), assignment.group(4), assignment.group(5))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private void apply(String verb, ServerState.Kind kind, String operands, Place place) {
        boolean single = kind == ServerState.Kind.SERVER || kind == ServerState.Kind.SCHED;
        Matcher named = NAMES.matcher(operands);
        boolean hasName = named.matches()
                && !(single && verb.equals("unset") && named.group(2).isEmpty());
        if (!hasName && !single) {
            throw new Refusal(Words.quote(verb + " " + Words.of(kind)) + " needs a name");
        }
        String rest = hasName ? named.group(2) : operands;
        for (String written : hasName ? Words.list(named.group(1)) : List.of("")) {
            String name = kind == ServerState.Kind.SERVER || (single && written.equals("default"))
                    ? ""
                    : written.replaceFirst("@.*", "");
            if (verb.equals("delete")) {
                state.delete(kind, name);
                continue;
            }
            for (ServerState.Entry entry :
                    name.isEmpty() && !single ? state.all(kind) : List.of(state.entry(kind, name, place))) {
                if (verb.equals("unset")) {
                    Words.list(rest).forEach(entry::unset);
                    faults.unset(kind, place);
                } else if (verb.equals("set") || !rest.isEmpty()) {
                    assign(entry, rest, place);
                }
                if (verb.equals("create")) {
                    faults.created(kind, entry, place);
                }
            }
        }
    }

    private void assign(ServerState.Entry entry, String text, Place place) {
        Matcher assignment = ASSIGNMENT.matcher(text);
        int end = 0;
        while (assignment.find()) {
            String value = valueOf(assignment);
            if ("".equals(assignment.group(5))) {
                throw new Refusal(assignment.group(1) + " has no value; is the file cut short?");
            }
            ServerState.Setting setting = new ServerState.Setting(assignment.group(1), value, place);
            faults.assigned(setting);
            switch (assignment.group(2)) {
                case "+=" -> entry.add(setting);
                case "-=" ->
                    entry.set(
                            setting.key(),
                            Words.list(entry.text(setting.key())).stream()
                                    .filter(item -> !Words.list(value).contains(item))
                                    .collect(Collectors.joining(",")));
                default -> entry.set(setting);
            }
            end = assignment.end();
        }
        if (end == 0 || end < text.length()) {
            throw new Refusal("expected 'attribute = value', not " + Words.quote(text.substring(end)));
        }
    }

    /** qmgr takes any beginning of a word. */
    private static Optional<String> unabbreviated(String word, String... words) {
        return Stream.of(words)
                .filter(whole -> whole.startsWith(word.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    private static Refusal notAStatement(String text) {
        return new Refusal("this is not a statement of qmgr's: " + Words.quote(text));
    }
}
