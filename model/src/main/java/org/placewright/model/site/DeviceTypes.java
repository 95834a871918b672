package org.placewright.model.site;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * Decides of which type the devices in use on one node are. A job that names a type has that. The others get what is left of the
 * node's own figures by type, and then of its hardware. Amounts are given in the order of the declared kinds.
 */
final class DeviceTypes {
    private static final List<ResourceKind> KINDS = ResourceKind.DECLARED;

    private final List<Amount> left = new ArrayList<>();

    DeviceTypes(Hardware hardware, Resources inUse) {
        for (ResourceKind kind : KINDS) {
            if (kind.hasTypes() && hardware.amount(kind) > 0) {
                List<Amount> typed = inUse.amounts(kind);
                boolean isByType = !typed.isEmpty()
                        && typed.stream()
                                .allMatch(used -> hardware.amounts(kind).stream()
                                        .anyMatch(own -> own.type().equalsIgnoreCase(used.type())));
                List<Amount> first = isByType ? typed : List.of();
                left.addAll(first);
                for (Amount own : hardware.amounts(kind)) {
                    long counted = first.stream()
                            .filter(used -> used.type().equalsIgnoreCase(own.type()))
                            .mapToLong(Amount::count)
                            .sum();
                    left.add(own.part(Math.max(0, own.count() - counted)));
                }
            }
        }
    }

    /** The devices whose type a share names, up to these amounts. */
    Resources takeNamed(Resources share, long[] amounts) {
        if (left.isEmpty()) {
            return Resources.NONE;
        }
        List<Amount> taken = new ArrayList<>();
        for (Amount named : share.amounts()) {
            if (!named.type().isEmpty()) {
                long room = amounts[KINDS.indexOf(named.kind())]
                        - Resources.of(taken).amount(named.kind());
                take(named.kind(), named.type(), Math.min(named.count(), room), taken);
            }
        }
        return Resources.of(taken);
    }

    /** All of these amounts, with the devices that have been taken already. */
    Resources takeRest(Resources named, long[] amounts) {
        List<Amount> taken = new ArrayList<>(named.amounts());
        for (int at = 0; at < amounts.length; at++) {
            ResourceKind kind = KINDS.get(at);
            if (kind.hasTypes()) {
                take(kind, "", amounts[at] - named.amount(kind), taken);
            } else if (amounts[at] > 0) {
                taken.add(new Amount(kind, "", amounts[at], 0));
            }
        }
        return Resources.of(taken);
    }

    private void take(ResourceKind kind, String type, long count, List<Amount> taken) {
        long wanted = count;
        for (int at = 0; at < left.size() && wanted > 0; at++) {
            Amount some = left.get(at);
            if (some.kind().equals(kind)
                    && some.count() > 0
                    && (type.isEmpty() || some.type().equalsIgnoreCase(type))) {
                long part = Math.min(wanted, some.count());
                left.set(at, some.part(some.count() - part));
                add(some.part(part), taken);
                wanted -= part;
            }
        }
    }

    private static void add(Amount more, List<Amount> taken) {
        long before = taken.stream()
                .filter(some -> some.part(0).equals(more.part(0)))
                .mapToLong(Amount::count)
                .sum();
        taken.removeIf(some -> some.part(0).equals(more.part(0)));
        taken.add(more.part(before + more.count()));
    }
}
