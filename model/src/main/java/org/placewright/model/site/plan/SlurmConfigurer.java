package org.placewright.model.site.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.format.slurmplan.Accounting;
import org.placewright.model.format.slurmplan.ConfTree;
import org.placewright.model.format.slurmplan.SlurmFilePlanner;
import org.placewright.model.node.Health;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.site.Origin;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Slurm: its files and {@code scontrol reconfigure}, and sacctmgr for the QOS and accounts. */
final class SlurmConfigurer implements Configurer {
    /** From this release on, a reconfigure starts the daemons anew, and keeps the old ones if that fails. */
    private static final SlurmVersion RECONFIGURE_RESTARTS = new SlurmVersion(23, 11);

    /** The settings of the controller that need a restart, by the manual of 22.05. */
    private static final Pattern NEEDS_RESTART = Pattern.compile("AccountingStorageEnforce|GresTypes|SchedulerType");

    private static final Pattern OWN_FILE = Pattern.compile("(?m)^SLURM_CONF\\s*=\\s*(/.*)/[^/\\n]*$");

    @Override
    public Proposal propose(Cluster design, Known known, Folder folder, Optional<Cluster> running) {
        ConfTree tree = new ConfTree(folder);
        Draft files = SlurmFilePlanner.plan(design, tree, known);
        SiteRules rules = running.map(Cluster::rules)
                .filter(Accounting::isRead)
                .orElseGet(() -> new ImportHistory(known.imports(), List.of()).rules());
        Draft accounting = Accounting.isRead(rules)
                ? Accounting.plan(design.rules(), rules, known)
                : Draft.ofNotes(
                        Accounting.isRead(design.rules())
                                ? List.of(
                                        "The site's QOS and accounts were not read, so the design's are left out. 'placewright policy CLUSTER commands' prints the commands for them.")
                                : List.of());
        return new Proposal(
                files.plus(accounting),
                tree.contents(),
                Cluster.empty(design.name()).withRules(rules));
    }

    @Override
    public List<Command> commands(Cluster site, List<Change> changes) {
        if (changes.stream().anyMatch(Accounting::holds) && !Accounting.isRead(site.rules())) {
            throw new Refusal("the accounting database does not answer");
        }
        return Accounting.commands(site.rules(), changes).stream()
                .map(line -> new Command(
                        line,
                        List.of("sh", "-c", line),
                        line.contains(" add qos ") ? Command.Turn.BEFORE_FILES : Command.Turn.AFTER_FILES))
                .toList();
    }

    @Override
    public boolean isCommanded(Change change) {
        return Accounting.holds(change);
    }

    @Override
    public Command reload(SiteFolder folder) {
        return Command.of(Command.Turn.AFTER_FILES, "scontrol", "reconfigure");
    }

    @Override
    public List<PassingStates> passingStates(List<Change> changes, Folder folder) {
        ConfTree tree = new ConfTree(folder);
        return List.of(new DrainedNodes(tree.setIdle()), new ClosedQueues(tree.cluster(), changes));
    }

    @Override
    public Definitions definitions(Cluster running) {
        return Accounting.addTo(SlurmDefinitions.of(running), running.rules());
    }

    @Override
    public List<Change> untaken(List<Change> changes, Cluster running) {
        return new SlurmReadBack(definitions(running), running).untaken(changes);
    }

