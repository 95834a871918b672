package org.placewright.model.resource;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * Something that nodes have an amount of, and hand out to jobs. Its key in the cluster file and in the store, its option, its
 * columns, its fields and its terms in a selection all follow from its declaration here. Amounts and the engine take any
 * instance, so a kind can also be made from a site's data. The key alone identifies a kind.
 *
 * @param key its name in files, options and selections
 * @param noun what a sentence calls one of it
 * @param most how much a node can have; for devices, of one type
 * @param sampleType a type of device for examples, or empty
 */
public record ResourceKind(String key, String noun, Form form, Unstated unstated, long most, String sampleType)
        implements Comparable<ResourceKind> {
    public static final ResourceKind CORES = new ResourceKind("cores", "core", Form.COUNT, Unstated.ONE, 65_533, "");
    public static final ResourceKind MEMORY =
            new ResourceKind("memory", "memory", Form.SIZE, Unstated.UNKNOWN, Long.MAX_VALUE, "");
    public static final ResourceKind GPUS = new ResourceKind("gpus", "GPU", Form.DEVICES, Unstated.NONE, 1024, "v100");

    /** The kinds that every cluster knows, in the order in which they are shown. */
    public static final List<ResourceKind> DECLARED = List.of(CORES, MEMORY, GPUS);

    private static final String GRES = "gres/";
    private static final String SLOTS = "slot:";

    /** The unit of an amount, and how it is written. */
    public enum Form {
        /** As {@code 32}. */
        COUNT,
        /** In MiB, and written as {@code 64GB}. */
        SIZE,
        /** Counted by type, each with a memory of its own, as {@code v100:4:32GB}. */
        DEVICES
    }

    /** What a node has if nothing is said. */
    public enum Unstated {
        ONE,
        NONE,
        /** An amount of 0 is not known, and limits no job. */
        UNKNOWN
    }

    public static Optional<ResourceKind> withKey(String key) {
        return DECLARED.stream().filter(kind -> kind.key.equals(key)).findFirst();
    }

    /** The kind of one of Slurm's generic resources, such as {@code gpu} or {@code shard}. */
    public static ResourceKind ofGres(String name) {
        return name.equals(GPUS.keyPrefix())
                ? GPUS
                : new ResourceKind(GRES + name, name, Form.DEVICES, Unstated.NONE, Long.MAX_VALUE, "");
    }

    /** The kind that counts a resource of HTCondor's partitionable slots, or with an empty name its static slots. Each slot is a type. */
    public static ResourceKind ofSlots(String resource) {
        return ofGres(SLOTS + resource);
    }

    public boolean isOfSlots() {
        return key.startsWith(GRES + SLOTS);
    }

    /** Whether it is one of a site's own generic resources. Its noun is then its name. */
    public boolean isGres() {
        return key.startsWith(GRES);
    }

    public static List<ResourceKind> devices() {
        return DECLARED.stream().filter(ResourceKind::hasTypes).toList();
    }

    public boolean hasTypes() {
        return form == Form.DEVICES;
    }

    public boolean mayBeUnknown() {
        return unstated == Unstated.UNKNOWN;
    }

    public int unstatedAmount() {
        return unstated == Unstated.ONE ? 1 : 0;
    }

    /** What a sentence calls an amount of it: cores, memory, GPUs. */
    public String label() {
        return form == Form.SIZE ? noun : noun + "s";
    }

    public String title() {
        return Words.capitalised(label());
    }

    /** The key of a bare number in JSON, which names the unit if there is one. */
    public String numberKey() {
        return form == Form.SIZE ? key + "MiB" : key;
    }

    /** What other keys begin with, as in {@code gpu-type}. */
    public String keyPrefix() {
        return noun.toLowerCase(Locale.ROOT);
    }

    /** The names that a selection can compare. */
    public List<String> properties() {
        return hasTypes() ? List.of(key, typeProperty(), memoryProperty()) : List.of(key);
    }

    public String typeProperty() {
        return keyPrefix() + "-type";
    }

    public String memoryProperty() {
        return keyPrefix() + "-memory";
    }

    /** So much of any type. */
    public Resources of(long count) {
        return of(count, "");
    }

    public Resources of(long count, String type) {
        return Resources.of(List.of(new Amount(this, type, count, 0)));
    }

    /** What a node has, of no known type. Refuses an amount that no node has. */
    public List<Amount> onNode(long count) {
        if (form == Form.COUNT && (count < 0 || count > most)) {
            throw new Refusal(
                    "a node has from 0 to " + Words.number(most) + " " + label() + ", not " + Words.number(count));
        }
        return count <= 0 ? List.of() : List.of(new Amount(this, "", count, 0));
    }

    /** Identical devices in one node. Refuses a count that no node has, and a type that is no name. */
    public Amount devices(String type, long count, long memoryMiB) {
        if (count < 1 || count > most) {
            throw new Refusal("a " + noun + " count must be from 1 to " + most + ", not " + count);
        }
        if (!type.isEmpty()) {
            Names.checked(noun + " type", type);
        }
        return new Amount(this, type, count, memoryMiB);
    }

    /** The most that a node can have, for a kind that is counted. */
    public int mostCount() {
        return Math.toIntExact(most);
    }

    /** Reads what a node has. Devices are {@code 2}, {@code v100:4} or {@code v100:4:32GB}, several with commas. */
    public List<Amount> parse(String text) {
        return switch (form) {
            case COUNT -> onNode(Words.integer(text, 0, mostCount()));
            case SIZE -> onNode(Sizes.parseMebibytes(text));
            case DEVICES ->
                text.isBlank() || text.strip().equals("0")
                        ? List.of()
                        : Stream.of(text.split(",", -1)).map(this::parseDevices).toList();
        };
    }

    /** Writes what a node has, exactly. None is an empty text, except of a plain count. */
    public String format(List<Amount> amounts) {
        return amounts.isEmpty() && form == Form.COUNT
                ? "0"
                : amounts.stream().map(Amount::toString).collect(Collectors.joining(", "));
    }

    /** For a sentence: 4 GPUs, or 1.5 TB. */
    public String describe(long count) {
        return form == Form.SIZE ? Sizes.roughMebibytes(count) : Words.count(count, noun);
    }

    /** The same, or "memory unknown". */
    public String describe(OptionalLong count) {
        return count.isPresent() ? describe(count.getAsLong()) : label() + " " + Words.UNKNOWN;
    }

    /** For a cell under the kind's title: 4, 1.5 TB, or unknown. */
    public String figure(OptionalLong count) {
        return Words.orUnknown(
                count, known -> form == Form.SIZE && known > 0 ? Sizes.roughMebibytes(known) : Words.number(known));
    }

    private Amount parseDevices(String text) {
        String[] parts = text.strip().split(":", -1);
        if (parts.length > 3 || (parts.length == 1 && !parts[0].matches("\\d+"))) {
            throw new Refusal(Words.quote(text) + " is not a " + noun
                    + " count, TYPE:COUNT or TYPE:COUNT:MEMORY, such as " + sampleType + ":4:32GB");
        }
        return devices(
                parts.length == 1 ? "" : parts[0].strip(),
                Words.integer(parts[Math.min(1, parts.length - 1)], 1, mostCount()),
                parts.length == 3 ? Sizes.parseMebibytes(parts[2]) : 0);
    }

    /** The declared kinds come first, and any others by key. */
    @Override
    public int compareTo(ResourceKind other) {
        int order = Integer.compareUnsigned(DECLARED.indexOf(this), DECLARED.indexOf(other));
        return order != 0 ? order : key.compareTo(other.key);
    }

    @Override
    public boolean equals(Object other) {
        return this == other || (other instanceof ResourceKind kind && key.equals(kind.key));
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }
}
