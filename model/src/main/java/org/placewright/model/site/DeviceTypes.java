package org.placewright.model.site;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * Decides of which type the devices in use on one node are. A job that names a type has that. The others get what is left of the
 * node's own figures by type, and beyond those a type only if no other is possible. Amounts are in the order of the declared kinds.
 */
final class DeviceTypes {
    private static final List<ResourceKind> KINDS = ResourceKind.DECLARED;

    /** What is left of the devices that the node lists as in use by type, and of its other devices. */
    private final List<Amount> listed = new ArrayList<>();

    private final List<Amount> others = new ArrayList<>();

    DeviceTypes(Hardware hardware, Resources inUse) {
        for (Amount own : hardware.resources().amounts()) {
            if (own.kind().hasTypes()) {
                long count = Math.min(
                        own.count(),
                        inUse.amounts(own.kind()).stream()
                                .filter(used -> used.type().equalsIgnoreCase(own.type()))
                                .mapToLong(Amount::count)
                                .sum());
                listed.add(own.part(count));
                others.add(own.part(own.count() - count));
            }
        }
    }

    /** The devices whose type a share names, up to these amounts. */
    Resources takeNamed(Resources share, long[] amounts) {
        List<Amount> taken = new ArrayList<>();
        for (Amount named : share.amounts()) {
            if (!named.type().isEmpty() && !named.kind().isGres()) {
                long wanted = Math.min(
                        named.count(),
                        amounts[KINDS.indexOf(named.kind())]
                                - Resources.of(taken).amount(named.kind()));
                take(others, named.part(take(listed, named.part(wanted), taken)), taken);
            }
        }
        return taken.isEmpty() ? Resources.NONE : Resources.of(taken);
    }

    /** All of these amounts, with the devices that have been taken already. */
    Resources takeRest(Resources named, long[] amounts) {
        List<Amount> taken = new ArrayList<>(named.amounts());
        for (int at = 0; at < amounts.length; at++) {
            ResourceKind kind = KINDS.get(at);
            Amount wanted = new Amount(kind, "", amounts[at] - named.amount(kind), 0);
            if (wanted.count() > 0 && kind.hasTypes()) {
                takeOfAnyType(wanted.part(take(listed, wanted, taken)), taken);
            } else if (wanted.count() > 0) {
                taken.add(wanted);
            }
        }
        return Resources.of(taken);
    }

    private void takeOfAnyType(Amount wanted, List<Amount> taken) {
        List<Amount> possible = others.stream()
                .filter(some -> some.kind().equals(wanted.kind()) && some.count() > 0)
                .toList();
        if (possible.size() > 1
                && wanted.count() < possible.stream().mapToLong(Amount::count).sum()) {
            add(wanted, taken);
        } else {
            take(others, wanted, taken);
        }
    }

    /** Returns how many were not there. */
    private static long take(List<Amount> left, Amount wanted, List<Amount> taken) {
        long missing = wanted.count();
        for (int at = 0; at < left.size() && missing > 0; at++) {
            Amount some = left.get(at);
            if (some.kind().equals(wanted.kind())
                    && (wanted.type().isEmpty() || some.type().equalsIgnoreCase(wanted.type()))) {
                long part = Math.min(missing, some.count());
                left.set(at, some.part(some.count() - part));
                add(some.part(part), taken);
                missing -= part;
            }
        }
        return missing;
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
