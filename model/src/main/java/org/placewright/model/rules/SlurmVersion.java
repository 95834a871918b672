package org.placewright.model.rules;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A release of Slurm, named by its year and month. */
public record SlurmVersion(int year, int month) {
    public static final SlurmVersion WITH_BLOCKS = new SlurmVersion(23, 11);
    /** The one that Placewright answers for where the site's is not known. */
    public static final SlurmVersion ASSUMED = new SlurmVersion(24, 11);

    public static final SlurmVersion WITH_YAML = new SlurmVersion(25, 5);

    public static final SlurmVersion WITH_RINGS = new SlurmVersion(26, 5);

    private static final Pattern FORM = Pattern.compile("(\\d\\d)\\.(0?[1-9]|1[0-2])(\\.\\d+.*)?");

    public static SlurmVersion parse(String text) {
        Matcher version = FORM.matcher(text.strip());
        if (!version.matches()) {
            throw new Refusal(Words.quote(text) + " is not a Slurm version such as 23.11 or 25.05");
        }
        return new SlurmVersion(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2)));
    }

    /** The site's own, which only a running controller tells. */
    public static Optional<SlurmVersion> of(SlurmConfig config) {
        return config.get(SlurmConfig.VERSION)
                .filter(text -> FORM.matcher(text).matches())
                .map(SlurmVersion::parse);
    }

    public boolean isAtLeast(SlurmVersion other) {
        return year * 12 + month >= other.year * 12 + other.month;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%d.%02d", year, month);
    }
}
