package org.placewright.model.format.slurmrules;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.rules.RuleType;

/**
 * One line of a table, one line of a dump or one object of JSON, with its values under Slurm's names for them. A column that
 * is there but empty says that nothing is set.
 */
record Row(Place place, Map<String, String> cells) {
    /** Each line has a key's name in the model, and then its other names in tables and dumps. */
    private static final Map<String, String> CANONICAL = """
            Account Acct
            Parent ParentName Par_Name
            DefaultAccount Def_Acct
            DefaultQOS Def_QOS
            QOS QosLevel
            Fairshare Share Shares RawShares
            UsageThreshold UsageThres
            GrpSubmitJobs GrpSubmit
            GrpTRESRunMins GrpTRESRunMin
            MaxSubmitJobs MaxSubmit
            MaxWall MaxWallDurationPerJob
            MaxTRESPerJob MaxTRES
            MaxTRESMinsPerJob MaxTRESMins
            MinTRESPerJob MinTRES
            MinPrioThreshold MinPrioThres MinPrioThresh
            MaxJobsPerUser MaxJobsPU
            MaxJobsAccruePerUser MaxJobsAccruePU
            MaxSubmitJobsPerUser MaxSubmitPU MaxSubmitJobsPU
            MaxTRESPerUser MaxTRESPU
            MaxTRESRunMinsPerUser MaxTRESRunMinsPU
            MaxJobsPerAccount MaxJobsPA
            MaxJobsAccruePerAccount MaxJobsAccruePA
            MaxSubmitJobsPerAccount MaxSubmitPA MaxSubmitJobsPA
            MaxTRESPerAccount MaxTRESPA
            MaxTRESRunMinsPerAccount MaxTRESRunMinsPA""".lines()
            .map(line -> line.split(" ", -1))
            .flatMap(names -> Stream.of(names).skip(1).map(other -> Map.entry(plain(other), plain(names[0]))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    /** A column's name as the cells have it. */
    static String column(String heading) {
        String plain = plain(heading);
        return CANONICAL.getOrDefault(plain, plain);
    }

    private static String plain(String name) {
        return name.replace(" ", "").replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** For a time whose bare number is seconds here, though it is minutes in a table. */
    static String fromSeconds(String seconds) {
        return RuleType.SECONDS.parse(seconds).map(RuleType.TIME::format).orElse("");
    }

    boolean has(String column) {
        return cells.containsKey(column);
    }

    String text(String column) {
        return cells.getOrDefault(column, "").strip();
    }
}
