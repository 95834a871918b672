package org.placewright.model.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/** A queue's limits that contradict each other or its nodes. */
record QueueLimitChecks(Cluster cluster) {
    Stream<Problem> run() {
        return cluster.queues().stream().flatMap(this::inQueue);
    }

    private Stream<Problem> inQueue(Queue queue) {
        NodeSet members = cluster.members(queue);
        int fewest = queue.get(Settings.MIN_NODES).orElse(1);
        int most = queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE);
        long longest = queue.get(Settings.MAX_TIME).orElse(Long.MAX_VALUE);
        long usual = queue.get(Settings.DEFAULT_TIME).orElse(0);
        int running = queue.get(Settings.MAX_RUNNING).orElse(Integer.MAX_VALUE);
        int ofUser = queue.get(Settings.MAX_RUNNING_PER_USER).orElse(0);
        String needs = "it takes only jobs of " + Words.count(fewest, "node") + " or more, ";
        List<Problem> problems = new ArrayList<>();
        if (fewest > most) {
            problems.add(impossible(queue, needs + "and allows a job at most " + Words.number(most)));
        } else if (fewest > members.size() && !members.isEmpty()) {
            problems.add(impossible(queue, needs + "and has " + Words.number(members.size())));
        }
        if (usual > longest) {
            problems.add(contradiction(
                            queue,
                            "gives a job " + Durations.format(usual) + " by default, and allows at most "
                                    + Durations.format(longest))
                    .fixedBy(without(queue, Settings.DEFAULT_TIME)));
        }
        if (ofUser > running) {
            problems.add(contradiction(
                            queue,
                            "lets each user run " + Words.count(ofUser, "job") + ", and all together only "
                                    + Words.number(running))
                    .fixedBy(without(queue, Settings.MAX_RUNNING_PER_USER)));
        }
        return problems.stream();
    }

    private static Problem impossible(Queue queue, String why) {
        return Problem.of(
                        Problem.Code.IMPOSSIBLE_QUEUE,
                        "no job can ever run in " + queue.label() + ": " + why,
                        List.of())
                .fixedBy(without(queue, Settings.MIN_NODES));
    }

    private static Problem contradiction(Queue queue, String what) {
        return Problem.of(Problem.Code.CONTRADICTORY_LIMITS, queue.label() + " " + what, List.of());
    }

    private static Edit without(Queue queue, Setting<?> setting) {
        return new Edit(
                "Remove the " + setting.label() + " of " + queue.name(),
                QueueEdits.change(
                                queue.name(),
                                own -> own.withSettings(own.settings().without(setting)))
                        .change());
    }
}
