package org.placewright.model.job;

import java.util.List;
import java.util.function.UnaryOperator;

/** When and where a job runs. The deadline is when its time limit ends it; hops are the mean over its node pairs. Spare nodes are kept idle to isolate it. */
public record Run(String queue, long started, long deadline, List<Share> shares, List<String> spare, double hops) {
    /** The deadline of a job without a time limit. */
    public static final long FOREVER = Long.MAX_VALUE / 4;

    public Run {
        shares = List.copyOf(shares);
        spare = List.copyOf(spare);
    }

    public long cores() {
        long cores = 0;
        for (Share share : shares) {
            cores += share.cores();
        }
        return cores;
    }

    public List<String> nodes() {
        return shares.stream().map(Share::node).toList();
    }

    public Run renamed(UnaryOperator<String> queueName, UnaryOperator<String> nodeName) {
        return new Run(
                queueName.apply(queue),
                started,
                deadline,
                shares.stream()
                        .map(share -> new Share(nodeName.apply(share.node()), share.held()))
                        .toList(),
                spare.stream().map(nodeName).toList(),
                hops);
    }
}
