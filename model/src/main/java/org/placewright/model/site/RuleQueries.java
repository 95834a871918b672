package org.placewright.model.site;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurmrules.SlurmRulesReader;
import org.placewright.model.text.Refusal;

/**
 * Asks a Slurm for its rules. Every query only reads and may fail. Those that need the accounting database are not run on a
 * site without one, and are stopped if it does not answer. One instance serves one reading after another, on one thread.
 */
public final class RuleQueries {
    /** The database is shared by every user of the site, and its contents change slowly. */
    public static final Duration ACCOUNTING_INTERVAL = Duration.ofMinutes(10);

    public static final String RESERVATIONS = "scontrol show reservations";
    private static final String USER = "id";

    private static final List<SchedulerAdapter.Query> OF_CONTROLLER = List.of(
            SchedulerAdapter.Query.optional("scontrol show config", "scontrol", "show", "config"),
            SchedulerAdapter.Query.optional(
                    RESERVATIONS, "env", "SLURM_TIME_FORMAT=%s", "scontrol", "show", "reservations"),
            SchedulerAdapter.Query.optional("scontrol show licenses", "scontrol", "show", "licenses"));

    /** Its arguments are the seconds to wait, and a script that gets the cluster's name. */
    private static final String IF_ACCOUNTING = """
            name=$(scontrol show config | awk '/^AccountingStorageType.*slurmdbd/ {has = 1} /^ClusterName/ {name = $3} END {if (has) print name}')
            [ -z "$name" ] || timeout -k 2 "$1" sh -c "$2" sh "$name"
            """;

    /** The usual columns of a QOS differ between versions, and lack a few. */
    private static final String SACCTMGR = """
            sacctmgr -P show qos &&
            sacctmgr -P show qos format=Name,LimitFactor,GrpJobsAccrue,MaxJobsAccruePU,MaxJobsAccruePA,MinPrioThres &&
            sacctmgr -P show assoc cluster="$1" format=Cluster,Account,User,Partition,ParentName,Share,Priority,QOS,DefaultQOS,\
            GrpJobs,GrpJobsAccrue,GrpSubmit,GrpTRES,GrpTRESMins,GrpTRESRunMins,GrpWall,\
            MaxJobs,MaxJobsAccrue,MaxSubmit,MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,MinPrioThres &&
            sacctmgr -P show user cluster="$1" format=User,DefaultAccount,AdminLevel
            """;

    /** Its first line names the user as Slurm knows them. */
    private static final String SSHARE = """
            echo "# $(sshare -U -n -P -o User | head -n 1)" &&
            sshare -a -P -o Account,User,Partition,RawShares,RawUsage,FairShare,GrpTRESRaw
            """;

    /**
     * What the queries gave.
     *
     * @param failed the names of those that should have given something, and did not
     */
    record Answers(List<SourceFile> files, List<String> failed, SlurmPrivacy.Viewer viewer) {
        static final Answers NONE = new Answers(List.of(), List.of(), SlurmPrivacy.Viewer.UNKNOWN);

        Answers withFailed(String query) {
            return new Answers(
                    files, Stream.concat(failed.stream(), Stream.of(query)).toList(), viewer);
        }
    }

    private final boolean wantsAccounting;
    private final Map<String, SourceFile> latest = new LinkedHashMap<>();
    private final Map<String, Boolean> readable = new HashMap<>();
    private volatile Instant accountingDue = Instant.MIN;

    private RuleQueries(boolean wantsAccounting) {
        this.wantsAccounting = wantsAccounting;
    }

    public static RuleQueries all() {
        return new RuleQueries(true);
    }

    /** As {@link #all}, where another process has asked the accounting database at that time. */
    public static RuleQueries allAfter(Instant lastAsked) {
        RuleQueries queries = all();
        queries.accountingDue = lastAsked.plus(ACCOUNTING_INTERVAL);
        return queries;
    }

    /** Without QOS, associations and usage, which a change of the cluster does not depend on. */
    static RuleQueries ofController() {
        return new RuleQueries(false);
    }

