package org.placewright.app.cli.edit;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.Impact;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command of the form {@code NOUN CLUSTER VERB OPERAND...} that edits in place. */
public abstract class EditCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = "A cluster file or a workspace.")
    String reference;

    @Parameters(index = "1", paramLabel = "ACTION", description = "One of those above.")
    public String action;

    @Parameters(index = "2..*", paramLabel = "OPERAND", hidden = true)
    List<String> operands = new ArrayList<>();

    @Option(names = "--dry-run", order = 98, description = "Show what would change, and change nothing.")
    boolean dryRun;

    private boolean warnedOfEmptySelection;

    /** One thing that the command does: its operands, the options that it takes, and the edit that it makes of a cluster. */
    record Verb(String usage, Set<String> options, Function<Cluster, Edit> edit) {
        Verb(String usage, Function<Cluster, Edit> edit) {
            this(usage, Set.of(), edit);
        }
    }

    /** An action that is not one plain edit. */
    record Task(String usage, Set<String> options, Consumer<Cluster> run) {}

    abstract List<Verb> verbs();

    List<Task> tasks() {
        return List.of();
    }

    public List<String> actions() {
        return all().stream().map(EditCommand::word).toList();
    }

    private List<Task> all() {
        return Stream.concat(
                        tasks().stream(),
                        verbs().stream()
                                .map(verb -> new Task(verb.usage(), verb.options(), before -> edit(verb, before))))
                .toList();
    }

    @Override
    public Integer call() {
        Task chosen = all().stream()
                .filter(candidate -> word(candidate).equals(action))
                .findFirst()
                .orElseThrow(() -> usage(Words.quote(action) + " is not one of " + String.join(", ", actions())));
        checkUsage(chosen);
        chosen.run().accept(Location.of(reference).load());
        return ExitCode.DONE;
    }

    private void edit(Verb chosen, Cluster before) {
        Location location = Location.of(reference);

        Edit planned = chosen.edit().apply(before);
        List<String> effects = dryRun || reachesFurther() ? effects(location, planned, before) : List.of();
        if (dryRun) {
            effects.forEach(this::print);
        } else {
            // Selections are resolved again under the lock, in case another process has edited meanwhile.
            boolean changed = location.edit(chosen.edit());
            print(changed ? planned.description() : "Nothing to change.");
            effects.forEach(effect -> print("  " + effect));
        }
    }

    /** Such an edit reaches further than its words say, so its effects are listed. */
    private boolean reachesFurther() {
        return Set.of("rename", "merge", "delete").contains(action)
                || (action.equals("remove") && Set.of("node", "switch").contains(spec.name()));
    }

    private List<String> effects(Location location, Edit edit, Cluster before) {
        Cluster after = edit.applyTo(before);
        List<String> effects = new ArrayList<>();
        Differences.ofEdit(before, after).forEach(difference -> effects.add(difference.toString()));
        location.workspace().filter(Files::isWritable).ifPresent(path -> {
            try (Workspace workspace = Workspace.open(path)) {
                EngineState state = workspace.jobs().state().renamed(edit.renamings());
                if (!state.jobs().isEmpty()) {
                    effectsOnJobs(before, after, state).forEach(job -> effects.add("! " + job));
                }
            }
        });
        return effects;
    }

    List<String> effectsOnJobs(Cluster before, Cluster after, EngineState state) {
        return Impact.onJobs(SchedulingContext.of(after), state);
    }

    /** For an action that takes every option of its command. */
    Set<String> allOptions() {
        return spec.options().stream()
                .map(CommandLine.Model.OptionSpec::longestName)
                .collect(Collectors.toSet());
    }

    String operand(int index) {
        return operands.get(index);
    }

    List<String> selected(Cluster cluster, int index) {
        List<String> names = cluster.nodes().names(cluster.select(operand(index)));
        if (names.isEmpty() && !warnedOfEmptySelection) {
            warnedOfEmptySelection = true;
            warn("the selection " + Words.quote(operand(index)) + " holds no node");
        }
        return names;
    }

    private void checkUsage(Task chosen) {
        List<String> words = List.of(chosen.usage().split(" ", -1));
        long required =
                words.stream().skip(1).filter(word -> !word.startsWith("[")).count();
        boolean isTooMany = operands.size() >= words.size() && !chosen.usage().contains("...");
        if (operands.size() < required || isTooMany) {
            throw usage("expected: placewright " + spec.name() + " CLUSTER " + chosen.usage()
                    + (isTooMany ? "; quote an operand that holds spaces" : ""));
        }
        for (CommandLine.Model.OptionSpec given :
                spec.commandLine().getParseResult().matchedOptions()) {
            String option = given.longestName();
            if (!option.equals("--dry-run") && !chosen.options().contains(option)) {
                throw usage(option + " does not go with '" + action + "'");
            }
        }
    }

    private static String word(Task action) {
        return action.usage().split(" ", -1)[0];
    }

    private CommandLine.ParameterException usage(String message) {
        return new CommandLine.ParameterException(spec.commandLine(), message);
    }
}
