package org.placewright.model.node;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Everything about a node but its name. Like nodes share one instance.
 *
 * @param condition the state that the node is in now
 * @param designed the state that its configuration gives it. A simulation or a reading changes only {@code condition}.
 * @param type the name of its {@link NodeType}, or empty
 */
public record NodeSpec(
        Hardware hardware,
        Map<String, Attribute> attributes,
        Condition condition,
        Condition designed,
        PassthroughSettings passthrough,
        String type) {
    public static final NodeSpec UNKNOWN = of(Hardware.UNKNOWN);

    public NodeSpec {
        attributes.keySet().forEach(NodeSpec::checkedAttributeName);
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
        designed = designed.healthAndReason();
    }

    public NodeSpec(
            Hardware hardware, Map<String, Attribute> attributes, Condition designed, PassthroughSettings passthrough) {
        this(hardware, attributes, designed, designed, passthrough, "");
    }

    public static NodeSpec of(Hardware hardware) {
        return new NodeSpec(hardware, Map.of(), Condition.UP, PassthroughSettings.NOTHING);
    }

    public static String checkedAttributeName(String name) {
        if (Hardware.PROPERTIES.contains(Names.checked("attribute", name))) {
            throw new Refusal(Words.quote(name) + " is a node's hardware, so an attribute needs another name");
        }
        return name;
    }

    public NodeSpec withHardware(Hardware value) {
        return new NodeSpec(value, attributes, condition, designed, passthrough, type);
    }

    public NodeSpec withType(String value) {
        return new NodeSpec(hardware, attributes, condition, designed, passthrough, value);
    }

    /** Makes a state part of the design, and puts the node in it. */
    public NodeSpec withCondition(Condition value) {
        return new NodeSpec(hardware, attributes, value.healthAndReason(), value, passthrough, type);
    }

    /** Puts the node in a state that reaches no cluster file and no export. */
    public NodeSpec withTransient(Condition value) {
        return new NodeSpec(hardware, attributes, value, designed, passthrough, type);
    }

    /** A reason belongs to the present state, and so is part of the design only if that is. */
    public NodeSpec withReason(String reason) {
        Condition explained = new Condition(condition.health(), reason);
        return condition.healthAndReason().equals(designed) ? withCondition(explained) : withTransient(explained);
    }

    public boolean hasTransientState() {
        return !condition.equals(designed);
    }

    public NodeSpec withPassthrough(PassthroughSettings value) {
        return new NodeSpec(hardware, attributes, condition, designed, value, type);
    }

    /** Sets an attribute, or removes it when the value is null. */
    public NodeSpec withAttribute(String name, @Nullable Attribute value) {
        Map<String, Attribute> changed = new HashMap<>(attributes);
        changed.compute(name, (key, old) -> value);
        return new NodeSpec(hardware, changed, condition, designed, passthrough, type);
    }
}
