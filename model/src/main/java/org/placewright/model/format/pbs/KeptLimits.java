package org.placewright.model.format.pbs;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.settings.PbsLimits;
import org.placewright.model.text.Words;

/** The limits of a server and its queues that an import keeps for export, and that the engine does not apply. */
final class KeptLimits {
    private static final int MOST_NAMED = 12;

    private KeptLimits() {}

    static void note(ServerState state, PbsVariant variant, ImportBuilder builder) {
        QueueSettings queues = new QueueSettings(variant);
        List<String> kept = Stream.concat(
                        state.all(ServerState.Kind.QUEUE).stream()
                                .flatMap(KeptLimits::limits)
                                .filter(limit -> !queues.isApplied(limit))
                                .map(ServerState.Setting::key),
                        limits(state.only(ServerState.Kind.SERVER)).map(limit -> "the server's " + limit.key()))
                .distinct()
                .toList();
        if (!kept.isEmpty()) {
            builder.note("these limits are kept for an export, but explain and submit do not apply them: "
                    + Words.some(kept, MOST_NAMED));
        }
    }

    private static Stream<ServerState.Setting> limits(ServerState.Entry owner) {
        return owner.settings().stream().filter(setting -> PbsLimits.isOne(setting.key(), setting.value()));
    }
}
