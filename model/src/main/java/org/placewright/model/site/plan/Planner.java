package org.placewright.model.site.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.htcondor.MachineLines;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.slurmplan.ConfTree;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Words;

/** Makes plans. It only reads. */
public record Planner(Connection connection, SiteFolder folder, Optional<Running> running) {
    /**
     * The choices of whoever applies.
     *
     * @param overwrites whether what others have changed since the site was read may be undone
     */
    public record Options(OwnCommands own, boolean overwrites) {
        public static final Options NONE = new Options(OwnCommands.NONE, false);
    }

    /** The one whose configuration the folder holds, or else the one that the workspace came from. */
    public static Scheduler schedulerOf(SiteFolder folder, Cluster design, Known known, Optional<Connection> stored) {
        return byFiles(folder, design)
                .or(() -> stored.map(Connection::scheduler))
                .or(() -> byImports(known))
                .orElseThrow(() -> new Place(folder.label(), 0)
                        .error("the folder holds no scheduler's configuration, such as slurm.conf or sched_config"));
    }

    private static Optional<Scheduler> byFiles(Folder folder, Cluster design) {
        List<String> names = folder.names();
        if (names.contains("slurm.conf")) {
            return Optional.of(Scheduler.SLURM);
        }
        if (names.stream().anyMatch(name -> name.matches("sched_config|.*\\.qmgr"))) {
            return Optional.of(
                    names.contains("nodes")
                                    || !design.settings()
                                            .passthrough()
                                            .of(PassthroughSettings.Dialect.TORQUE)
                                            .isEmpty()
                            ? Scheduler.TORQUE
                            : Scheduler.PBS);
        }
        if (names.stream().anyMatch(name -> name.matches("condor_config.*|dedicated\\.policy"))) {
            return Optional.of(Scheduler.HTCONDOR);
        }
        return Optional.of(Scheduler.SLURM).filter(any -> !new ConfTree(folder).isEmpty());
    }

    private static Optional<Scheduler> byImports(Known known) {
        Map<FormatFamily, Scheduler> schedulers = Map.of(
                FormatFamily.PBS,
                Scheduler.PBS,
                FormatFamily.TORQUE,
                Scheduler.TORQUE,
                FormatFamily.HTCONDOR,
                Scheduler.HTCONDOR);
        return known.imports().stream()
                .flatMap(part -> Stream.ofNullable(schedulers.get(part.family())))
                .findFirst();
    }

    public Plan towards(Cluster design, Known known, Options options) {
        Optional<Cluster> real = running.map(now -> now.reading().cluster());
        if (connection.scheduler() == Scheduler.HTCONDOR) {
            return forCondor(
                    MachineLines.plan(
                            design,
                            real.orElseGet(() ->
                                    Configurer.lastKnown(Scheduler.HTCONDOR, FormatFamily.HTCONDOR, known, folder)),
                            known),
                    design);
        }
        Configurer configurer = Configurer.of(connection.scheduler());
        Configurer.Proposal proposal = configurer.propose(design, known, folder, real);
        Draft draft = proposal.draft();
        SiteChange change = new SiteChange(
                connection,
                folder.path(),
                options.own(),
                configurer.needsRestart(draft.changes(), running),
                draft.files(),
                draft.changes());
        Folder after = folder.with(change.files());
        List<String> obstacles = new ArrayList<>(draft.errors().stream()
                .map(error -> "It brings in an error: " + ChangeText.ended(error))
                .toList());
        List<String> effects = new ArrayList<>(jobs(change, Optional.of(design)));
        if (!draft.overwriting().isEmpty()) {
            (options.overwrites() ? effects : obstacles)
                    .add(
                            "The site has changed since the workspace read it, and the plan would undo that: "
                                    + brief(draft.overwriting()) + "."
                                    + (options.overwrites()
                                            ? ""
                                            : " Take it in with 'import --into' or 'capture --into', or undo it with --overwrite."));
        }
        effects.addAll(configurer.effects(change, after, running));
        if (!change.isEmpty()) {
            configurer.obstacles(change, after, running).forEach(obstacle -> {
                obstacles.removeIf(error ->
                        draft.errors().stream().anyMatch(cause -> error.contains(cause) && obstacle.contains(cause)));
                obstacles.add(obstacle);
            });
        }
        List<String> notes = new ArrayList<>(draft.notes());
        return new Plan(
                change,
                patch(change, notes),
                proposal.read(),
                List.of(),
                steps(configurer, change, Optional.of(proposal.site())),
                effects,
                notes,
                obstacles);
    }

