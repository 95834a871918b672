package org.placewright.model.site.plan;

/**
 * The site's own commands, each a line for the shell that is run in the folder, or empty.
 *
 * @param copy copies the files to the nodes
 * @param restart starts the daemons anew, whether or not they run
 */
public record OwnCommands(String copy, String restart) {
    public static final OwnCommands NONE = new OwnCommands("", "");

    /** Each that is empty here is the other's. */
    OwnCommands orElse(OwnCommands other) {
        return new OwnCommands(copy.isEmpty() ? other.copy : copy, restart.isEmpty() ? other.restart : restart);
    }
}
