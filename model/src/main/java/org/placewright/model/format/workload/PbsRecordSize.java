package org.placewright.model.format.workload;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.text.PbsSizes;

/** The cores and nodes of a job in the log of PBS or Torque. Each version and site gives them in other fields. */
record PbsRecordSize(Map<String, String> values) {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})(?::.*)?");
    private static final Pattern PPN = Pattern.compile(":ppn=(\\d{1,5})");
    private static final Pattern GPUS = Pattern.compile(":gpus=(\\d{1,4})");
    private static final Pattern NCPUS = Pattern.compile("(?:^|:)ncpus=(\\d{1,7})");
    private static final Pattern SLOTS = Pattern.compile("[/,](\\d{1,7})(?:-(\\d{1,7})|\\*(\\d{1,7}))?");
    private static final Pattern AFTER_THE_HOST = Pattern.compile("^\\(|[:/)].*");

    /** What it held, or what it asked for if that is more. */
    int cores() {
        if (number("total_execution_slots") > 0) {
            return (int) number("total_execution_slots");
        }
        long most = LongStream.of(
                        sum("exec_vnode", part -> each(NCPUS, part, 0)),
                        sum("exec_host", PbsRecordSize::slots),
                        sum("Resource_List.nodes", part -> repeats(part) * each(PPN, part, 1)),
                        sum("Resource_List.select", part -> repeats(part) * each(NCPUS, part, 1)),
                        number("Resource_List.ncpus"),
                        number("Resource_List.procs"),
                        number("Resource_List.mppwidth"),
                        number("resources_used.ncpus"),
                        sum("Resource_List.nodect", part -> repeats(part) * each(PPN, part, 1)),
                        1)
                .max()
                .orElseThrow();
        return (int) Math.min(Integer.MAX_VALUE, most);
    }

    /** It is 0 if the record does not say. */
    int nodes() {
        if (number("unique_node_count") > 0) {
            return (int) number("unique_node_count");
        }
        return nodeNames().size();
    }

    List<String> nodeNames() {
        return parts(values.containsKey("exec_vnode") ? "exec_vnode" : "exec_host")
                .map(part -> AFTER_THE_HOST.matcher(part).replaceAll(""))
                .distinct()
                .toList();
    }

    long gpus() {
        return Math.max(
                number("Resource_List.ngpus"), sum("Resource_List.nodes", part -> repeats(part) * each(GPUS, part, 0)));
    }

    LoggedNeeds needs() {
        String memory = values.getOrDefault("Resource_List.mem", "");
        long gpus = gpus();
        return new LoggedNeeds(
                0,
                PbsSizes.isSize(memory) ? PbsSizes.bytes(memory) >> 20 : 0,
                gpus == 0 ? List.of() : List.of(LoggedNeeds.inAll(SlurmSize.GPU, "", gpus)));
    }

    private long number(String key) {
        Matcher number = NUMBER.matcher(values.getOrDefault(key, ""));
        return number.matches() ? Long.parseLong(number.group(1)) : 0;
    }

    private long sum(String key, ToLongFunction<String> amount) {
        return parts(key)
                .mapToLong(amount)
                .map(one -> Math.min(Integer.MAX_VALUE, one))
                .sum();
    }

    private Stream<String> parts(String key) {
        return Stream.of(values.getOrDefault(key, "").split("\\+", -1)).filter(part -> !part.isEmpty());
    }

    /** The 2 of {@code 2:ppn=8}. A part that names a host counts once. */
    private static long repeats(String part) {
        Matcher number = NUMBER.matcher(part);
        return number.matches() ? Long.parseLong(number.group(1)) : 1;
    }

    private static long each(Pattern amount, String part, long otherwise) {
        Matcher found = amount.matcher(part);
        return found.find() ? Long.parseLong(found.group(1)) : otherwise;
    }

    /** Of Torque's {@code n1/0-3,6} and PBS's {@code n1/0*4}. */
    private static long slots(String host) {
        return SLOTS.matcher(host)
                .results()
                .mapToLong(slots -> slots.group(3) != null
                        ? Long.parseLong(slots.group(3))
                        : slots.group(2) != null
                                ? Math.max(1, Long.parseLong(slots.group(2)) - Long.parseLong(slots.group(1)) + 1)
                                : 1)
                .sum();
    }
}
