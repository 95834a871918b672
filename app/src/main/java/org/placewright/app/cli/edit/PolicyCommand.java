package org.placewright.app.cli.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.explain.PolicyEffect;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "policy",
        description = "Show and edit Slurm's priorities, preemption, QOS, accounts and licences.",
        customSynopsis = {
            "placewright policy CLUSTER show",
            "       placewright policy CLUSTER set KEY=VALUE...                 settings of slurm.conf",
            "       placewright policy CLUSTER qos NAME [KEY=VALUE...]          add or change it",
            "       placewright policy CLUSTER account NAME[/USER] [KEY=VALUE...]",
            "       placewright policy CLUSTER licence NAME Total=N",
            "       placewright policy CLUSTER delete qos|account|licence NAME",
            "       placewright policy CLUSTER commands [--since FILE]          what makes the changes at the site"
        },
        footer = {
            "Examples:",
            "  placewright policy site.db set PriorityWeightFairshare=20000 --dry-run",
            "  placewright policy site.db account chem GrpTRES=cpu=768 MaxJobs=",
            "  placewright policy site.db commands"
        })
public final class PolicyCommand extends EditCommand {
    private enum Kind {
        QOS(RuleTable.QOS),
        ACCOUNT(RuleTable.ASSOCIATIONS),
        LICENCE(RuleTable.LICENCES);

        private final RuleTable table;

        Kind(RuleTable table) {
            this.table = table;
        }
    }

    @Option(
            names = "--since",
            paramLabel = "FILE",
            description =
                    "The policy that the site has now, as a cluster or saved output (default: the workspace's last import or capture).")
    List<String> since = new ArrayList<>();

    @Override
    List<Verb> verbs() {
        return Stream.concat(
                        Stream.of(Kind.values())
                                .map(kind -> new Verb(
                                        Words.of(kind) + " NAME [KEY=VALUE...]",
                                        cluster -> PolicyEdits.set(kind.table, operand(0), assignments(1)))),
                        Stream.of(
                                new Verb(
                                        "set KEY=VALUE...",
                                        cluster -> PolicyEdits.set(
                                                RuleTable.CONFIG, SiteRules.CONFIG_ENTRY, assignments(0))),
                                new Verb(
                                        "delete KIND NAME",
                                        cluster -> PolicyEdits.delete(
                                                Words.constant(Kind.class, operand(0)).table, operand(1)))))
                .toList();
    }

    @Override
    List<Task> tasks() {
        return List.of(new Task("show", Set.of(), this::show), new Task("commands", Set.of("--since"), this::commands));
    }

    @Override
    List<String> effectsOnJobs(Cluster before, Cluster after, EngineState state) {
        PolicyEffect effect =
                new PolicyEffect.Baseline(SchedulingContext.of(before), state).effectOf(SchedulingContext.of(after));
        return Stream.concat(effect.moves().stream().map(Object::toString), Stream.of(effect.summary()))
                .toList();
    }

    private Map<String, String> assignments(int first) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String operand : operands.subList(first, operands.size())) {
            String[] pair = operand.split("=", 2);
            if (pair.length < 2) {
                throw new Refusal(
                        "expected KEY=VALUE, not " + Words.quote(operand) + "; an empty VALUE takes a limit off");
            }
            texts.put(pair[0], pair[1]);
        }
        return texts;
    }

    private void show(Cluster cluster) {
        SiteRules rules = cluster.rules();
        PolicyKeys.stated(
                        PolicyKeys.of(RuleTable.CONFIG, SiteRules.CONFIG_ENTRY),
                        rules.config().values())
                .forEach(this::print);
        for (Kind kind : Kind.values()) {
            rules.table(kind.table)
                    .forEach((name, values) -> print((Words.of(kind) + " " + name + " "
                                    + String.join(" ", PolicyKeys.stated(PolicyKeys.of(kind.table, name), values)))
                            .strip()));
        }
        if (rules.isEmpty()) {
            print("The cluster has no policy of Slurm's.");
        }
    }

    private void commands(Cluster cluster) {
        PolicyCommands changes = PolicyCommands.between(atTheSite(), cluster.rules());
        print(changes.text().isEmpty() ? "# The policy has not changed." : changes.text());
    }

    private SiteRules atTheSite() {
        if (!since.isEmpty()) {
            return Imports.of(since).read().cluster().rules();
        }
        if (Location.of(reference).workspace().isEmpty()) {
            throw new Refusal("only a workspace remembers its imports; give the site's policy with --since FILE");
        }
        try (Workspace workspace = openWorkspace(reference)) {
            return workspace.imported().rules();
        }
    }
}
