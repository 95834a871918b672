package org.placewright.model.format.merge;

import java.util.List;
import org.placewright.model.check.Difference;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * Something that both the user and the site changed. The site's version is taken.
 *
 * @param names the nodes, switches or the one group that it concerns; none for the cluster as a whole
 * @param setting empty where it is about the thing as a whole
 */
public record Conflict(Difference.Area area, List<String> names, String setting, String yours, String site) {
    static final String DELETED = "deleted";
    static final String CHANGED = "changed";

    public Conflict {
        names = List.copyOf(names);
    }

    static Conflict ofWhole(Difference.Area area, List<String> names, String yours, String site) {
        return new Conflict(area, names, "", yours, site);
    }

    @Override
    public String toString() {
        return setting.isEmpty()
                ? subject() + ": " + yours + " by you, but " + site + " at the site"
                : subject() + ": " + setting + ": yours was " + shown(yours) + ", the site's is " + shown(site);
    }

    private String subject() {
        return switch (area) {
            case CLUSTER -> "the cluster";
            case NODE -> (names.size() == 1 ? "node " : "nodes ") + HostList.brief(names);
            case SWITCH -> (names.size() == 1 ? "switch " : "switches ") + HostList.brief(names);
            case LINK, TAG, QUEUE, SET -> Words.of(area) + " " + String.join(" - ", names);
        };
    }

    private static String shown(String value) {
        return value.isEmpty() ? "(none)" : value.replaceAll("\\p{Cntrl}", " ");
    }
}
