package org.placewright.model.format.pbs;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** PBS or Torque. They print the same forms, and are told apart by attributes that only one of them has. */
public enum PbsVariant {
    PBS(
            "PBS",
            PassthroughSettings.Dialect.PBS,
            "(?:node\\s+\\S+\\s+|(?m:^)[ \\t]*)resources_available\\.(?!nodect)|default_chunk|resv_enable|node_group_|\\bMom\\s+=|(?:create|set)\\s+(?:resource|sched|hook)\\s|\\bmax_run\\b|for PBS"),
    TORQUE(
            "Torque",
            PassthroughSettings.Dialect.TORQUE,
            "neednodes|\\s(?:np|properties|next_job_number|node_check_rate|tcp_timeout|keep_completed|mom_job_sync|poll_jobs|job_stat_rate|moab_array_compatible|max_user_queuable|acl_group_sloppy|acl_logic_or|submit_hosts|max_job_array_size|disallowed_types|mtime)\\s*\\+?=|for Torque");

    private static final Pattern OUR_HEADING = Pattern.compile("(?m)^# A script for (PBS|Torque): ");

    private final String label;
    private final PassthroughSettings.Dialect dialect;
    private final Pattern ownAttributes;

    PbsVariant(String label, PassthroughSettings.Dialect dialect, String ownAttributes) {
        this.label = label;
        this.dialect = dialect;
        this.ownAttributes = Pattern.compile(ownAttributes);
    }

    /** The name for the answer of a live server. It tells the readers whose answer it is, and that its times are in UTC. */
    public String answerOf(String program) {
        return label + "'s " + program;
    }

    /** The variant that was asked for this answer; empty for a saved file. */
    static Optional<PbsVariant> asked(SourceFile file) {
        return Stream.of(values())
                .filter(variant -> file.path().toString().startsWith(variant.answerOf("")))
                .findFirst();
    }

    PbsVocabulary vocabulary() {
        return this == PBS ? PbsVocabulary.PBS : PbsVocabulary.TORQUE;
    }

    LegalNames.Rule queueName() {
        return LegalNames.Rule.allowing(this == PBS ? "A-Za-z0-9_-" : "A-Za-z0-9_.+-")
                .startingWith("A-Za-z", "q")
                .atMost(15);
    }

    String label() {
        return label;
    }

    PassthroughSettings.Dialect dialect() {
        return dialect;
    }

    /**
     * Whether this variant was asked for the file, or an export wrote it for this one, or else it has more attributes of this one than of the other.
     */
    boolean wrote(SourceFile file) {
        return asked(file)
                .map(this::equals)
                .or(() -> file.inHead(OUR_HEADING)
                        .results()
                        .findFirst()
                        .map(heading -> heading.group(1).equals(label)))
                .orElseGet(() -> count(file) > other().count(file));
    }

    private PbsVariant other() {
        return this == PBS ? TORQUE : PBS;
    }

    private long count(SourceFile file) {
        return file.inHead(ownAttributes).results().count();
    }

    /** What kind of file this is, if it has one of the forms that both print. */
    Optional<String> sharedForm(SourceFile file) {

        return QmgrReader.isOne(file)
                ? Optional.of(label + " qmgr script")
                : Optional.of(label + " pbsnodes or qstat output").filter(kind -> AttributeListing.isOne(file));
    }

    /** @param all where the objects of all the files are gathered */
    ServerState readSharedForm(SourceFile file, ServerState all, ImportBuilder builder) {
        if (QmgrReader.isOne(file)) {
            ScriptFaults faults = new ScriptFaults(this, file, builder);
            ServerState own = QmgrReader.read(file, faults, builder);
            builder.atFinish(() -> faults.finish(own, all));
            return own;
        }
        ServerState printed = AttributeListing.read(file, builder);
        String mark = this == PBS ? "np" : "Mom";
        if (asked(file).isPresent()
                && printed.all(ServerState.Kind.NODE).stream()
                        .anyMatch(node -> node.get(mark).isPresent())) {
            throw new Refusal(
                    "this server is " + other().label + ", not " + label + "; use --from " + Words.of(other()));
        }
        return NodeStates.asTransient(printed, file, this, builder);
    }
}
