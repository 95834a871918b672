package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What sbatch makes of a script's {@code #PBS} lines, which it obeys before its own unless it is told to ignore them. */
final class PbsLinesForSbatch {
    private static final Map<String, String> OPTIONS =
            Map.of("-A", "account", "-J", "array", "-t", "array", "-N", "job-name", "-p", "nice", "-q", "partition");
    private static final Map<String, String> RESOURCES = Map.of(
            "walltime",
            "time",
            "cput",
            "time",
            "pcput",
            "time",
            "mem",
            "mem",
            "file",
            "tmp",
            "mpiprocs",
            "ntasks-per-node",
            "ncpus",
            "mincpus",
            "nice",
            "nice",
            "proc",
            "constraint",
            "select",
            "nodes");
    private static final Pattern RESOURCE =
            Pattern.compile("(?:^|[,:])(?:nodes=([^,]+)|(walltime|p?cput)=([^,]+)|(\\w+)=([^,:]+))");

    private PbsLinesForSbatch() {}

    static JobScripts.Line translate(JobScripts.Line line) {
        List<String> options = new ArrayList<>();
        for (Iterator<String> words = line.words().iterator(); words.hasNext(); ) {
            String word = words.next();
            String flag = word.substring(0, Math.min(2, word.length()));
            if (flag.equals("-h")) {
                options.add("--hold");
            } else if (!flag.matches("-[IVz]")) {
                String value = word.length() > 2 ? word.substring(2) : words.hasNext() ? words.next() : "";
                if (flag.equals("-l")) {
                    addResources(value, options);
                } else if (flag.equals("-W") && value.startsWith("depend=")) {
                    options.add("--dependency=" + value.substring("depend=".length()));
                } else if (OPTIONS.containsKey(flag)) {
                    options.add("--" + OPTIONS.get(flag) + "=" + value);
                }
            }
        }
        return new JobScripts.Line(options, line.place());
    }

    private static void addResources(String list, List<String> options) {
        Map<String, String> given = new HashMap<>();
        RESOURCE.matcher(list).results().forEach(item -> {
            String name = item.group(2) != null ? item.group(2) : item.group(4);
            if (item.group(1) != null) {
                addNodes(item.group(1), options);
            } else if (RESOURCES.containsKey(name)) {
                String value = (item.group(2) != null ? item.group(3) : item.group(5))
                        .replaceFirst(name.matches("mem|file") ? "(?i)b$" : "^$", "");
                given.put(name, value);
                options.add("--" + RESOURCES.get(name) + "=" + value);
            }
        });
        if (Stream.of("select", "ncpus", "mpiprocs")
                .allMatch(name -> given.getOrDefault(name, "").matches("[1-9]\\d{0,8}"))) {
            options.add("--cpus-per-task="
                    + Math.max(1, Integer.parseInt(given.get("ncpus")) / Integer.parseInt(given.get("mpiprocs"))));
        }
    }

    /** Any word that is no count is taken for a host, a property too. */
    private static void addNodes(String text, List<String> options) {
        long nodes = 0;
        long perNode = 0;
        List<String> hosts = new ArrayList<>();
        for (String part : text.split("[:+]", -1)) {
            if (part.matches("\\d{1,9}")) {
                nodes += Long.parseLong(part);
            } else if (part.matches("ppn=\\d{1,9}")) {
                perNode += Long.parseLong(part.substring("ppn=".length()));
            } else if (part.startsWith("gpus=")) {
                options.add("--gpus-per-node=" + part.substring("gpus=".length()));
            } else if (!part.isEmpty()) {
                hosts.add(part);
            }
        }
        Stream.of(
                        nodes > 0 ? "--nodes=" + nodes : "",
                        perNode > 0 ? "--ntasks=" + perNode * Math.max(1, nodes) : "",
                        hosts.isEmpty() ? "" : "--nodelist=" + String.join(",", hosts))
                .filter(option -> !option.isEmpty())
                .forEach(options::add);
    }
}
