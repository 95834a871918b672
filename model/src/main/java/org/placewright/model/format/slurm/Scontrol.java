package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** The records of {@code scontrol show}, on one line each or on several. Values are not quoted, and some hold spaces. */
final class Scontrol {
    private static final Pattern SIGNATURE =
            Pattern.compile("(?m)^(?=[ \\t]*[A-Za-z]+=)[^#\\n]*\\b(?:CPUTot|CPUAlloc|TotalCPUs|JobDefaults)=");
    private static final Pattern START =
            Pattern.compile("(NodeName|PartitionName|SwitchName|BlockName|AggregatedBlock)=.*");
    private static final Pattern KEY = Pattern.compile("(?:^|\\s)([A-Z][A-Za-z_]*)=");
    /** The reason with its {@code [user@time]}, where a user's name may hold an {@code @} too; or the reason alone. */
    private static final Pattern REASON = Pattern.compile(
            "(?m)(?<=\\s)Reason=(?:(?s:(.*?)) \\[([^\\[\\]\\s]*)@([^\\[\\]@]*)](?=$|\\s{2}| [A-Z][A-Za-z]*=)|(.*?)(?= Comment=| Extra=|$))");

    private static final Pattern FREE_TEXT = Pattern.compile("(?m)(?<=\\s)(Comment|Extra)=.*");

    private Scontrol() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static List<ConfLine> records(SourceFile file) {
        List<ConfLine> records = new ArrayList<>();
        List<String> lines = file.lines().stream().map(String::strip).toList();
        int start = -1;
        for (int at = 0; at <= lines.size(); at++) {
            if (at == lines.size() || START.matcher(lines.get(at)).matches()) {
                if (start >= 0) {
                    records.add(record(String.join("\n", lines.subList(start, at)), file.place(start + 1)));
                }
                start = at;
            } else if (start < 0 && KEY.matcher(lines.get(at)).lookingAt()) {
                throw file.place(at + 1)
                        .error("this belongs to no node or partition; is the start of the output missing?");
            }
        }
        return records;
    }

    private static ConfLine record(String text, Place place) {
        Matcher reason = REASON.matcher(text);
        Optional<MatchResult> because =
                text.contains("Reason=") && reason.find() ? Optional.of(reason.toMatchResult()) : Optional.empty();
        String rest = because.map(found -> text.substring(0, found.start()) + text.substring(found.end()))
                .orElse(text);
        Map<String, String> values = values(
                rest.contains("Comment=") || rest.contains("Extra=")
                        ? FREE_TEXT.matcher(rest).replaceAll("$1=")
                        : rest);
        because.ifPresent(found -> {
            values.put(
                    "Reason",
                    Objects.requireNonNullElse(found.group(1), found.group(4)).strip());
            if (found.group(1) != null) {
                values.put(NodeState.REASON_BY, found.group(2));
                values.put(NodeState.REASON_TIME, found.group(3));
            }
        });
        ConfLine record = ConfLine.of(place, values);
        List<String> required = switch (record.kind()) {
            case "nodename" -> List.of("CPUTot", "RealMemory", "State", "Weight");
            case "partitionname" -> List.of("State", "TotalNodes");
            default -> List.of();
        };
        required.stream().filter(key -> !values.containsKey(key)).findFirst().ifPresent(key -> {
            throw place.error("the record of " + Words.quote(record.subject()) + " has no " + key
                    + "=; the output seems to be cut short");
        });
        return record;
    }

    /** A value ends with its line or at the next key. Of a key that comes twice, the first value counts. */
    private static Map<String, String> values(String text) {
        Map<String, String> values = new LinkedHashMap<>();
        String key = "";
        int start = 0;
        for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', equals + 1)) {
            int next = keyBefore(text, equals);
            if (next >= 0) {
                putValue(key, text, start, next, values);
                key = text.substring(next, equals);
                start = equals + 1;
            }
        }
        putValue(key, text, start, text.length(), values);
        return values;
    }

    /** Where the {@link #KEY} that ends at this equals sign starts, or -1 if none does. */
    private static int keyBefore(String text, int equals) {
        int at = equals;
        while (at > 0
                && text.charAt(at - 1) < 128
                && (Character.isLetter(text.charAt(at - 1)) || text.charAt(at - 1) == '_')) {
            at--;
        }
        return Character.isUpperCase(text.charAt(at)) && (at == 0 || Character.isWhitespace(text.charAt(at - 1)))
                ? at
                : -1;
    }

    private static void putValue(String key, String text, int start, int end, Map<String, String> values) {
        if (!key.isEmpty()) {
            String value = text.substring(start, end);
            int lineEnd = value.indexOf('\n');
            values.putIfAbsent(key, (lineEnd < 0 ? value : value.substring(0, lineEnd)).strip());
        }
    }
}
