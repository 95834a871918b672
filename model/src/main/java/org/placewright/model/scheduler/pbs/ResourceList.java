package org.placewright.model.scheduler.pbs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.text.Refusal;

/**
 * A job's {@code Resource_List} in one queue: what it states, with the defaults and the sums of its chunks.
 *
 * @param values of the job as a whole, by the server's own name for each resource
 * @param chunks with each {@code default_chunk} filled in; none on Torque
 * @param stated the same without those
 */
public record ResourceList(
        Map<String, ResourceList.Value> values, List<SelectChunk> chunks, List<SelectChunk> stated, PlaceSpec place) {
    /** For a job whose request the server would not take. */
    static final ResourceList NONE = new ResourceList(Map.of(), List.of(), List.of(), PlaceSpec.FREE);

    /** The source is the attribute that it comes from, or an empty text if the job gives it. */
    public record Value(ResourceDefinition definition, String text, double amount, String source) {
        static Value of(ResourceDefinition definition, String text, String source) {
            try {
                return new Value(definition, text, definition.amount(text), source);
            } catch (Refusal refusal) {
                throw new Refusal(definition.name() + ": " + refusal.reason(), refusal);
            }
        }

        static Value of(ResourceDefinition definition, double amount) {
            return new Value(definition, definition.text(amount), amount, "");
        }

        @Override
        public String toString() {
            return text + (source.isEmpty() ? "" : ", which it gets from " + source);
        }
    }

    public Optional<Value> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** It is 0 for a resource that the job does not have. */
    public double amount(String name) {
        Value value = values.get(name);
        return value == null ? 0 : value.amount();
    }

    public Map<String, String> texts() {
        return values.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, value -> value.getValue().text()));
    }
}
