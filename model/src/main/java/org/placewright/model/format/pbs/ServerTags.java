package org.placewright.model.format.pbs;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** How a running PBS or Torque server holds the tags of a design. A new tag gets the name that an export gives it. */
public record ServerTags(Cluster real) {
    public UnaryOperator<String> pbsNames(Cluster design) {
        LegalNames exported = new PbsResources(design, new ServerState(), new ExportNotes()).tags();
        Map<String, String> known = new HashMap<>();
        return tag -> known.computeIfAbsent(
                tag, any -> real.tag(tag).isPresent() ? tag : pbsName(tag, exported.of(tag), design));
    }

    public UnaryOperator<String> torqueNames(Cluster design) {
        LegalNames exported = new LegalNames(design.tagSpellings(), TorqueWriter.PROPERTY);
        return tag -> real.tag(tag).isPresent() ? tag : exported.of(tag);
    }

    public boolean isPbsResource(String name) {
        return definitions().containsKey(name) || ResourceType.isBuiltIn(name);
    }

    /** Whether a Torque node has a property that an export made for a queue, and that is therefore no tag. */
    public boolean hasQueueProperty(String node) {
        int index = real.nodes().indexOf(node);
        return real.queues().stream()
                .anyMatch(queue -> queue.members() instanceof Members.Listed
                        && !QueueSettings.routes(queue.passthrough(), PbsVariant.TORQUE)
                        && !queue.passthrough()
                                .of(PassthroughSettings.Dialect.TORQUE)
                                .containsKey(TorqueReader.NEEDS)
                        && real.members(queue).contains(index));
    }

    /** The queues whose jobs ask for this tag unless they say otherwise. */
    public List<String> queuesNeeding(String tag) {
        // Without the server's settings, the property that an export made for a queue looks like a tag.
        if (real.queues().isEmpty() && tag.startsWith(TorqueReader.QUEUE_PROPERTY)) {
            return List.of(tag.substring(TorqueReader.QUEUE_PROPERTY.length()));
        }
        String chunk = DefaultChunks.DEFAULT + "." + tag;
        String ofServer = real.settings()
                .passthrough()
                .anyCase(PassthroughSettings.Dialect.PBS)
                .getOrDefault(chunk, "");
        return real.queues().stream()
                .filter(queue -> queue.passthrough()
                                .anyCase(PassthroughSettings.Dialect.PBS)
                                .getOrDefault(chunk, ofServer)
                                .equalsIgnoreCase("true")
                        || List.of(queue.passthrough()
                                        .of(PassthroughSettings.Dialect.TORQUE)
                                        .getOrDefault(TorqueReader.NEEDS, "")
                                        .split(":", -1))
                                .contains(tag))
                .map(Queue::name)
                .toList();
    }

    /** The server finds a resource in any case, and prints it as it was created. */
    private String pbsName(String tag, String exported, Cluster design) {
        Optional<String> existing = Stream.of(
                        definitions().keySet(),
                        real.tagSpellings(),
                        real.nodes().attributeNames(),
                        real.setKeys())
                .flatMap(Collection::stream)
                .filter(exported::equalsIgnoreCase)
                .findFirst();
        existing.ifPresent(name -> {
            boolean isFlag = real.tag(name).isPresent()
                    || definitions().getOrDefault(name, "").startsWith(ResourceType.BOOLEAN.word());
            if (!isFlag || (design.tag(name).isPresent() && !name.equals(tag))) {
                throw new Refusal("PBS cannot take the tag " + Words.quote(tag) + ", since its resource " + name
                        + (isFlag ? " stands for another tag" : " is not a boolean") + "; rename the tag");
            }
        });
        return existing.orElse(exported);
    }

    private Map<String, String> definitions() {
        return real.settings().passthrough().anyCase(PassthroughSettings.Dialect.PBS_RESOURCES);
    }
}