    @Override
    public List<String> effects(SiteChange change, Folder folder, Optional<Running> running) {
        if (change.files().isEmpty()) {
            return change.isEmpty()
                    ? drift(change, new ConfTree(folder), running)
                            .map(differences -> "The running Slurm differs from its files: " + differences + ".")
                            .stream()
                            .toList()
                    : List.of("No file changes, so Slurm needs no reconfigure.");
        }
        List<String> effects = new ArrayList<>(List.of(daemons(change, running)));
        if (!change.needsRestart()
                && change.own().restart().isEmpty()
                && version(running)
                        .filter(own -> !own.isAtLeast(RECONFIGURE_RESTARTS))
                        .isPresent()) {
            effects.add(
                    "This release's controller stops if it rejects its files. They have been checked, but only with your own command for a restart (--restart-with) could an apply start it again.");
        }
        ConfTree tree = new ConfTree(folder);
        Cluster files = tree.cluster();
        if (running.map(Running::cluster)
                .orElse(files)
                .rules()
                .config()
                .get(SlurmConfig.SLURMCTLD_PARAMETERS)
                .flatMap(parameters -> parameters.get("enable_configless"))
                .isPresent()) {
            effects.add(
                    "The site is configless, so the controller hands the new files to the nodes that ask it for them.");
        } else if (change.own().copy().isEmpty()) {
            effects.add(
                    "Every node and login host needs the same files. Unless they share this folder, give your own command for copying them, such as 'clush -a --copy *.conf' (--copy-with).");
        }
        if (change.changes().stream()
                .anyMatch(one -> one.is(Subject.Kind.NODE)
                        && one.key().equals("State")
                        && one.before().matches(".*(DOWN|DRAIN).*")
                        && !one.after().matches(".*(DOWN|DRAIN).*"))) {
            effects.add("A node that the files no longer take out of use keeps its present state. Resume it as well.");
        }
        new DrainedNodes(tree.setIdle()).effect(running).ifPresent(effects::add);
        running.flatMap(now -> new ClosedQueues(files, change.changes())
                        .effect(now.reading().cluster()))
                .ifPresent(effects::add);
        for (Health health : List.of(Health.DRAINED, Health.DOWN)) {
            running.map(now -> DrainedNodes.takenOut(files, now.reading().cluster(), health))
                    .filter(nodes -> !nodes.isEmpty())
                    .ifPresent(nodes ->
                            effects.add("Slurm will take " + HostList.brief(nodes) + " out of use, since the files say "
                                    + Words.of(health) + ". A rollback resumes no node."));
        }
        running.stream()
                .flatMap(now -> now.reading().output().files().stream())
                .map(file -> OWN_FILE.matcher(file.text()))
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .filter(own -> !own.equals(change.folder().replaceFirst("/+$", "")))
                .findFirst()
                .ifPresent(own -> effects.add("The controller reads its files in " + own
                        + ". Unless these get there, it will not show the change, and an apply puts everything back."));
        drift(change, tree, running)
                .ifPresent(differences -> effects.add(
                        "The running Slurm differs from its files in other ways too, and a reconfigure puts the files in force, which a rollback cannot undo: "
                                + differences + "."));
        return effects;
    }

    private static Optional<SlurmVersion> version(Optional<Running> running) {
        return running.flatMap(now -> SlurmVersion.of(now.cluster().rules().config()));
    }

    @Override
    public boolean needsRestart(List<Change> changes, Optional<Running> running) {
        return running.isPresent()
                && !needingRestart(changes).isEmpty()
                && version(running)
                        .filter(version -> version.isAtLeast(RECONFIGURE_RESTARTS))
                        .isEmpty();
    }

    private static String daemons(SiteChange change, Optional<Running> running) {
        List<String> causes = needingRestart(change.changes());
        Optional<SlurmVersion> version = version(running);
        if (causes.isEmpty()
                || version.filter(own -> own.isAtLeast(RECONFIGURE_RESTARTS)).isPresent()) {
            return "'scontrol reconfigure' is enough"
                    + version.map(own -> " on Slurm " + own).orElse("") + ", and no daemon must be restarted.";
        }
        return version.map(own -> "On Slurm " + own)
                        .orElse("From Slurm " + RECONFIGURE_RESTARTS
                                + " on, 'scontrol reconfigure' is enough. Before that")
                + ", slurmctld and every slurmd must be restarted, because of " + String.join(" and ", causes) + ".";
    }

    private static List<String> needingRestart(List<Change> changes) {
        return changes.stream()
                .flatMap(one -> {
                    if (one.is(Subject.Kind.CONTROLLER)) {
                        return Stream.of(one.key()).filter(NEEDS_RESTART.asMatchPredicate());
                    }
                    return (one.is(Subject.Kind.NODE) && !one.key().matches("(?i)Features|Weight|State|Reason"))
                                    || one.is(Subject.Kind.GRES)
                            ? Stream.of("the nodes that come, go or change their hardware")
                            : Stream.empty();
                })
                .distinct()
                .toList();
    }

