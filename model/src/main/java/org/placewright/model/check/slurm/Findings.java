package org.placewright.model.check.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/**
 * Gathers what the rules find, and then decides what counts for the site's release. If that is not known it is taken to be 24.11,
 * or else the nearest release that has all the settings that the files use.
 */
final class Findings {
    /** A finding is telling if it is a word that only other releases have, and so shows which one the files are for. */
    private record Finding(Fault fault, Releases releases, boolean isTelling) {}

    private final List<Finding> found = new ArrayList<>();
    private final Optional<SlurmVersion> release;

    Findings(Optional<SlurmVersion> release) {
        this.release = release;
    }

    void refuse(Line line, String key, String cause) {
        refuse(line, key, Releases.ALL, cause);
    }

    void refuse(Line line, String key, Releases releases, String cause) {
        add(
                new Fault(
                        line,
                        key,
                        Fault.Kind.REFUSED,
                        cause + ", so Slurm" + releases.words() + " does not start",
                        List.of()),
                releases);
    }

    /** For a word that only these releases have. */
    void onlyIn(Line line, String key, Releases releases, String word) {
        releases.others()
                .forEach(others -> found.add(new Finding(
                        new Fault(
                                line,
                                key,
                                Fault.Kind.REFUSED,
                                "Slurm" + others.words() + " does not start with " + word,
                                List.of()),
                        others,
                        true)));
    }

    /** For a file that earlier releases pass over. */
    void ignoredBefore(Line line, String release, String file) {
        found.add(new Finding(
                new Fault(
                        line, "", Fault.Kind.MISTAKE, "Slurm before " + release + " does not read " + file, List.of()),
                Releases.before(release),
                true));
    }

    /** For a word that no known release has. A later release may have it. */
    void unknown(Line line, String key, String word, String what, Collection<String> known) {
        unknown(line, key, Releases.ALL, Words.quote(word) + " is not " + what, Names.hint(word, known));
    }

    void unknown(Line line, String key, Releases refusing, String cause, String hint) {
        boolean mayBeNew =
                release.filter(site -> !Releases.NEWEST.isAtLeast(site)).isPresent();
        add(
                new Fault(
                        line,
                        key,
                        mayBeNew ? Fault.Kind.MISTAKE : Fault.Kind.REFUSED,
                        cause
                                + (mayBeNew
                                        ? " up to Slurm " + Releases.NEWEST
                                        : ", so Slurm" + refusing.words() + " does not start")
                                + hint,
                        List.of()),
                refusing);
    }

    void mistake(Line line, String key, String cause) {
        add(new Fault(line, key, Fault.Kind.MISTAKE, cause, List.of()), Releases.ALL);
    }

    void add(Fault fault, Releases releases) {
        found.add(new Finding(fault, releases, false));
    }

    List<Fault> faults() {
        SlurmVersion judge = release.orElseGet(this::likeliestRelease);
        List<Fault> faults = new ArrayList<>();
        for (Finding finding : found) {
            Fault fault = finding.fault();
            boolean applies = finding.releases().contains(judge);
            if (applies || (release.isEmpty() && isWorthAWarning(finding, judge))) {
                faults.add(new Fault(
                        fault.line(),
                        fault.key(),
                        applies ? fault.kind() : Fault.Kind.MISTAKE,
                        fault.cause(),
                        fault.names(),
                        Optional.of(finding.releases())
                                .filter(some -> fault.isRefused() && !some.equals(Releases.ALL))));
            }
        }
        return faults;
    }

    /** That an older release lacks a word is no news, but an upgrade that would fail is, and so is anything that is wrong in itself. */
    private static boolean isWorthAWarning(Finding finding, SlurmVersion judge) {
        return !finding.isTelling() || finding.releases().from().isAtLeast(judge);
    }

    private SlurmVersion likeliestRelease() {
        Set<Releases> excluded =
                found.stream().filter(Finding::isTelling).map(Finding::releases).collect(Collectors.toSet());
        int usual = Releases.KNOWN.indexOf(Releases.USUAL);
        return Releases.KNOWN.stream()
                .filter(known -> excluded.stream().noneMatch(releases -> releases.contains(known)))
                .min(Comparator.comparingInt(known -> Math.abs(Releases.KNOWN.indexOf(known) - usual)))
                .orElse(Releases.USUAL);
    }
}
