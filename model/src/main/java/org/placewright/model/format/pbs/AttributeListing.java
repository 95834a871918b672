package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Health;
import org.placewright.model.text.Words;

/** The text of {@code pbsnodes}, {@code qstat -Qf} and {@code qstat -Bf}: a heading, then a line for each attribute. */
final class AttributeListing {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?m)^[ \\t]*(?:(?:Queue|Server):?[ \\t]+\\S+\\s*\\n[ \\t]*\\w+[ \\t]+=|[^\\s=#]+\\s*\\n[ \\t]*(?:Mom|state|ntype)[ \\t]+=)");
    private static final Pattern ATTRIBUTE = Pattern.compile("([A-Za-z][\\w.-]*)\\s+=(?:\\s+(.*))?");
    private static final Pattern HEADING = Pattern.compile("(Queue|Server):?\\s+(\\S+)");
    private static final Pattern FIRST_OF_A_NODE = Pattern.compile("(Mom|state|ntype)\\s+=.*");

    private AttributeListing() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static ServerState read(SourceFile file, ImportBuilder builder) {
        ServerState state = new ServerState();
        List<String> lines = file.lines();
        ServerState.Entry entry = null;
        String lastKey = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            Place place = file.place(at + 1);
            Matcher attribute = ATTRIBUTE.matcher(line);
            Matcher heading = HEADING.matcher(line);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (attribute.matches()) {
                if (entry == null) {
                    throw place.error(
                            "this attribute belongs to no node or queue; is the start of the output missing?");
                }
                lastKey = attribute.group(1);
                add(
                        entry,
                        new ServerState.Setting(lastKey, Objects.requireNonNullElse(attribute.group(2), ""), place),
                        builder);
            } else if (heading.matches()) {
                entry = heading.group(1).equals("Queue")
                        ? state.entry(ServerState.Kind.QUEUE, heading.group(2), place)
                        : state.entry(ServerState.Kind.SERVER, "", place);
                lastKey = "";
            } else if (line.matches("[^\\s=]+")
                    && FIRST_OF_A_NODE.matcher(nextLine(lines, at)).matches()
                    && (entry == null || entry.get("state").isPresent() || lastKey.isEmpty())) {
                if (state.find(ServerState.Kind.NODE, line).isPresent()) {
                    builder.warn(place, "node " + Words.quote(line) + " is listed again; this record counts");
                    state.delete(ServerState.Kind.NODE, line);
                }
                entry = state.entry(ServerState.Kind.NODE, line, place);
                lastKey = "";
            } else if (entry != null
                    && !lastKey.isEmpty()
                    && !lines.get(at - 1).isBlank()
                    && !(at == lines.size() - 1
                            && file.endsAbruptly()
                            && !lines.get(at).startsWith("\t"))) {
                // qstat folds a long value after a tab; a note may simply have several lines.
                entry.append(lastKey, (lines.get(at).startsWith("\t") ? "" : "\n") + line);
            } else if (entry != null) {
                throw place.error("expected 'attribute = value', not " + Words.quote(line)
                        + (nextLine(lines, at).isEmpty() ? "; the output seems to be cut short" : ""));
            } else {
                builder.warn(place, "ignored before the first record: " + Words.quote(line));
            }
        }
        requireComplete(state, file);
        return state;
    }

    static void add(ServerState.Entry entry, ServerState.Setting setting, ImportBuilder builder) {
        if (entry.get(setting.key()).isEmpty()) {
            entry.set(setting);
        } else if (!entry.text(setting.key()).equals(setting.value())) {
            builder.warn(setting.place(), setting.key() + " is given again; both values are kept");
            entry.add(setting);
        }
    }

    private static String nextLine(List<String> lines, int at) {
        return lines.subList(at + 1, lines.size()).stream()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .strip();
    }

    /** The last record must have what all the others have; failing others, what every record has. */
    private static void requireComplete(ServerState state, SourceFile file) {
        for (ServerState.Kind kind : List.of(ServerState.Kind.NODE, ServerState.Kind.QUEUE)) {
            List<ServerState.Entry> all = List.copyOf(state.all(kind));
            if (all.isEmpty()) {
                continue;
            }
            ServerState.Entry last = all.get(all.size() - 1);
            List<ServerState.Entry> others = all.subList(0, all.size() - 1);
            boolean isDown = NodeStates.health(last.text("state")) == Health.DOWN;
            Stream.of("ntype", "np", "sharing", "mom_manager_port", "queue_type", "started")
                    .filter(key -> last.get(key).isEmpty()
                            && (others.isEmpty()
                                    ? key.equals("ntype") && kind == ServerState.Kind.NODE && file.endsAbruptly()
                                    : others.stream()
                                                    .allMatch(other ->
                                                            other.get(key).isPresent())
                                            && (file.endsAbruptly() || !(isDown || key.equals("started")))))
                    .findFirst()
                    .ifPresent(key -> {
                        throw last.place()
                                .error("the record of " + Words.quote(last.name()) + " has no " + key
                                        + "; the output seems to be cut short");
                    });
        }
    }
}