    private static Optional<String> drift(SiteChange change, ConfTree tree, Optional<Running> running) {
        return Optional.of(otherDifferences(change, tree, running))
                .filter(found -> !found.isEmpty())
                .map(Planner::brief);
    }

    /** What was changed with scontrol, or in the files without a reconfigure. */
    private static List<Change> otherDifferences(SiteChange change, ConfTree tree, Optional<Running> running) {
        if (running.isEmpty()) {
            return List.of();
        }
        Cluster files = tree.cluster();
        if (!files.rules().config().isWhole()) {
            return List.of();
        }
        Definitions shown = SlurmDefinitions.of(running.get().reading().cluster());
        Set<Change> planned = change.changes().stream()
                .map(one -> Known.valued(one.subject(), one.key(), ""))
                .collect(Collectors.toCollection(HashSet::new));
        if (!change.files().isEmpty()) {
            new ClosedQueues(files, change.changes())
                    .atRisk(running.get().reading().cluster())
                    .forEach(queue -> planned.add(Known.valued(Subject.Kind.QUEUE.named(queue.name()), "State", "")));
        }
        Set<Subject> comingOrGoing = change.changes().stream()
                .filter(one -> one.adds() || one.removes())
                .map(Change::subject)
                .collect(Collectors.toSet());
        return new SlurmReadBack(shown, running.get().cluster())
                .untaken(shown.changesTo(SlurmDefinitions.of(files)).stream()
                        .filter(one -> SlurmFilePlanner.isModelled(one)
                                && !comingOrGoing.contains(one.subject())
                                && !planned.contains(Known.valued(one.subject(), one.key(), "")))
                        .toList());
    }

    @Override
    public List<String> obstacles(SiteChange change, Folder folder, Optional<Running> running) {
        if (running.isEmpty()) {
            return List.of();
        }
        List<String> obstacles = new ArrayList<>();
        ConfTree tree = new ConfTree(folder);
        if (!change.files().isEmpty()) {
            // The controller may stop on files that it rejects, so a fault that they had before stands in the way too.
            tree.refusals(Accounting.changed(running.get().cluster().rules(), change.changes()))
                    .forEach(cause -> obstacles.add("Slurm would not take the files: " + ChangeText.ended(cause)));
            Cluster real = running.get().reading().cluster();
            Cluster files = tree.cluster();
            // After a failure, the old files are put in force too.
            Set<String> setDown = Stream.of(
                            files, new ConfTree(folder.with(change.reversed().files())).cluster())
                    .flatMap(own -> DrainedNodes.takenOut(own, real, Health.DOWN).stream())
                    .collect(Collectors.toSet());
            new TouchedJobs(List.of(), running.get().jobs().toList())
                    .endedOn(setDown)
                    .ifPresent(obstacles::add);
            obstacles.addAll(new ClosedQueues(files, change.changes()).obstacles(real));
        }
        Optional<String> own = Origin.nameOf(running.get().cluster());
        Origin.nameOf(tree.cluster())
                .filter(name -> own.isPresent() && !own.get().equals(name))
                .ifPresent(name -> obstacles.add("The files are those of the cluster " + Words.quote(name)
                        + ", and the running one is " + Words.quote(own.orElseThrow()) + "."));
        if (change.needsRestart() && change.own().restart().isEmpty()) {
            obstacles.add("The daemons must be restarted. Give your own command for that with --restart-with.");
        }
        List<Change> lostQueues = change.files().isEmpty()
                ? List.of()
                : otherDifferences(change, tree, running).stream()
                        .filter(one -> one.removes() && one.is(Subject.Kind.QUEUE))
                        .toList();
        List<Change> all =
                Stream.concat(change.changes().stream(), lostQueues.stream()).toList();
        SiteRules rules = running.get().reading().cluster().rules();
        obstacles.addAll(Dependants.reservations(all, rules));
        obstacles.addAll(Dependants.ofAccounting(all, rules));
        obstacles.addAll(new TouchedJobs(all, running.get().jobs().toList())
                .endangered(one -> one.key().matches("(?i)CPUs|Gres|CoreSpecCount|CpuSpecList")
                        || one.is(Subject.Kind.GRES)
                        || SlurmDefinitions.LAYOUT.contains(one.key().toLowerCase(Locale.ROOT))));
        return obstacles;
    }
}
