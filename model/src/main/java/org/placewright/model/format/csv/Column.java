package org.placewright.model.format.csv;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns that mean something, and the headings that people give them. */
enum Column {
    NAME("(node|host|server|machine|computer)s?(name|id|list)?|name|fqdn|nodehostname"),
    CORES("(n|num|no|total|numberof)?(cores?|cpus?|procs?|processors)(count|total|pernode)?|cpucores|np|cputot"),
    MEMORY("(real|total|phys|physical)?(memory|mem|ram)(size|pernode)?(in)?([kmgt]i?b)?"),
    GPUS("(n|num|no|numberof)?gpus?(count|pernode)?"),
    GPU_TYPE("gpu(type|model|name)"),
    TAGS("tags?|features?|properties|labels"),
    QUEUES("queues?|partitions?"),
    SETS("(placement)?sets?"),
    SWITCH("(leaf|edge|tor|ib)?switch(name|id)?|leaf"),
    PORT("(switch|leaf)?port(number|no)?"),
    ADAPTER("adapter|hca|hfi|nic"),
    STATE("state|status"),
    REASON("reason"),
    FROM(
            "(from|source|src|local|start|a)(switch|device|node|host|name|end|side)?|(switch|device|end|endpoint|side|node)(a|1)"),
    TO(
            "(to|target|destination|dest|dst|remote|peer|b|z)(switch|device|node|host|name|end|side)?|(switch|device|end|endpoint|side|node)(b|2|z)"),
    FROM_PORT("(from|source|src|local|start|a)(switch|end|side)?port|port(a|1|from)"),
    TO_PORT("(to|target|destination|dest|dst|remote|peer|b|z)(switch|end|side)?port|port(b|2|z|to)"),
    SPEED("(link)?(speed|rate|bandwidth)(gbps|gbs|gbits)?"),
    COUNT("count|cables|links|quantity|qty"),
    KIND("kind");

    private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}0-9:]");

    private final Pattern headings;

    Column(String headings) {
        this.headings = Pattern.compile(headings);
    }

    static Optional<Column> headed(String heading) {
        String letters = letters(heading);
        return Stream.of(values())
                .filter(column -> column.headings.matcher(letters).matches())
                .findFirst();
    }

    static String letters(String heading) {
        return NO_LETTER.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
