package org.placewright.model.site;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** Hands a script to sbatch. */
final class SlurmSubmitting implements SchedulerAdapter.Submitting {
    /** A site's filter or wrapper may print other lines. */
    private static final Pattern ID = Pattern.compile("(?m)^(?:Submitted batch job )?(\\d+)(?:;\\S+)?$");

    /** The placement comes after the user's options, so that it overrides them. */
    @Override
    public List<String> submit(List<String> options, String name, List<String> nodes) {
        return Stream.of(
                        Stream.of("sbatch", "--parsable", "--job-name=" + name),
                        options.stream(),
                        Stream.of("--nodes=" + nodes.size(), "--nodelist=" + HostList.foldTrailing(nodes)))
                .flatMap(words -> words)
                .toList();
    }

    @Override
    public Optional<String> submittedId(String output) {
        return ID.matcher(output).results().map(found -> found.group(1)).reduce((earlier, later) -> later);
    }

    @Override
    public String whereIs(Shell shell, String id) {
        String state = SlurmJobIds.statesOf(shell, id).get(id);
        if (state == null) {
            throw new Refusal("squeue does not list job " + id);
        }
        return "Slurm lists the job as " + state.toLowerCase(Locale.ROOT);
    }
}
