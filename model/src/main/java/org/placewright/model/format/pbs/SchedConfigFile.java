package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.Words;

/** The scheduler's own file, of PBS or of Torque. Each line is kept with the cluster under its key. */
final class SchedConfigFile {
    private static final Pattern LINE = Pattern.compile("([a-z_]+)(?:\\s*:|\\s)\\s*(\\S.*)");
    private static final Pattern RESOURCES = Pattern.compile("(?m)^[ \\t]*resources[ \\t]*:[ \\t]*\"([^\"\\n]*)\"");
    private static final Pattern OF_PBS =
            Pattern.compile("(?m)^[ \\t]*(strict_ordering|node_sort_key|job_sort_key|preemptive_sched)[ \\t]*:");
    private static final Pattern OF_BOTH =
            Pattern.compile("(?mi)^[ \\t]*(by_queue|round_robin|strict_fifo)[ \\t]*:[ \\t]*(true|false)");
    private static final Pattern OF_TORQUE =
            Pattern.compile("(?m)^[ \\t]*(sort_by|sort_queues|max_starve|sync_time)[ \\t:]");

    private SchedConfigFile() {}

    /** Whose it is, if the file is one. */
    static Optional<PbsVariant> variantOf(SourceFile file) {
        if (file.shows(RESOURCES) || file.shows(OF_PBS)) {
            return Optional.of(PbsVariant.PBS);
        }
        return file.shows(OF_BOTH)
                ? Optional.of(file.shows(OF_TORQUE) ? PbsVariant.TORQUE : PbsVariant.PBS)
                : Optional.empty();
    }

    static void read(SourceFile file, PbsVariant variant, ImportBuilder builder) {
        Map<String, List<String>> values = new HashMap<>();
        List<String> lines = file.lines();
        for (int at = 0; at < lines.size(); at++) {
            String text = lines.get(at).strip().replaceAll("[\\s\\p{Cntrl}]+", " ");
            Matcher line = LINE.matcher(text);
            if (line.matches()) {
                values.computeIfAbsent(PbsKeys.SCHED_CONFIG + line.group(1), key -> new ArrayList<>())
                        .add(line.group(2));
            } else if (!text.isEmpty() && !text.startsWith("#")) {
                builder.warn(
                        file.place(at + 1),
                        "expected 'key: value', not " + Words.quote(text) + "; the line is left out");
            }
        }
        Map<String, String> kept = new HashMap<>();
        values.forEach((key, all) -> kept.put(
                key,
                key.equals(PbsKeys.SCHED_RESOURCES)
                        ? all.get(all.size() - 1).replaceFirst("^\"([^\"]*).*", "$1")
                        : String.join(PbsKeys.NEXT_LINE, all)));
        builder.addPassthrough(variant.dialect(), kept);
    }
}
