package org.placewright.model.settings;

/**
 * A fault of an imported file that the cluster itself cannot show, such as a node that was defined twice. It is remembered until
 * the user dismisses it, or imports that file again.
 *
 * @param file the file's name, without its folder
 * @param line counted from 1, or 0 for the file as a whole
 * @param refused whether the scheduler refuses the file for it
 */
public record FileFault(String file, int line, boolean refused, String cause) {
    public String message() {
        return file + (line > 0 ? ":" + line : "") + ": " + cause;
    }
}
