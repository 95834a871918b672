package org.placewright.model.format.pbs;

import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;

/** PBS or Torque. They print the same forms, and are told apart by attributes that only one of them has. */
enum PbsVariant {
    PBS(
            PassthroughSettings.Dialect.PBS,
            "resources_available\\.|default_chunk|resv_enable|node_group_|\\bMom\\s+=|(?:create|set)\\s+(?:resource|sched)\\s|\\bmax_run\\b|for PBS"),
    TORQUE(
            PassthroughSettings.Dialect.TORQUE,
            "neednodes|\\s(?:np|properties|next_job_number|node_check_rate|tcp_timeout|keep_completed|mom_job_sync|poll_jobs|job_stat_rate|moab_array_compatible|max_user_queuable|max_queuable|acl_group_sloppy|acl_logic_or|submit_hosts|max_job_array_size|disallowed_types|mtime)\\s*\\+?=|for Torque");

    private static final Pattern OUR_HEADING = Pattern.compile("(?m)^# A script for (PBS|Torque): ");

    private final PassthroughSettings.Dialect dialect;
    private final Pattern ownAttributes;

    PbsVariant(PassthroughSettings.Dialect dialect, String ownAttributes) {
        this.dialect = dialect;
        this.ownAttributes = Pattern.compile(ownAttributes);
    }

    PassthroughSettings.Dialect dialect() {
        return dialect;
    }

    /**
     * Whether an export wrote the file for this variant, or else it has more attributes of this one than of the other.
     */
    boolean wrote(SourceFile file) {
        return file.inHead(OUR_HEADING)
                .results()
                .findFirst()
                .map(heading -> heading.group(1).equalsIgnoreCase(name()))
                .orElseGet(() -> count(file) > (this == PBS ? TORQUE : PBS).count(file));
    }

    private long count(SourceFile file) {
        return file.inHead(ownAttributes).results().count();
    }

    /** What kind of file this is, if it has one of the forms that both print. */
    Optional<String> sharedForm(SourceFile file) {
        String owner = this == PBS ? "PBS" : "Torque";
        return QmgrReader.isOne(file)
                ? Optional.of(owner + " qmgr script")
                : Optional.of(owner + " pbsnodes or qstat output").filter(kind -> AttributeListing.isOne(file));
    }

    static ServerState readSharedForm(SourceFile file, ImportBuilder builder) {
        return QmgrReader.isOne(file)
                ? QmgrReader.read(file, builder)
                : NodeStates.asTransient(AttributeListing.read(file, builder), builder);
    }
}
