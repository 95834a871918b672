package org.placewright.model.site.plan;

import java.util.List;
import org.placewright.model.site.Shell;

/**
 * One command of an apply.
 *
 * @param text as an administrator would type it
 */
record Command(String text, List<String> words, Command.Turn turn) {
    enum Turn {
        /** It makes something that the files will name. */
        BEFORE_FILES,
        AFTER_FILES,
        /** It copies the files or restarts the daemons, and may take long. */
        SITES_OWN,
        /** It only tidies, and may fail. */
        TIDYING
    }

    static Command of(Turn turn, String... words) {
        return of(turn, List.of(words));
    }

    static Command of(Turn turn, List<String> words) {
        return new Command(Shell.quoted(words), words, turn);
    }
}
