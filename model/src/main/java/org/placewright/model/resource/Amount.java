package org.placewright.model.resource;

import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;

/**
 * So much of one kind and type of resource.
 *
 * @param type empty is unknown on a node, and any type in a request
 * @param count in the kind's unit
 * @param memoryMiB that of each device, or 0 if it is not known
 */
public record Amount(ResourceKind kind, String type, long count, long memoryMiB) {
    public Amount {
        if (count < 0) {
            throw new Refusal("a job cannot ask for a negative amount");
        }
    }

    /** So much of this kind and type, with no device's memory. */
    public Amount part(long value) {
        return new Amount(kind, type, value, 0);
    }

    /** As its kind parses it. */
    @Override
    public String toString() {
        if (kind.form() == ResourceKind.Form.SIZE) {
            return Sizes.exactMebibytes(count);
        }
        if (memoryMiB > 0) {
            return type + ":" + count + ":" + Sizes.exactMebibytes(memoryMiB);
        }
        return type.isEmpty() ? Long.toString(count) : type + ":" + count;
    }
}
