package org.placewright.model.check.slurm;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A line of a Slurm file, or what a cluster has kept of one.
 *
 * @param file empty if it was kept
 * @param flaws what Slurm's parser objects to in the way that it is written
 */
public record Line(Source source, String file, int number, List<Setting> settings, List<String> flaws) {
    private static final Pattern SETTING = Pattern.compile("([^\\s=]++)=(?:\"([^\"]*+)\"|(\\S*+))");

    /** The file in which Slurm would meet a line. */
    public enum Source {
        SLURM_CONF,
        TOPOLOGY_CONF,
        TOPOLOGY_YAML,
        GRES_CONF
    }

    public record Setting(String key, String value) {
        boolean is(String name) {
            return key.equalsIgnoreCase(name);
        }

        @Override
        public String toString() {
            return key + "=" + (value.matches("[\\p{Graph}]{1,60}") ? value : Words.quote(value));
        }
    }

    public Line in(Source other) {
        return new Line(other, file, number, settings, flaws);
    }

    static Line kept(Source source, List<Setting> settings) {
        return new Line(source, "", 0, settings, List.of());
    }

    static Line kept(Source source, String text) {
        return kept(
                source,
                SETTING.matcher(text)
                        .results()
                        .map(found ->
                                new Setting(found.group(1), Objects.requireNonNullElse(found.group(2), found.group(3))))
                        .toList());
    }

    /** Whether its first key, which says what the line defines, is this one. */
    public boolean defines(String key) {
        return !settings.isEmpty() && settings.get(0).is(key);
    }

    public String subject() {
        return settings.get(0).value();
    }

    boolean isDefault() {
        return subject().equalsIgnoreCase("DEFAULT");
    }

    /** The last value given for a key. */
    Optional<String> get(String key) {
        for (int at = settings.size() - 1; at >= 0; at--) {
            if (settings.get(at).is(key)) {
                return Optional.of(settings.get(at).value());
            }
        }
        return Optional.empty();
    }

    public boolean has(String key) {
        return get(key).isPresent();
    }

    OptionalLong count(String key) {
        return get(key).filter(value -> value.matches("\\d{1,18}")).stream()
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    /** None if the value is no host list. */
    List<String> hosts(String key) {
        try {
            return HostList.expand(get(key).orElse(""));
        } catch (Refusal notAList) {
            return List.of();
        }
    }

    /** With the settings of a DEFAULT line for the keys that it leaves out. */
    Line over(Line defaults) {
        return new Line(
                source,
                file,
                number,
                Stream.concat(
                                settings.stream(),
                                defaults.settings.stream().skip(1).filter(setting -> !has(setting.key())))
                        .toList(),
                flaws);
    }
}
