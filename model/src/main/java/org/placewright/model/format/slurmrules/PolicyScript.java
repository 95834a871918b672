package org.placewright.model.format.slurmrules;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Signature;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.Association;
import org.placewright.model.text.Words;

/** The script of {@code sacctmgr} commands that an export writes, so that importing the export gives its QOS and accounts back. */
public final class PolicyScript {
    private static final Pattern SIGNATURE =
            Pattern.compile("\\A# The QOS and accounts of .*" + Pattern.quote(Signature.HEADING_END));
    private static final Pattern COMMAND = Pattern.compile(
            PolicyCommands.SACCTMGR
                    + "(?:add (qos|account|user) (\\S+)|modify (qos|account|user) where name=(\\S+))((?: [^\\s=]+=\\S*+)*+)(?: set((?: [^\\s=]+=\\S*+)++))?");

    private PolicyScript() {}

    public static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static void read(SourceFile file, Listings listings) {
        Map<String, Map<String, String>> qos = new LinkedHashMap<>();
        Map<List<String>, Map<String, String>> associations = new LinkedHashMap<>();
        Map<String, String> defaultAccounts = new HashMap<>();
        qos.put("normal", new HashMap<>());
        List<String> lines = file.lines();
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            Matcher command = COMMAND.matcher(line);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (!command.matches()) {
                throw file.place(at + 1)
                        .error("only the commands that an export writes can be read, and not " + Words.quote(line));
            }
            String kind = Objects.requireNonNullElse(command.group(1), command.group(3));
            String name = Objects.requireNonNullElse(command.group(2), command.group(4));
            Map<String, String> cells = cells(command.group(5) + Objects.requireNonNullElse(command.group(6), ""));
            String account = kind.equals("user") ? cells.getOrDefault("account", "") : name;
            if (kind.equals("qos")) {
                qos.computeIfAbsent(name, any -> new HashMap<>()).putAll(cells);
            } else if (cells.containsKey("defaultaccount")) {
                defaultAccounts.put(name, cells.get("defaultaccount"));
            } else {
                List<String> id =
                        List.of(account, kind.equals("user") ? name : "", cells.getOrDefault("partition", ""));
                cells.putAll(Map.of("account", id.get(0), "user", id.get(1), "partition", id.get(2)));
                associations.putIfAbsent(
                        List.of(Association.ROOT, "", ""),
                        new HashMap<>(Map.of("account", Association.ROOT, "user", "", "partition", "")));
                associations.computeIfAbsent(id, any -> new HashMap<>()).putAll(cells);
            }
        }

        qos.forEach((name, cells) -> cells.put("name", name));
        if (defaultAccounts.containsKey("root")) {
            associations.putIfAbsent(
                    List.of(Association.ROOT, "root", ""),
                    new HashMap<>(Map.of("account", Association.ROOT, "user", "root", "partition", "")));
        }
        associations.forEach((id, cells) ->
                cells.putAll(Map.of("cluster", "", "defaultaccount", defaultAccounts.getOrDefault(id.get(1), ""))));
        listings.addQos(
                file.place(0),
                qos.values().stream()
                        .map(cells -> new Row(file.place(0), cells))
                        .toList(),
                Listings.QOS.coveredByAll());
        if (!associations.isEmpty()) {
            listings.addAccounts(
                    associations.values().stream()
                            .map(cells -> new Row(file.place(0), cells))
                            .toList(),
                    Listings.Extent.ALL,
                    Listings.ASSOCIATIONS.coveredByAll());
        }
    }

    private static Map<String, String> cells(String assignments) {
        return Stream.of(assignments.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> Row.column(pair[0]),
                        pair -> pair[1].replaceAll("['\"]", ""),
                        (earlier, later) -> later,
                        HashMap::new));
    }
}
