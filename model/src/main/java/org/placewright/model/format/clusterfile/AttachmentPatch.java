package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Port;

/** Changes the {@code nodes} of one switch. A new cable joins the entry of those with its speed and adapter. */
record AttachmentPatch(ValueStyle spelling, InferredRenames renames, Editable owner, List<String> keys) {
    void apply(List<Attachment> wanted) {
        ListField field = new ListField(owner, "nodes", keys);
        List<Editable> entries = field.entries();
        if (entries.isEmpty()) {
            FieldPatch.put(owner, "nodes", spelling.of(WiringCodec.attachments(wanted)), keys);
            return;
        }
        List<String> nodes = names(wanted);
        Set<String> attached = new HashSet<>(nodes);
        List<List<Attachment>> written = entries.stream()
                .map(entry -> WiringCodec.attachments(entry.doc()).toList())
                .toList();
        if (!wanted.isEmpty()
                && entries.stream().allMatch(Editable::isScalar)
                && wanted.stream().allMatch(cable -> cable.equals(Attachment.of(cable.node())))
                && isDistinct(nodes)
                && isDistinct(names(written.stream().flatMap(List::stream).toList()))) {
            HostListPatch.apply(owner.get("nodes").orElseThrow(), renames, nodes);
            return;
        }
        List<Attachment> missing = new ArrayList<>(wanted);
        List<List<Attachment>> staying = written.stream()
                .map(cables -> cables.stream()
                        .map(cable -> cable.withNode(renames.apply(cable.node())))
                        .filter(missing::remove)
                        .toList())
                .toList();
        Map<WiringCodec.CableGroup, List<Attachment>> added = WiringCodec.byLikeness(missing);
        for (int i = 0; i < entries.size(); i++) {
            List<Attachment> was = written.get(i);
            if (was.isEmpty()) {
                continue;
            }
            List<Attachment> now = joined(staying.get(i), added.remove(WiringCodec.CableGroup.of(was.get(0))));
            if (now.isEmpty() && names(was).stream().anyMatch(attached::contains)) {
                entries.get(i).remove();
            } else if (now.isEmpty()) {
                field.split(entries.get(i), 0);
            } else if (!now.equals(was)) {
                write(entries.get(i), was, now);
            }
        }
        added.values()
                .forEach(cables -> field.append(
                        spelling.of(WiringCodec.attachments(cables).asList().get(0))));
        field.removeIfEmptied();
    }

    private void write(Editable entry, List<Attachment> was, List<Attachment> now) {
        Editable hosts = ListField.hostsOf(entry, "names");
        if (!now.get(0).port().isKnown() && isDistinct(names(now)) && isDistinct(names(was))) {
            HostListPatch.apply(hosts, renames, names(now));
            return;
        }
        HostListPatch.setInOrder(hosts, names(now));
        if (now.get(0).port().isKnown() && !ports(now).equals(ports(was))) {
            Editable ports = entry.get("ports").orElseThrow();
            FieldPatch.set(
                    ports,
                    ports.isList()
                            ? Doc.list(ports(now).stream().map(port -> WiringCodec.ports(List.of(port))))
                            : WiringCodec.ports(ports(now)));
        }
    }

    /** Cables that were in the order of their ports stay so. */
    private static List<Attachment> joined(List<Attachment> staying, @Nullable List<Attachment> added) {
        if (added == null) {
            return staying;
        }
        List<Attachment> all = new ArrayList<>(staying);
        all.addAll(added);
        if (ports(staying).equals(ports(staying).stream().sorted().toList())) {
            all.sort(Comparator.comparing(Attachment::port));
        }
        return all;
    }

    private static boolean isDistinct(List<String> names) {
        return new HashSet<>(names).size() == names.size();
    }

    private static List<String> names(List<Attachment> cables) {
        return cables.stream().map(Attachment::node).toList();
    }

    private static List<Port> ports(List<Attachment> cables) {
        return cables.stream().map(Attachment::port).toList();
    }
}
