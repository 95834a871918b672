package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.DerivedHierarchy;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "derive",
        description = "Make switches, tags or placement sets from node names, tags or attributes.",
        customSynopsis = "placewright derive CLUSTER switches|tags|sets [--pattern PATTERN | --levels LEVEL,LEVEL...]",
        footer = {
            "Examples:",
            "  placewright derive site.yaml switches --pattern 'r{rack}i{enclosure}n{node}'",
            "  placewright derive site.yaml sets --levels 'r#,r#i#'"
        })
public final class DeriveCommand extends EditCommand {
    @Option(
            names = "--pattern",
            description = "Of the node names. Each field but the last is a level. Guessed if not given.")
    @Nullable
    String pattern;

    @Option(
            names = "--levels",
            paramLabel = "LEVELS",
            description = "Outermost first: attributes, or tag patterns in which # is a number.")
    @Nullable
    String levels;

    private boolean reported;

    @Override
    List<Verb> verbs() {
        return Stream.of(DerivedHierarchy.Output.values())
                .map(product -> new Verb(
                        Words.of(product),
                        Set.of("--pattern", "--levels"),
                        cluster -> derive(cluster).edit(product)))
                .toList();
    }

    private DerivedHierarchy derive(Cluster cluster) {
        if (pattern != null && levels != null) {
            throw new Refusal("give either --pattern or --levels, not both");
        }
        DerivedHierarchy derivation = levels != null
                ? DerivedHierarchy.fromLabels(cluster, Words.list(levels))
                : DerivedHierarchy.fromNames(
                        cluster,
                        Optional.ofNullable(pattern)
                                .or(() -> DerivedHierarchy.guessPattern(cluster))
                                .orElseThrow(() ->
                                        new Refusal("the node names show no pattern; give --pattern or --levels")));
        if (!reported) {
            reported = true;
            tell(derivation.summary());
        }
        return derivation;
    }
}
