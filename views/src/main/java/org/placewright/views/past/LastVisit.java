package org.placewright.views.past;

import java.time.Instant;
import java.util.OptionalLong;
import org.placewright.views.common.Context;

/** When the user last closed a workspace. */
public record LastVisit(OptionalLong time) {

    /** For a workspace that is being opened. This visit's end is remembered in turn. */
    public static LastVisit of(Context context) {
        String key = "left." + context.model().session().home().toAbsolutePath().normalize();
        context.model()
                .whenClosed(() -> context.remembered()
                        .put(key, Long.toString(Instant.now().getEpochSecond())));
        return new LastVisit(context.remembered().get(key).filter(text -> text.matches("\\d{1,11}")).stream()
                .mapToLong(Long::parseLong)
                .findFirst());
    }
}
