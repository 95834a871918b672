package org.placewright.model.scheduler.pbs;

import java.util.OptionalDouble;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** One of a server's resources: how its values are read, and where it is counted. */
public record ResourceDefinition(String name, Type type, Level level) {
    /** A site's own numbers may have decimals, and the engine counts whole ones. */
    private static final int PARTS_OF_ONE = 1000;

    public enum Type {
        BOOLEAN,
        LONG,
        FLOAT,
        SIZE,
        TIME,
        STRING,
        STRING_ARRAY
    }

    public enum Level {
        /** It is asked for by the job as a whole, and nothing is used up. */
        JOB,
        /** It is asked for by the job as a whole, and counted on the server and the queue: the flag q. */
        SERVER,
        /** It stands in a chunk, and nothing is used up: the flag h. */
        HOST,
        /** It stands in a chunk, and is summed for the job, but not counted on vnodes: the flags h and q. */
        SUMMED,
        /** It stands in a chunk, and is counted on vnodes alone: the flags h and n, or h and f. */
        VNODE,
        /** It is counted on vnodes, the server and the queue, as ncpus is: the flags of VNODE, and q. */
        EVERYWHERE;

        static Level ofFlags(String flags) {
            if (!flags.contains("h")) {
                return flags.contains("q") ? SERVER : JOB;
            }
            if (flags.contains("n") || flags.contains("f")) {
                return flags.contains("q") ? EVERYWHERE : VNODE;
            }
            return flags.contains("q") ? SUMMED : HOST;
        }
    }

    public boolean isOfHosts() {
        return level != Level.JOB && level != Level.SERVER;
    }

    /** Whether the server keeps count of what running jobs have of it. */
    public boolean isUsedUp() {
        return isAmount() && level != Level.JOB && level != Level.HOST;
    }

    /** Whether it keeps that count for the server and each queue too. */
    public boolean isUsedUpOnTheServer() {
        return isUsedUp() && level != Level.VNODE;
    }

    public boolean isUsedUpOnVnodes() {
        return isAmount() && (level == Level.VNODE || level == Level.EVERYWHERE);
    }

    public boolean isAmount() {
        return type != Type.BOOLEAN && type != Type.STRING && type != Type.STRING_ARRAY;
    }

    /** In bytes for a size, in seconds for a time, 1 for True, and 0 for a text. Refuses a value that is not of its type. */
    public double amount(String text) {
        return switch (type) {
            case BOOLEAN -> PbsValues.flag(text) ? 1 : 0;
            case SIZE -> (double) PbsSizes.bytes(text);
            case TIME -> (double) PbsValues.seconds(text);
            case LONG, FLOAT -> {
                if (!text.matches(
                        type == Type.LONG ? "[-+]?\\d{1,18}" : "[-+]?(\\d{1,18}\\.?\\d{0,18}|\\.\\d{1,18})")) {
                    throw new Refusal(
                            Words.quote(text) + " is not a " + (type == Type.LONG ? "whole " : "") + "number");
                }
                yield Double.parseDouble(text);
            }
            case STRING, STRING_ARRAY -> 0;
        };
    }

    /** Empty for a value that is not of its type. */
    public OptionalDouble amountIfValid(String text) {
        try {
            return OptionalDouble.of(amount(text));
        } catch (Refusal notOfItsType) {
            return OptionalDouble.empty();
        }
    }

    public String text(double amount) {
        return switch (type) {
            case SIZE -> PbsSizes.size((long) Math.min(amount, 0x1p60));
            case TIME -> PbsValues.time((long) amount);
            default -> Words.decimal(amount, 4);
        };
    }

    /** Above 0 if the limit is the greater. The server takes a flag or a list that does not match for less than its limit. */
    public int compare(String limit, String value) {
        return switch (type) {
            case STRING -> limit.compareTo(value);
            case STRING_ARRAY -> Words.list(limit).containsAll(Words.list(value)) ? 0 : 1;
            case BOOLEAN -> PbsValues.isTrue(limit) == PbsValues.isTrue(value) ? 0 : 1;
            default ->
                amountIfValid(limit).stream()
                        .mapToInt(bound -> Double.compare(bound, amount(value)))
                        .sum();
        };
    }

    /** What the engine counts it as on a node. */
    public ResourceKind kind() {
        return kindOf(name);
    }

    public static ResourceKind kindOf(String name) {
        return switch (name) {
            case "ncpus" -> ResourceKind.CORES;
            case "mem" -> ResourceKind.MEMORY;
            case "ngpus" -> ResourceKind.GPUS;
            // The prefix keeps a resource named gpu apart from the GPUs.
            default -> ResourceKind.ofGres("pbs:" + name);
        };
    }

    /** An amount in the units of its {@link #kind}, which are MiB for a size. */
    public double units(double amount) {
        return type == Type.SIZE ? amount / Sizes.MIB : kind().isGres() ? amount * PARTS_OF_ONE : amount;
    }

    /** Rounded up, as what a job asks for is. */
    public long wholeUnits(double amount) {
        return (long) Math.min(0x1p58, Math.ceil(Math.max(0, units(amount)) - 1e-9));
    }
}