    /** The next reading asks the accounting database too. Any thread may call it. */
    public void askAgain() {
        accountingDue = Instant.MIN;
    }

    List<SchedulerAdapter.Query> queries(Shell shell) {
        if (!wantsAccounting || Instant.now().isBefore(accountingDue)) {
            return OF_CONTROLLER;
        }
        long seconds = shell.timeout().toSeconds();
        return Stream.concat(
                        OF_CONTROLLER.stream(),
                        Stream.of(
                                SchedulerAdapter.Query.optional(USER, "id", "-un"),
                                ofAccounting("sacctmgr", SACCTMGR, seconds / 3),
                                ofAccounting("sshare", SSHARE, seconds / 6)))
                .toList();
    }

    /** Takes the answers to {@link #queries}. */
    Answers take(List<SourceFile> answers) {
        for (SourceFile answer : answers) {
            String name = answer.path().toString();
            latest.put(name, answer);
            readable.put(name, !name.equals(USER) && isReadable(answer));
            if (name.equals(USER)) {
                accountingDue = Instant.now().plus(ACCOUNTING_INTERVAL);
            }
        }

        String config = text("scontrol show config");
        boolean hasAccounting = has(config, "AccountingStorageType", "slurmdbd");
        SlurmPrivacy.Viewer viewer = viewer(config);
        List<SourceFile> files = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        latest.forEach((name, answer) -> {
            if (readable.getOrDefault(name, false)) {
                boolean isPartial = name.equals(RESERVATIONS)
                        && viewer != SlurmPrivacy.Viewer.OPERATOR
                        && has(config, "PrivateData", "reservation");
                files.add(
                        isPartial
                                ? new SourceFile(Path.of(name + SlurmRulesReader.AS_FAR_AS_SHOWN), answer.text())
                                : answer);
            } else if (name.startsWith("scontrol") || (hasAccounting && !name.equals(USER))) {
                failed.add(name);
            }
        });
        // Without priority/multifactor there is no usage, and sshare says so as an error.
        if (!has(config, "PriorityType", "multifactor")) {
            failed.remove("sshare");
        }
        return new Answers(files, failed, viewer);
    }

    private static SchedulerAdapter.Query ofAccounting(String name, String script, long seconds) {
        return SchedulerAdapter.Query.optional(
                name, "sh", "-c", IF_ACCOUNTING, "sh", Long.toString(Math.max(1, seconds)), script);
    }

    /** An answer that cannot be read must not cost the reading its nodes and jobs. */
    private static boolean isReadable(SourceFile answer) {
        try {
            SlurmRulesReader reader = new SlurmRulesReader();
            return reader.recognise(answer).isPresent()
                    && !reader.read(
                                    List.of(answer),
                                    new ImportBuilder("slurm", new ImportMessages(), List.of(), Optional.empty()))
                            .isEmpty();
        } catch (Refusal unreadable) {
            return false;
        }
    }

    /** PrivateData hides nothing from root, from Slurm's own user, or from its operators and administrators. */
    private SlurmPrivacy.Viewer viewer(String config) {
        String user = text("sshare")
                .lines()
                .limit(1)
                .map(line -> line.replaceFirst("^#", "").strip())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(text(USER).strip());
        if (user.isEmpty()) {
            return SlurmPrivacy.Viewer.UNKNOWN;
        }
        boolean isOperator = user.equals("root")
                || has(config, "SlurmUser", " " + user + "(")
                || text("sacctmgr")
                        .lines()
                        .anyMatch(line -> line.startsWith(user + "|") && line.matches(".*\\|(Operator|Administrator)"));
        return isOperator ? SlurmPrivacy.Viewer.OPERATOR : SlurmPrivacy.Viewer.USER;
    }

    private String text(String query) {
        return Optional.ofNullable(latest.get(query)).map(SourceFile::text).orElse("");
    }

    private static boolean has(String config, String key, String word) {
        return config.lines().anyMatch(line -> line.startsWith(key + " ") && line.contains(word));
    }
}
