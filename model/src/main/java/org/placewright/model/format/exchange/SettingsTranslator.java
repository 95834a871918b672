package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/**
 * The passthrough settings of a queue or of the server, while those of other schedulers are translated for the target.
 */
final class SettingsTranslator {
    private final PassthroughSettings.Dialect target;
    private final ExportNotes notes;
    private PassthroughSettings passthrough;

    SettingsTranslator(PassthroughSettings passthrough, PassthroughSettings.Dialect target, ExportNotes notes) {
        this.passthrough = passthrough;
        this.target = target;
        this.notes = notes;
    }

    PassthroughSettings passthrough() {
        return passthrough;
    }

    PassthroughSettings.Dialect target() {
        return target;
    }

    /** Sets a key for the target. Returns false, and changes nothing, if it already has another value. */
    boolean put(String key, String value) {
        String own = passthrough.anyCase(target).get(key);
        if (own == null) {
            passthrough = passthrough.with(target, key, value);
        }
        return own == null || own.equals(value);
    }

    /** Adds an entry to one of PBS's limits, such as {@code [u:PBS_GENERIC=4]}. */
    void append(String key, String entry) {
        String own = passthrough.of(target).get(key);
        passthrough = passthrough.with(target, key, own == null ? entry : own + "," + entry);
    }

    /** Removes a setting that has been translated, so that it is not reported as left out. */
    void translated(PassthroughSettings.Dialect source, String key) {
        passthrough.of(source).keySet().stream().filter(key::equalsIgnoreCase).forEach(own -> {
            passthrough = passthrough.with(source, own, null);
            notes.add("settings kept for " + Words.of(source) + " are written in this scheduler's words", own);
        });
    }

    void translated(AccessRestriction restriction) {
        if (restriction.dialect() != target) {
            translated(restriction.dialect(), restriction.setting());
            translated(restriction.dialect(), restriction.kind().flag());
        }
    }

    /** Returns the restrictions that the target cannot express. */
    List<AccessRestriction> translate(List<AccessRestriction> own) {
        List<AccessRestriction> left = new ArrayList<>();
        for (AccessRestriction restriction : own) {
            if (express(restriction)) {
                translated(restriction);
            } else {
                left.add(restriction);
            }
        }
        return left;
    }

    /** Returns false where the target cannot say exactly that. */
    boolean express(AccessRestriction restriction) {
        if (restriction.dialect() == target) {
            // qmgr cannot take every letter, and a name that is changed would no longer be denied.
            return target == PassthroughSettings.Dialect.SLURM
                    || restriction.entries().stream().allMatch(entry -> entry.matches("[ -~&&[^&]]*"));
        }
        return target == PassthroughSettings.Dialect.SLURM ? toSlurm(restriction) : toPbs(restriction);
    }

    private boolean toSlurm(AccessRestriction restriction) {
        return restriction
                .names()
                .filter(names -> switch (restriction.kind()) {
                    case GROUPS -> put("AllowGroups", String.join(",", names));
                    case HOSTS -> put("AllocNodes", String.join(",", names));
                    case USERS -> names.equals(List.of("root")) && put("RootOnly", "YES");
                    case ROUTE_ONLY, OTHER -> false;
                })
                .isPresent();
    }

    private boolean toPbs(AccessRestriction restriction) {
        AccessRestriction.Kind kind = restriction.kind();
        // PBS and Torque match users and hosts alike. A denied group differs: Torque looks only at the job's own.
        boolean sameSyntax = restriction.dialect() != PassthroughSettings.Dialect.SLURM
                && kind != AccessRestriction.Kind.GROUPS
                && !restriction.entries().isEmpty()
                && restriction.entries().stream().allMatch(entry -> entry.matches("[\\w@*.+-]+"));
        Optional<List<String>> entries = sameSyntax ? Optional.of(restriction.entries()) : restriction.names();
        return switch (kind) {
            case OTHER -> false;
            case ROUTE_ONLY -> put(kind.flag(), "True");
            case USERS, HOSTS, GROUPS ->
                entries.filter(list -> put(kind.list(), String.join(",", list)) && put(kind.flag(), "True"))
                                .isPresent()
                        && (kind != AccessRestriction.Kind.GROUPS
                                || target != PassthroughSettings.Dialect.TORQUE
                                || put("acl_group_sloppy", "True"));
        };
    }
}
