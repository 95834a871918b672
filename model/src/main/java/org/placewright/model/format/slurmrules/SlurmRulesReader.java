package org.placewright.model.format.slurmrules;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.ClusterSettings;

/** Reads a running Slurm's configuration, reservations and licences, and its QOS, associations and usage. */
public final class SlurmRulesReader implements FormatReader {
    /** Ends the name of an answer from which Slurm may have kept some reservations. */
    public static final String AS_FAR_AS_SHOWN = " (as far as shown)";

    private static final Pattern CACHE = Pattern.compile("(?m)^Current Association Manager state");

    @Override
    public FormatFamily family() {
        return FormatFamily.SLURM_RULES;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (DocReader.looksLikeJson(file)) {
            return RulesJson.recognise(file);
        }
        return ScontrolRules.recognise(file)
                .or(() -> Optional.of("sacctmgr's dump").filter(kind -> AccountingDump.isOne(file)))
                .or(() -> Optional.of("an export's sacctmgr commands").filter(kind -> PolicyScript.isOne(file)))
                .or(() -> AccountingTables.recognise(file))
                .or(() -> Optional.of("scontrol show assoc_mgr").filter(kind -> file.shows(CACHE)));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        Listings listings = new Listings(builder);
        List<SourceFile> texts =
                files.stream().filter(file -> !DocReader.looksLikeJson(file)).toList();
        texts.forEach(file -> ScontrolRules.readConfig(file, listings));
        files.stream().filter(DocReader::looksLikeJson).forEach(file -> RulesJson.read(file, listings));
        for (SourceFile file : texts) {
            ScontrolRules.readRecords(
                    file,
                    listings,
                    file.path().toString().endsWith(AS_FAR_AS_SHOWN) ? Listings.Extent.SOME : Listings.Extent.ALL);
            if (AccountingDump.isOne(file)) {
                AccountingDump.read(file, listings);
            }
            if (PolicyScript.isOne(file)) {
                PolicyScript.read(file, listings);
            }
            AccountingTables.read(file, listings);
            if (file.shows(CACHE)) {
                builder.warn(
                        file.place(0),
                        "the output of 'scontrol show assoc_mgr' is not read, since it lacks the QOS that each association may use; give that of sacctmgr and sshare");
            }
        }
        SiteRules rules = listings.rules(builder.otherRules());
        builder.changeSettings(old -> {
            ClusterSettings read = old.withRules(rules)
                    .withName(rules.config().get(SlurmConfig.CLUSTER_NAME).orElse(old.name()));
            return rules.config().isWhole() ? read.withSlurmsValues() : read;
        });
        return builder.finish(family(), files);
    }
}
