package org.placewright.model.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;

/** Finds what a reading of Slurm lacks, because of PrivateData, a failed query or a site without accounting. */
final class SlurmPrivacy {
    /** Who asked. It is not known for saved output. */
    enum Viewer {
        OPERATOR,
        USER,
        UNKNOWN
    }

    private static final Map<String, String> GIVES = Map.of(
            "scontrol show config", "configuration",
            "scontrol show reservations", "reservations",
            "scontrol show licenses", "licences",
            "sacctmgr", "QOS and associations",
            "sshare", "fair-share usage",
            "squeue --Format", "jobs in full (their accounts, QOS, memory, dependencies and GPUs for the whole job)");

    private SlurmPrivacy() {}

    static Unseen unseen(Reading reading, RuleQueries.Answers answers) {
        SlurmConfig config = reading.cluster().rules().config();
        List<String> warnings = new ArrayList<>();
        if (!answers.failed().isEmpty()) {
            warnings.add("could not read the site's "
                    + listed(answers.failed().stream().map(GIVES::get).toList()) + ": " + listed(answers.failed())
                    + " failed or did not answer in time");
        }
        List<String> hidden = hidden(reading, answers.viewer());
        if (!hidden.isEmpty()) {
            warnings.add("Slurm hides " + listed(hidden) + " from all but its operators (PrivateData), so "
                    + (answers.viewer() == Viewer.UNKNOWN ? "they may be" : "they are") + " missing here"
                    + (hidden.get(0).endsWith("jobs") ? "; what is in use on each node still counts every job" : ""));
        }
        boolean lacksAccounting =
                config.get(SlurmConfig.VERSION).isPresent() && config.isWhole() && !config.hasAccounting();
        List<String> missing = Stream.concat(
                        hidden.stream(), answers.failed().stream().map(GIVES::get))
                .toList();
        return new Unseen(
                Stream.of(
                                missing.isEmpty() ? "" : "Not seen: " + listed(missing),
                                lacksAccounting ? "No accounting" : "")
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(". ")),
                warnings,
                lacksAccounting
                        ? List.of(
                                "this Slurm has no accounting, so there are no QOS, associations or fair-share usage to read")
                        : List.of());
    }

    /** What the output itself shows counts for more than who seems to have asked. */
    private static List<String> hidden(Reading reading, Viewer viewer) {
        SiteRules rules = reading.cluster().rules();
        List<String> privateData = rules.config().values().list(SlurmConfig.PRIVATE_DATA);
        boolean mayBeBarred = viewer == Viewer.USER || (viewer == Viewer.UNKNOWN && !hasJobsOfSeveralUsers(reading));
        List<String> hidden = new ArrayList<>();
        boolean lacksJobs = privateData.contains("jobs") && reading.output().listsJobs() && hasUseWithoutJob(reading);
        if (lacksJobs || (privateData.contains("jobs") && reading.output().listsJobs() && mayBeBarred)) {
            hidden.add("other users' jobs");
        }
        if (privateData.contains("reservations") && (mayBeBarred || lacksJobs)) {
            hidden.add("the reservations of others");
        }
        // slurmdbd has a PrivateData of its own, which the controller does not show.
        if (lacksRootUser(rules, RuleTable.ASSOCIATIONS)
                && (viewer == Viewer.USER || (mayBeBarred && privateData.contains("users")))) {
            hidden.add("other users' associations");
        }
        if (lacksRootUser(rules, RuleTable.USAGE) && privateData.contains("usage") && mayBeBarred) {
            hidden.add("other users' fair-share usage");
        }
        return hidden;
    }

    private static boolean lacksRootUser(SiteRules rules, RuleTable table) {
        return !rules.table(table).isEmpty() && !rules.table(table).containsKey("root/root");
    }

    private static boolean hasJobsOfSeveralUsers(Reading reading) {
        return reading.jobs().stream()
                        .map(job -> job.request().user())
                        .distinct()
                        .limit(2)
                        .count()
                > 1;
    }

    private static boolean hasUseWithoutJob(Reading reading) {
        if (hasJobsOfSeveralUsers(reading)) {
            return false;
        }
        Set<String> withJobs =
                reading.jobs().stream().flatMap(job -> job.nodes().stream()).collect(Collectors.toSet());
        return reading.nodes().stream()
                .anyMatch(node -> node.states().contains(SiteNode.State.BUSY) && !withJobs.contains(node.name()));
    }

    private static String listed(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }
}
