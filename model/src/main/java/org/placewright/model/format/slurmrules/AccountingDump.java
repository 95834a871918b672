package org.placewright.model.format.slurmrules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.Association;
import org.placewright.model.text.Words;

/** The file that {@code sacctmgr dump} writes and {@code sacctmgr load} reads. */
final class AccountingDump {
    private static final Pattern SIGNATURE =
            Pattern.compile("(?im)^[ \\t]*(?:sacctmgr: )?(?:Cluster|Parent|QOS) - \\S");
    private static final Pattern LINE =
            Pattern.compile("(?i)(?:sacctmgr: )?(Cluster|Parent|Account|Project|User|QOS) - (.*)");

    /** A colon ends a field unless it is quoted, or lies in a time or in a resource's name such as {@code gres/gpu:a100}. */
    private static final Pattern NEXT_KEY = Pattern.compile("[A-Za-z]+[-+]?=");

    private static final Pattern TYPED_RESOURCE = Pattern.compile("(?i)[=,]gres/[^=,:]+$");

    private AccountingDump() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static void read(SourceFile file, Listings listings) {
        List<Row> qos = new ArrayList<>();
        List<Row> associations = new ArrayList<>();
        String cluster = "";
        String parent = Association.ROOT;
        List<String> lines = file.lines();
        for (int at = 0; at < lines.size(); at++) {
            Matcher line = LINE.matcher(lines.get(at).strip());
            if (!line.matches()) {
                continue;
            }
            Place place = file.place(at + 1);
            List<String> fields = fields(line.group(2), place);
            String name = unquoted(fields.get(0));
            Map<String, String> cells = cells(fields.subList(1, fields.size()), place);
            switch (line.group(1).toLowerCase(Locale.ROOT)) {
                case "parent" -> parent = name;
                case "qos" -> {
                    cells.put("name", name);
                    cells.computeIfPresent(
                            "preemptexempttime", (key, time) -> place.locate(() -> Row.fromSeconds(time)));
                    qos.add(new Row(place, cells));
                }
                case "cluster" -> {
                    cluster = name;
                    cells.put("account", Association.ROOT);
                }
                case "user" -> cells.putAll(Map.of("account", parent, "user", name));
                default -> cells.putAll(Map.of("account", name, "parent", parent));
            }
            if (cells.containsKey("account")) {
                cells.put("cluster", cluster);
                Stream.of("user", "partition", "defaultaccount").forEach(column -> cells.putIfAbsent(column, ""));
                associations.add(new Row(place, cells));
            }
        }
        if (!qos.isEmpty()) {
            listings.addQos(file.place(0), qos, Listings.QOS.coveredByAll());
        }
        listings.addAccounts(associations, Listings.Extent.ALL, Listings.ASSOCIATIONS.coveredByAll());
    }

    private static Map<String, String> cells(List<String> fields, Place place) {
        Map<String, String> cells = new HashMap<>();
        for (String field : fields) {
            String[] pair = field.split("=", 2);
            if (pair.length < 2) {
                throw place.error("expected Key=value, not " + Words.quote(field));
            }
            String sign = pair[0].endsWith("+") || pair[0].endsWith("-") ? pair[0].substring(pair[0].length() - 1) : "";
            String value = unquoted(pair[1]);
            cells.merge(
                    Row.column(pair[0].substring(0, pair[0].length() - sign.length())
                            .strip()),
                    sign.isEmpty() ? value : sign + value.replace(",", "," + sign),
                    (earlier, later) -> sign.isEmpty() ? later : earlier + "," + later);
        }
        return cells;
    }

    private static List<String> fields(String text, Place place) {
        List<String> fields = new ArrayList<>();
        Matcher key = NEXT_KEY.matcher(text);
        int start = 0;
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char one = text.charAt(at);
            if (quote != 0) {
                // Slurm does not escape a quote in a description.
                quote = one == quote && (at + 1 == text.length() || text.charAt(at + 1) == ':') ? 0 : quote;
            } else if (one == '\'' || one == '"') {
                quote = one;
            } else if (one == ':'
                    && key.region(at + 1, text.length()).lookingAt()
                    && !TYPED_RESOURCE
                            .matcher(text.substring(Math.max(start, at - 80), at))
                            .find()) {
                fields.add(text.substring(start, at));
                start = at + 1;
            }
        }
        if (quote != 0) {
            throw place.error("a quote is never closed; the file seems to be cut short");
        }
        fields.add(text.substring(start));
        return fields;
    }

    private static String unquoted(String text) {
        return text.strip().replaceFirst("^(['\"])(.*)\\1$", "$2");
    }
}
