package org.placewright.model.format.pbs;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Dates as the programs of PBS and Torque print them: as Unix time, or on the clock of the zone in which they ran. */
final class PbsDates {
    private static final Pattern UNIX = Pattern.compile("\\d{1,11}");
    private static final Pattern SPACES = Pattern.compile(" +");
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    private final ZoneId zone;
    private final Map<String, Long> known = new HashMap<>();

    PbsDates(ZoneId zone) {
        this.zone = zone;
    }

    /** A live reading has the programs print UTC. Saved output is taken to be from this machine's zone. */
    static PbsDates of(SourceFile file) {
        return new PbsDates(PbsVariant.asked(file).isPresent() ? ZoneOffset.UTC : ZoneId.systemDefault());
    }

    /** The Unix time of the first of these attributes that the record has. */
    OptionalLong of(ServerState.Entry record, String... keys) {
        for (String key : keys) {
            Optional<ServerState.Setting> date =
                    record.get(key).filter(setting -> !setting.value().isEmpty());
            if (date.isPresent()) {
                return OptionalLong.of(date.get().<Long>as(text -> known.computeIfAbsent(text, this::parse)));
            }
        }
        return OptionalLong.empty();
    }

    private long parse(String text) {
        try {
            return UNIX.matcher(text).matches()
                    ? Long.parseLong(text)
                    : LocalDateTime.parse(SPACES.matcher(text.strip()).replaceAll(" "), DATE)
                            .atZone(zone)
                            .toEpochSecond();
        } catch (DateTimeException e) {
            throw new Refusal(Words.quote(text) + " is not a time such as 'Fri Dec 25 10:29:19 2026'", e);
        }
    }
}
