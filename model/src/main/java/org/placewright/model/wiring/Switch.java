package org.placewright.model.wiring;

import java.util.Collection;
import java.util.List;
import org.placewright.model.text.Names;

/**
 * A switch and the nodes cabled to it. An attachment may name a node that does not exist; a check reports that.
 *
 * @param chassis the system GUID that it shares with the other chips of a director, or empty
 * @param network the name of the network that it is part of, if it was given one
 */
public record Switch(
        String name,
        String description,
        String guid,
        String chassis,
        String network,
        SwitchPorts ports,
        List<Attachment> attachments) {
    public Switch {
        Names.checked("switch", name);
        attachments = Names.isAscending(attachments, Attachment.ORDER)
                ? List.copyOf(attachments)
                : attachments.stream().sorted(Attachment.ORDER).toList();
    }

    public Switch(String name, String description, String guid, List<Attachment> attachments) {
        this(name, description, guid, "", "", SwitchPorts.UNKNOWN, attachments);
    }

    public static Switch of(String name, Collection<String> nodes) {
        return new Switch(name, "", "", nodes.stream().map(Attachment::of).toList());
    }

    public List<String> nodeNames() {
        return attachments.stream().map(Attachment::node).distinct().toList();
    }

    public Switch withName(String value) {
        return new Switch(value, description, guid, chassis, network, ports, attachments);
    }

    public Switch withDescription(String value) {
        return new Switch(name, value, guid, chassis, network, ports, attachments);
    }

    public Switch withPorts(SwitchPorts value) {
        return new Switch(name, description, guid, chassis, network, value, attachments);
    }

    public Switch withAttachments(List<Attachment> value) {
        return new Switch(name, description, guid, chassis, network, ports, value);
    }

    public Switch withChassis(String value) {
        return new Switch(name, description, guid, value, network, ports, attachments);
    }

    public Switch withNetwork(String value) {
        return new Switch(name, description, guid, chassis, value, ports, attachments);
    }
}
