package org.placewright.model.format.squeue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurm.TresText;
import org.placewright.model.job.Share;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The text of {@code scontrol show jobs}, on one line each or on several. With the details it says what each holds on each node. */
final class ScontrolJobs {
    /** Selects the lines that {@link #allocations} needs. */
    static final String ALLOCATION_LINES = "^(JobId=|     Nodes=)";

    private static final Pattern SIGNATURE = Pattern.compile("(?m)^[ \\t]*+JobId=\\d+ .*JobName=");
    private static final Pattern FREE_TEXT =
            Pattern.compile("(?:Command|WorkDir|Std(?:Err|In|Out)|\\w*Comment|SubmitLine|Extra)=");
    private static final Pattern ALLOCATION =
            Pattern.compile("(?<!\\S)Nodes=(\\S+) CPU_IDs=([\\d,-]*) Mem=(\\d{1,12}) GRES(?:_IDX)?=(\\S*)");

    private ScontrolJobs() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    static void read(SourceFile file, Consumer<JobRecord> records) {
        Map<JobField, List<String>> keys =
                JobField.ALL.stream().collect(Collectors.toMap(field -> field, JobField::keys));
        boolean noMeansExclusive = !file.text().contains(" Exclusive=");
        eachJob(file, (place, lines) -> {
            Map<String, String> values = values(lines);
            if (!values.containsKey("JobState")
                    || !values.containsKey("NumNodes")
                    || !values.containsKey("OverSubscribe")) {
                throw place.error(
                        "this job's record lacks its state, size or sharing; the output seems to be cut short");
            }
            JobRecord record = new JobRecord(place);
            keys.forEach((field, names) -> names.forEach(name -> {
                if (record.text(field).isEmpty()) {
                    record.set(field, values.getOrDefault(name, ""));
                }
            }));
            record.set(JobField.ID, id(values));
            record.set(JobField.USER, before(record.text(JobField.USER), '('));
            record.set(JobField.TASKS_PER_NODE, before(record.text(JobField.TASKS_PER_NODE), ':'));
            String reason = record.text(JobField.REASON);
            // scontrol joins the words of a sentence with underscores.
            record.set(JobField.REASON, reason.replace('_', ' '));
            if (noMeansExclusive && record.text(JobField.OVER_SUBSCRIBE).equals("NO")) {
                record.set(JobField.EXCLUSIVE, "NODE");
            }
            record.shares = place.locate(() -> shares(lines));
            records.accept(record);
        });
    }

    /** By the ids that squeue shows. A job's name can forge such lines, so they count only where they agree with squeue. */
    static Map<String, List<Share>> allocations(SourceFile file) {
        Map<String, List<Share>> allocations = new HashMap<>();
        eachJob(file, (place, lines) -> {
            try {
                if (lines.size() > 1) {
                    allocations.merge(
                            id(values(lines.subList(0, 1))),
                            shares(lines.subList(1, lines.size())),
                            (one, other) -> List.of());
                }
            } catch (Refusal forged) {
                // The job's totals are dealt out over its nodes instead.
            }
        });
        return allocations;
    }

    private static void eachJob(SourceFile file, BiConsumer<Place, List<String>> reader) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        int number = 0;
        for (Iterator<String> all = file.text().lines().iterator(); all.hasNext(); ) {
            String line = all.next().strip();
            number++;
            if (line.startsWith("JobId=") && line.contains(" JobName=")) {
                if (start > 0) {
                    reader.accept(file.place(start), lines);
                }
                lines.clear();
                start = number;
            }
            if (lines.isEmpty() || !FREE_TEXT.matcher(line).lookingAt()) {
                lines.add(line);
            }
        }
        if (start > 0) {
            reader.accept(file.place(start), lines);
        }
    }

    /** Of a key that comes twice, the first value counts. The name may hold anything, and ends with its line or at the user. */
    private static Map<String, String> values(List<String> lines) {
        Map<String, String> values = new HashMap<>();
        String first = lines.get(0);
        int name = first.indexOf(" JobName=");
        int user = first.indexOf(" UserId=", name);
        addPairs(first.substring(0, name), values);
        values.put("JobName", first.substring(name + " JobName=".length(), user < 0 ? first.length() : user));
        addPairs(user < 0 ? "" : first.substring(user), values);
        lines.subList(1, lines.size()).forEach(line -> addPairs(line, values));
        return values;
    }

    private static void addPairs(String line, Map<String, String> values) {
        for (String word : line.split(" ", -1)) {
            int equals = word.indexOf('=');
            if (equals > 0) {
                values.putIfAbsent(word.substring(0, equals), word.substring(equals + 1));
            }
        }
    }

    private static String id(Map<String, String> values) {
        UnaryOperator<String> value = key -> values.getOrDefault(key, "");
        return JobRecord.shownId(
                value.apply("JobId"),
                value.apply("ArrayJobId"),
                value.apply("ArrayTaskId"),
                value.apply("ArrayTaskThrottle"),
                value.apply("HetJobId"),
                value.apply("HetJobOffset"));
    }

    private static List<Share> shares(List<String> lines) {
        List<Share> shares = new ArrayList<>(1);
        for (String line : lines) {
            Matcher group = ALLOCATION.matcher(line);
            while (line.contains("CPU_IDs=") && group.find()) {
                List<Amount> amounts = new ArrayList<>(TresText.gpus(group.group(4)));
                amounts.addAll(ResourceKind.CORES.onNode(cpus(group.group(2))));
                amounts.addAll(ResourceKind.MEMORY.onNode(Long.parseLong(group.group(3))));
                Resources held = Resources.of(amounts);
                JobRecordConverter.hosts(group.group(1)).forEach(node -> shares.add(new Share(node, held)));
            }
        }
        return shares;
    }

    private static long cpus(String ranges) {
        long count = 0;
        for (String range : ranges.split(",", -1)) {
            int dash = range.indexOf('-');
            count += dash < 0
                    ? Math.min(1, range.length())
                    : Words.integer(range.substring(dash + 1), 0, Hardware.MAX_CORES)
                            - Words.integer(range.substring(0, dash), 0, Hardware.MAX_CORES)
                            + 1;
        }
        return count;
    }

    private static String before(String text, char end) {
        return text.indexOf(end) < 0 ? text : text.substring(0, text.indexOf(end));
    }
}
