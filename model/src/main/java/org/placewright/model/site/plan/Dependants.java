package org.placewright.model.site.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurmplan.Accounting;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Words;

/** What Slurm would delete along with something that a change removes, and no rollback could bring back. Each is a sentence. */
final class Dependants {
    private Dependants() {}

    static List<String> reservations(List<Change> changes, SiteRules site) {
        Set<String> queues = Change.names(changes, Subject.Kind.QUEUE, Change::removes);
        Set<String> nodes = Change.names(changes, Subject.Kind.NODE, Change::removes);
        return sentence(
                site.reservations().stream()
                        .filter(one -> queues.contains(one.values().text(SiteReservation.PARTITION_NAME))
                                || (!one.values().list(SiteReservation.NODES).isEmpty()
                                        && nodes.containsAll(one.values().list(SiteReservation.NODES))))
                        .map(SiteReservation::name),
                "These reservations would lose their queue or all of their nodes, and Slurm would delete them: %s. Change or delete them first.");
    }

    /** Only a rollback removes an account or a QOS, and others may have put it to use since the apply. */
    static List<String> ofAccounting(List<Change> changes, SiteRules site) {
        Set<String> accounts = Change.names(changes, Subject.Kind.ASSOCIATION, Change::removes);
        Set<String> qos = Change.names(changes, Subject.Kind.QOS, Change::removes);
        if (accounts.isEmpty() && qos.isEmpty()) {
            return List.of();
        }
        SiteRules left = Accounting.changed(site, changes);
        return sentence(
                left.table(RuleTable.ASSOCIATIONS).keySet().stream()
                        .flatMap(name -> left.association(Association.Id.parse(name)).stream())
                        .filter(one -> one.parent()
                                        .filter(parent -> accounts.contains(parent.toString()))
                                        .isPresent()
                                || Stream.concat(
                                                one.values().list(Association.QOS).stream(),
                                                one.values().get(Association.DEFAULT_QOS).stream())
                                        .anyMatch(name -> qos.contains(name.replaceFirst("^\\+", ""))))
                        .map(one -> one.id().toString()),
                "These associations lie in an account or have a QOS that would go, and would be deleted or changed with it: %s. Take them out of it first.");
    }

    private static List<String> sentence(Stream<String> names, String text) {
        List<String> all = names.toList();
        return all.isEmpty() ? List.of() : List.of(text.replace("%s", Words.some(all, 8)));
    }
}
