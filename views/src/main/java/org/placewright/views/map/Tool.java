package org.placewright.views.map;

/** What the left mouse button does on the map. */
public enum Tool {
    SELECT("Click or drag a box to select. Drag a switch by its name, or selected nodes onto a switch."),
    PAN("Drag to move the map. The right button does this with any tool."),
    SWITCH("Click where a new switch should stand."),
    CABLE("Drag from one switch to another to cable them."),
    PAINT("Drag over nodes to give them the tag or put them in the set; with Shift, to take them out.");

    private final String hint;

    Tool(String hint) {
        this.hint = hint;
    }

    public String hint() {
        return hint;
    }
}
