package org.placewright.model.rules;

import java.util.List;
import java.util.Optional;
import org.placewright.model.text.Names;

/** The kinds of rule. Each is a table of named entries, so that storing, comparing and merging treat them all alike. */
public enum RuleTable {
    /** It has one entry, whose name is empty. */
    CONFIG("slurmConfig", "Slurm setting", SlurmConfig.KEYS),
    LICENCES("licences", "licence", Licence.KEYS),
    QOS("qos", "QOS", Qos.KEYS),
    ASSOCIATIONS("associations", "association", Association.KEYS),
    RESERVATIONS("reservations", "reservation", SiteReservation.KEYS),
    LICENCE_USAGE("licenceUsage", "use of licence", Licence.USAGE_KEYS),
    USAGE("usage", "usage of", Usage.KEYS);

    private final String key;
    private final String label;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<RuleKey<?>> keys;

    RuleTable(String key, String label, List<RuleKey<?>> keys) {
        this.key = key;
        this.label = label;
        this.keys = keys;
    }

    /** Its name in the cluster file. */
    public String key() {
        return key;
    }

    /** What an entry is called in a sentence. */
    public String label() {
        return label;
    }

    public List<RuleKey<?>> keys() {
        return keys;
    }

    /** As Slurm does, it finds a key in any case. */
    public Optional<RuleKey<?>> keyNamed(String name) {
        return keys.stream().filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
    }

    /** Whether it holds only for the moment of a reading, so that a change of it is no edit. */
    public boolean isUsage() {
        return this == USAGE || this == LICENCE_USAGE;
    }

    /** Refuses an entry that its kind cannot have. */
    public void check(String name, RuleValues values) {
        switch (this) {
            case CONFIG -> {}
            case ASSOCIATIONS, USAGE -> Association.Id.parse(Names.checked("association", name));
            case RESERVATIONS -> new SiteReservation(Names.checked(label, name), values);
            case LICENCES, QOS, LICENCE_USAGE -> Names.checked(label, name);
        }
    }
}
