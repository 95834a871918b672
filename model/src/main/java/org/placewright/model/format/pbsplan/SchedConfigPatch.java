package org.placewright.model.format.pbsplan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.settings.PbsKeys;

/** Edits the lines of a sched_config, and leaves all others as they are. Texts have a character for each byte. */
public final class SchedConfigPatch {
    public static final String FILE = "sched_config";
    static final String RESOURCES = "resources";

    private static final Pattern LINE = Pattern.compile("(?s)(\\s*([a-z_]+)(?:\\s*:|\\s)\\s*)(\\S.*?)(\\s*)");

    private SchedConfigPatch() {}

    /** Each key's value as an import keeps it. */
    public static Map<String, String> settings(String text) {
        Map<String, String> settings = new HashMap<>();
        for (String line : lines(text)) {
            Matcher found = LINE.matcher(line);
            if (found.matches()) {
                String value = found.group(3).replaceAll("[\\s\\p{Cntrl}]+", " ");
                if (found.group(2).equals(RESOURCES)) {
                    settings.put(RESOURCES, value.replaceFirst("^\"([^\"]*).*", "$1"));
                } else {
                    settings.merge(found.group(2), value, (earlier, later) -> earlier + PbsKeys.NEXT_LINE + later);
                }
            }
        }
        return settings;
    }

    /** The lines of a key take its new values in turn. Those left over are removed, and further values get new lines. */
    public static String with(String text, String key, String value) {
        List<String> lines = new ArrayList<>(lines(text));
        Deque<String> values = new ArrayDeque<>(
                value.isEmpty()
                        ? List.of()
                        : key.equals(RESOURCES)
                                ? List.of('"' + value + '"')
                                : List.of(value.split(PbsKeys.NEXT_LINE, -1)));
        int next = lines.size();
        for (int at = 0; at < lines.size(); at++) {
            Matcher found = LINE.matcher(lines.get(at));
            if (found.matches() && found.group(2).equals(key)) {
                String remark = key.equals(RESOURCES) ? found.group(3).replaceFirst("^\"[^\"]*\"|^.*", "") : "";
                lines.set(at, values.isEmpty() ? "" : found.group(1) + values.remove() + remark + found.group(4));
                next = at + 1;
            }
        }
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        String above = String.join("", lines.subList(0, next));
        return above
                + (values.isEmpty() || above.isEmpty() || above.endsWith("\n") ? "" : lineEnd)
                + values.stream().map(more -> key + ": " + more + lineEnd).collect(Collectors.joining())
                + String.join("", lines.subList(next, lines.size()));
    }

    private static List<String> lines(String text) {
        return List.of(text.split("(?<=\n)", -1));
    }
}
