package org.placewright.model.site;

import java.util.List;

/**
 * A script for the real scheduler.
 *
 * @param text with a character for each byte
 * @param options the user's own
 */
public record BatchScript(String name, String text, List<String> options) {}