    private List<FileEdit> patch(SiteChange change, List<String> notes) {
        Map<String, String> targets = folder.targets(change.files());
        List<FileEdit> patch = new ArrayList<>();
        for (FileEdit edit : change.files()) {
            String target = targets.getOrDefault(edit.name(), edit.name());
            if (target.startsWith("/")) {
                notes.add(edit.name() + " leads to " + target
                        + ", outside the folder. An apply writes that file and keeps the link, but patch refuses to.");
            }
            patch.add(target.startsWith("/") ? edit : new FileEdit(target, edit.before(), edit.after()));
        }
        return patch;
    }

    private Plan forCondor(Draft draft, Cluster design) {
        SiteChange change =
                new SiteChange(connection, folder.path(), OwnCommands.NONE, false, List.of(), draft.changes());
        if (change.isEmpty()) {
            return new Plan(change, List.of(), Map.of(), List.of(), List.of(), List.of(), draft.notes(), List.of());
        }
        boolean resizes = draft.changes().stream().anyMatch(one -> one.key().matches("NUM_CPUS|MEMORY"));
        return new Plan(
                change,
                List.of(),
                Map.of(),
                List.of(),
                MachineLines.of(draft.changes()),
                Stream.concat(
                                jobs(change, Optional.of(design)).stream(),
                                Stream.of(
                                        resizes
                                                ? "New cores or memory need condor_restart on those machines. With -peaceful it waits for their jobs."
                                                : "condor_reconfig on those machines is enough."))
                        .toList(),
                draft.notes(),
                List.of(
                        "Each machine of HTCondor has a configuration of its own, so Placewright applies none. Add these lines yourself."));
    }

    /** For a change that has been made, or begun: the plan that completes it, or with the change reversed, the one that takes it back. */
    public Plan completing(SiteChange change, boolean wasInterrupted) {
        Configurer configurer = Configurer.of(connection.scheduler());
        List<String> standing = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();
        Map<String, String> read = new HashMap<>();
        for (FileEdit edit : change.files()) {
            Optional<String> now = folder.read(edit.name());
            now.ifPresent(bytes -> read.put(edit.name(), bytes));
            if (now.equals(edit.after()) || now.equals(edit.before())) {
                standing.add(edit.name()
                        + (now.equals(edit.after()) ? " is as this leaves it." : " has yet to be written."));
            } else if (wasInterrupted && isCutShort(now, edit)) {
                standing.add(edit.name() + " was cut short while it was written.");
            } else {
                obstacles.add("Somebody has changed " + edit.name() + " since the apply, and that edit would be lost. "
                        + (wasInterrupted
                                ? "If the site has been mended by hand, say so with 'placewright rollback WORKSPACE --leave'."
                                : "Take their edit out, or undo the change in the design and apply that."));
            }
        }
        Optional<Cluster> real = running.map(now -> now.reading().cluster());
        List<String> effects = new ArrayList<>(jobs(change, Optional.empty()));
        real.ifPresent(cluster -> {
            Definitions shown = configurer.definitions(cluster);
            List<Change> others = change.changes().stream()
                    .filter(one -> configurer.isCommanded(one)
                            && !shown.valueFor(one).equals(one.before())
                            && !shown.valueFor(one).equals(one.after())
                            && !(wasInterrupted && isPartly(shown.valueFor(one), one)))
                    .map(one -> one.from(shown.valueFor(one)))
                    .toList();
            if (!others.isEmpty()) {
                obstacles.add("Somebody has changed this since the apply, and their change would be lost: "
                        + brief(others) + ".");
            }
            List<Change> untaken = configurer.untaken(change.changes(), cluster);
            standing.add(connection.scheduler().label()
                    + (untaken.isEmpty()
                            ? " shows all of this already."
                            : " has yet to show this: " + brief(untaken) + "."));
        });
        if (obstacles.isEmpty()) {
            effects.addAll(configurer.effects(change, folder.with(change.files()), running));
            obstacles.addAll(configurer.obstacles(change, folder.with(change.files()), running));
        }
        return new Plan(
                change,
                change.files(),
                read,
                wasInterrupted ? standing : List.of(),
                steps(configurer, change, real),
                effects,
                List.of(),
                obstacles);
    }

