package org.placewright.model.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;

/** Gives a job the new names of the nodes, queues, tags, switches and sets that it asks for or holds. */
public record JobRenaming(Renaming renaming) {
    /** In a value of qsub's, a word by itself, a flag, or what follows host= or vnode=. */
    private static final Pattern NAME =
            Pattern.compile("(?:^|(?<=[:+#|]|host=|vnode=))(?!\\d+(?:$|[:+#]))[^:+#|=]++(?=$|[:+#|]|=(?i:true|false))");

    public static Job applyAll(List<Renaming> renamings, Job job) {
        Job renamed = job;
        for (Renaming renaming : renamings) {
            renamed = new JobRenaming(renaming).apply(renamed);
        }
        return renamed;
    }

    public static List<UnlistedUse> applyAll(List<Renaming> renamings, List<UnlistedUse> uses) {
        List<UnlistedUse> renamed = uses;
        for (Renaming renaming : renamings) {
            renamed = renamed.stream()
                    .map(use -> new UnlistedUse(renaming.of(Selection.Space.NODE, use.node()), use.held(), use.busy()))
                    .toList();
        }
        return renamed;
    }

    private Job apply(Job job) {
        return job.with(request(job.request())).mapRuns(this::run);
    }

    private Request request(Request old) {
        return withoutConstraints(old).mapConstraints(renaming::of);
    }

    private Request withoutConstraints(Request old) {
        return old.inQueues(renaming.of(Selection.Space.QUEUE, old.queues()))
                .withOptions(old.options().stream().map(this::option).toList());
    }

    private JobOption option(JobOption old) {
        if (old instanceof JobOption.Components components) {
            // Their constraints are renamed with the whole request's.
            return new JobOption.Components(
                    components.parts().stream().map(this::withoutConstraints).toList());
        }
        if (old instanceof JobOption.Qsub qsub) {
            Map<String, String> resources = new HashMap<>();
            qsub.resources()
                    .forEach((name, value) -> resources.put(
                            value.matches("(?i)true|false") ? renaming.of(Selection.Space.TAG, name) : name,
                            name.matches("host|vnode")
                                    ? renaming.of(Selection.Space.NODE, value)
                                    : name.matches("select|nodes|feature") ? withNewNames(value) : value));
            return qsub.with(resources);
        }
        return old instanceof JobOption.RequiredNodes including
                ? new JobOption.RequiredNodes(renaming.of(Selection.Space.NODE, including.nodes()))
                : old;
    }

    private Run run(Run old) {
        return old.renamed(
                queue -> renaming.of(Selection.Space.QUEUE, queue), node -> renaming.of(Selection.Space.NODE, node));
    }

    private String withNewNames(String value) {
        return NAME.matcher(value)
                .replaceAll(name -> Matcher.quoteReplacement(
                        renaming.of(Selection.Space.NODE, renaming.of(Selection.Space.TAG, name.group()))));
    }
}
