package org.placewright.model.format.workload;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Encoding;
import org.placewright.model.format.script.Features;
import org.placewright.model.format.slurm.TresText;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.replay.LogDetail;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * What a record of sacct says that its job asked for, beyond cores, nodes and time. A value that a narrow column has cut short counts
 * as not given.
 *
 * @param values of the {@link #COLUMNS}
 */
record SacctNeeds(List<String> values) {
    static final String COLUMNS = "account qos constraints reservation exclusive reqmem reqtres alloctres submitline";

    /** Up to Slurm 20.11, a letter says whether it is for each node or each CPU. */
    private static final Pattern MEMORY = Pattern.compile("(\\d{1,12}(?:\\.\\d+)?[KMGTP]?)([nc]?)");

    private static final Pattern COUNTED = Pattern.compile("(gres|license)/([^:=]+)(?::([^=]+))?=(\\d{1,9})");
    /** All that is kept of SubmitLine, so that like jobs stay alike. */
    static final Pattern SWITCHES = Pattern.compile(
            "(?<!\\S)--switches[= ]([1-9]\\d{0,5})(?:@(\\d{1,5}(?:-\\d{1,2})?(?::\\d\\d){0,2}))?(?!\\S)");

    private static final List<String> NAMES = List.of(COLUMNS.split(" ", -1));

    /** What an output with these columns has room for. */
    static Set<LogDetail> detailsOf(List<String> columns) {
        boolean hasTres = columns.contains("reqtres") || columns.contains("alloctres");
        return Map.of(
                        LogDetail.MEMORY,
                        hasTres || columns.contains("reqmem"),
                        LogDetail.GPUS,
                        hasTres,
                        LogDetail.LICENCES,
                        hasTres,
                        LogDetail.FEATURES,
                        columns.contains("constraints"),
                        LogDetail.ACCOUNT,
                        columns.contains("account"),
                        LogDetail.QOS,
                        columns.contains("qos"),
                        LogDetail.NODES,
                        columns.contains("nodelist"),
                        LogDetail.EXCLUSIVENESS,
                        columns.contains("exclusive") || columns.contains("reqtres") || columns.contains("reqcpus"))
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    Request addTo(Request unsized, int asked, int held, int nodes) {
        String tres = value("reqtres").isEmpty() ? value("alloctres") : value("reqtres");
        // Slurm lists a kind once without its types, as the sum.
        Map<String, SlurmSize.Gres> gres = new TreeMap<>();
        SortedMap<String, Integer> licences = new TreeMap<>();
        for (MatchResult item : Words.list(tres).stream()
                .map(COUNTED::matcher)
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult)
                .toList()) {
            int count = Integer.parseInt(item.group(4));
            if (item.group(1).equals("license")) {
                licences.put(item.group(2), count);
            } else if (count > 0 && !item.group(2).matches("gpumem|gpuutil")) {
                gres.merge(
                        item.group(2),
                        LoggedNeeds.inAll(item.group(2), Objects.requireNonNullElse(item.group(3), ""), count),
                        (one, other) -> one.perJob() > other.perJob()
                                        || (one.perJob() == other.perJob()
                                                && other.type().isEmpty())
                                ? one
                                : other);
            }
        }
        List<JobOption> options = Stream.<Optional<? extends JobOption>>of(
                        given("account").map(JobOption.Account::new),
                        given("qos").map(JobOption.Qos::new),
                        given("reservation").map(JobOption.InReservation::new),
                        switches(),
                        Optional.of(licences).filter(some -> !some.isEmpty()).map(JobOption.Licenses::new))
                .<JobOption>flatMap(Optional::stream)
                .toList();
        return new LoggedNeeds(asked, memory(tres, asked > 0 ? asked : held, nodes), List.copyOf(gres.values()))
                .addTo(
                        unsized.withOptions(options)
                                .requiring(features())
                                .with(
                                        Request.Flag.WHOLE_NODES,
                                        value("exclusive").matches("(?i)node|topo")),
                        held,
                        nodes);
    }

    private long memory(String tres, int cores, int nodes) {
        Matcher own = MEMORY.matcher(value("reqmem"));
        long listed = TresText.amounts(value("reqtres")).resources().amount(ResourceKind.MEMORY);
        if (listed > 0 || !own.matches() || TresText.mebibytes(own.group(1)) == 0) {
            return TresText.amounts(tres).resources().amount(ResourceKind.MEMORY);
        }
        return Resources.product(
                TresText.mebibytes(own.group(1)),
                own.group(2).isEmpty() ? 1 : own.group(2).equals("c") ? cores : Math.max(1, nodes));
    }

    private Optional<JobOption> switches() {
        return SWITCHES.matcher(value("submitline"))
                .results()
                .findFirst()
                .map(asked -> new JobOption.MaxSwitches(
                        Integer.parseInt(asked.group(1)),
                        asked.group(2) == null ? OptionalLong.empty() : SlurmTime.seconds(asked.group(2))));
    }

    private Selection features() {
        try {
            return Features.ofEveryNode(value("constraints"));
        } catch (Refusal unreadable) {
            return new Selection.All();
        }
    }

    private Optional<String> given(String column) {
        return Optional.of(value(column)).filter(text -> !text.isEmpty()).map(Encoding::checkedName);
    }

    private String value(String column) {
        String text = values.get(NAMES.indexOf(column));
        return text.endsWith("+") || text.equals("(null)") ? "" : text;
    }
}
