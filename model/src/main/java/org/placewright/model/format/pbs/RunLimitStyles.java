package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.text.Words;

/** PBS has two styles of limit on numbers of jobs, such as max_user_run and max_run, and a server takes only one of them. */
final class RunLimitStyles {
    /** @param start how the entry of the newer attribute starts */
    private record Pair(String older, String newer, String start) {}

    private static final String ALL = "[o:PBS_ALL=";
    private static final String USER = "[u:PBS_GENERIC=";
    private static final String GROUP = "[g:PBS_GENERIC=";
    private static final List<Pair> PAIRS = List.of(
            new Pair("max_queuable", "max_queued", ALL),
            new Pair("max_running", "max_run", ALL),
            new Pair("max_user_run", "max_run", USER),
            new Pair("max_group_run", "max_run", GROUP),
            new Pair("max_user_run_soft", "max_run_soft", USER),
            new Pair("max_group_run_soft", "max_run_soft", GROUP),
            new Pair("max_user_res", "max_run_res", USER),
            new Pair("max_group_res", "max_run_res", GROUP),
            new Pair("max_user_res_soft", "max_run_res_soft", USER),
            new Pair("max_group_res_soft", "max_run_res_soft", GROUP));
    private static final Pattern NEWER =
            Pattern.compile("(?i)(?:max_queued|max_run|queued_jobs_threshold)(?:_res)?(?:_soft)?(?:\\..*)?");

    private RunLimitStyles() {}

    static Stream<ServerState.Setting> older(ServerState state) {
        return owners(state)
                .flatMap(entry -> entry.settings().stream())
                .filter(setting -> ofOlder(setting).isPresent());
    }

    static Stream<ServerState.Setting> newer(ServerState state) {
        return owners(state)
                .flatMap(entry -> entry.settings().stream())
                .filter(setting -> NEWER.matcher(setting.key()).matches());
    }

    static boolean differ(ServerState one, ServerState other) {
        return (older(one).findAny().isPresent() && newer(other).findAny().isPresent())
                || (newer(one).findAny().isPresent() && older(other).findAny().isPresent());
    }

    /** Where both are used, puts all in the older style if that can say them, since it came from the site, and else in the newer. */
    static void unify(ServerState state, ExportNotes notes) {
        if (older(state).findAny().isEmpty() || newer(state).findAny().isEmpty()) {
            return;
        }
        boolean fitsOlder = newer(state)
                        .allMatch(setting -> Words.list(setting.value()).stream()
                                .allMatch(limit -> ofNewer(setting, limit).isPresent()))
                && state.only(ServerState.Kind.SERVER).get("max_queued").isEmpty();
        owners(state)
                .forEach(entry -> List.copyOf(entry.settings()).forEach(setting -> {
                    if (fitsOlder && NEWER.matcher(setting.key()).matches()) {
                        entry.unset(setting.key());
                        Words.list(setting.value())
                                .forEach(limit -> ofNewer(setting, limit)
                                        .ifPresent(pair -> entry.set(
                                                pair.older + resource(setting),
                                                limit.substring(pair.start.length(), limit.length() - 1))));
                    } else if (!fitsOlder) {
                        ofOlder(setting).ifPresent(pair -> {
                            entry.unset(setting.key());
                            if (!entry.text(pair.newer + resource(setting)).contains(pair.start)) {
                                entry.add(new ServerState.Setting(
                                        pair.newer + resource(setting),
                                        pair.start + setting.value() + "]",
                                        setting.place()));
                            }
                        });
                    }
                }));
        notes.add("PBS cannot mix its two styles of limit on jobs, so all are written in the style of "
                + (fitsOlder ? "max_running" : "max_run"));
    }

    private static Stream<ServerState.Entry> owners(ServerState state) {
        return Stream.of(ServerState.Kind.SERVER, ServerState.Kind.QUEUE).flatMap(kind -> state.all(kind).stream());
    }

    private static Optional<Pair> ofOlder(ServerState.Setting setting) {
        return PAIRS.stream()
                .filter(pair -> setting.key().equalsIgnoreCase(pair.older + resource(setting)))
                .findFirst();
    }

    private static Optional<Pair> ofNewer(ServerState.Setting setting, String limit) {
        return PAIRS.stream()
                .filter(pair -> setting.key().equalsIgnoreCase(pair.newer + resource(setting))
                        && limit.startsWith(pair.start)
                        && limit.endsWith("]"))
                .findFirst();
    }

    /** With its dot; empty if the key names none. */
    private static String resource(ServerState.Setting setting) {
        int dot = setting.key().indexOf('.');
        return dot < 0 ? "" : setting.key().substring(dot);
    }
}