    /** As a file that was being rewritten in place. */
    static boolean isCutShort(Optional<String> now, FileEdit edit) {
        return now.filter(part -> Stream.of(edit.before(), edit.after())
                        .flatMap(Optional::stream)
                        .anyMatch(whole -> whole.startsWith(part)))
                .isPresent();
    }

    /** As a list that is set one entry at a time, or the settings of something that has only just been made. */
    private static boolean isPartly(String value, Change change) {
        return change.before().startsWith(value) || change.after().startsWith(value);
    }

    /** With the files that the user may not write as further obstacles. */
    public Plan checkingRights(Plan plan) {
        List<String> locked = folder.unwritable(plan.change().files());
        return locked.isEmpty()
                ? plan
                : plan.withObstacle("You may not write " + String.join(", ", locked) + " in " + folder.label()
                        + ": the file or its folder is read-only, or another user's.");
    }

    private List<String> steps(Configurer configurer, SiteChange change, Optional<Cluster> site) {
        List<Command> commands =
                site.map(known -> configurer.commands(known, change.changes())).orElse(List.of());
        List<String> steps = new ArrayList<>(commands.stream()
                .filter(command -> command.turn() == Command.Turn.BEFORE_FILES)
                .map(Command::text)
                .toList());
        List<String> last = new ArrayList<>();
        if (!change.files().isEmpty()) {
            Optional<Reading> now = running.map(Running::reading);
            List<PassingStates> states =
                    now.isEmpty() ? List.of() : configurer.passingStates(change.changes(), folder.with(change.files()));
            List<String> reserving = states.stream()
                    .flatMap(some -> some.reserving(now.orElseThrow()).stream())
                    .map(Command::text)
                    .toList();
            steps.addAll(reserving);
            steps.add(Applier.writing(change.files()) + " in " + folder.label());
            Stream.of(
                            change.own().copy(),
                            change.needsRestart()
                                    ? change.own().restart()
                                    : configurer.reload(folder).text())
                    .filter(text -> !text.isEmpty())
                    .forEach(steps::add);
            states.forEach(some -> some.restoring(now.orElseThrow()).forEach(command -> last.add(command.text())));
            if (!reserving.isEmpty()) {
                last.add("Set again the states that the reconfigure has undone, and delete those reservations");
            }
        }
        commands.stream()
                .filter(command -> command.turn() != Command.Turn.BEFORE_FILES)
                .map(Command::text)
                .forEach(steps::add);
        steps.addAll(last);
        return steps;
    }

    private List<String> jobs(SiteChange change, Optional<Cluster> design) {
        if (change.isEmpty()) {
            return List.of();
        }
        if (running.isEmpty()) {
            return List.of("The scheduler was not read, so it is not known which jobs this touches.");
        }
        Cluster real = running.get().cluster();
        List<String> sentences = new ArrayList<>(new TouchedJobs(
                        change.changes(), running.get().jobs().toList())
                .sentences(nodes -> real.queues().stream()
                        .filter(queue ->
                                real.members(queue).intersects(real.nodes().named(nodes)))
                        .map(Queue::name)
                        .collect(Collectors.toSet())));
        design.filter(any -> running.get().jobs().anyMatch(job -> job.state().isWaiting()))
                .ifPresent(wanted -> {
                    Set<Long> already = blocked(real).keySet();
                    blocked(wanted.withRules(real.rules().overlaidWith(wanted.rules())))
                            .forEach((id, job) -> {
                                if (!already.contains(id) && sentences.size() < 10) {
                                    sentences.add("Job " + job.label() + " could then never run: "
                                            + ChangeText.ended(job.reason()));
                                }
                            });
                });
        running.get()
                .reading()
                .output()
                .unseen()
                .warnings()
                .forEach(unseen -> sentences.add(Words.sentence(unseen) + "."));
        return sentences;
    }

    private Map<Long, Job> blocked(Cluster cluster) {
        Map<Long, Job> blocked = new TreeMap<>();
        Engine unused = new Engine(
                SchedulingContext.of(cluster), running.orElseThrow().state().withoutPromises(), job -> {
                    if (job.state() == JobState.BLOCKED) {
                        blocked.put(job.id(), job);
                    }
                });
        return blocked;
    }

    static String brief(List<Change> changes) {
        List<String> texts = ChangeText.of(changes);
        return String.join("; ", texts.stream().limit(5).toList())
                + (texts.size() > 5 ? "; and " + (texts.size() - 5) + " more" : "");
    }
}
