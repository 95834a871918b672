package org.placewright.model.past;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/**
 * A node that deserves a look.
 *
 * @param outages those that were its own, if they were many
 * @param jobs how its jobs ended, if far too many failed
 */
public record FailingNode(String node, List<NodeOutage> outages, Optional<FailingNode.Jobs> jobs) {

    /** The rate is the share of jobs that failed on the other nodes like it. */
    public record Jobs(long ended, long failed, double likeRate) {}

    public String message() {
        return Stream.concat(
                        Stream.of(outages)
                                .filter(some -> !some.isEmpty())
                                .map(some -> "out of use " + Words.count(some.size(), "time") + ", last on "
                                        + TimeBase.REAL.brief(
                                                some.get(some.size() - 1).from()) + " as "
                                        + some.get(some.size() - 1).cause()),
                        jobs
                                .map(own -> Words.number(own.failed()) + " of its " + Words.count(own.ended(), "job")
                                        + " failed, against " + FigureUnit.SHARE.format(own.likeRate())
                                        + " on like nodes")
                                .stream())
                .collect(Collectors.joining("; "));
    }
}
