package org.placewright.model.scheduler.pbs;

import java.util.List;
import java.util.Optional;
import org.placewright.model.text.Words;

/** A list of users, groups or hosts, such as {@code ann,-bob@login1,+}. The first entry that matches decides. */
public record AccessList(List<String> entries) {
    /** Empty unless the list is enabled. The kind is {@code user}, {@code group} or {@code host}. */
    public static Optional<AccessList> of(PbsAttributes owner, String kind) {
        return owner.isTrue("acl_" + kind + "_enable")
                ? Optional.of(new AccessList(Words.list(owner.text("acl_" + kind + "s"))))
                : Optional.empty();
    }

    /** It is not known where a job is submitted, so a name is taken to be on a host that the list lets it in from. */
    public boolean admits(String name) {
        for (String entry : entries) {
            if (isFor(entry, name) && (!entry.startsWith("-") || isForAnyHost(entry))) {
                return !entry.startsWith("-");
            }
        }
        return entries.contains("+");
    }

    public boolean dependsOnHost(String name) {
        return entries.stream().anyMatch(entry -> isFor(entry, name) && !isForAnyHost(entry));
    }

    private static boolean isFor(String entry, String name) {
        return !name.isEmpty()
                && entry.replaceFirst("^[-+]", "").replaceFirst("@.*", "").equals(name);
    }

    private static boolean isForAnyHost(String entry) {
        return !entry.contains("@") || entry.endsWith("@*");
    }
}
