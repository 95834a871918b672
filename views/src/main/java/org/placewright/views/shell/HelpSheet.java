package org.placewright.views.shell;

import org.placewright.model.node.Hardware;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.Sheets;

/** What the menus cannot show: the mouse, and the language of selections. */
final class HelpSheet {
    private HelpSheet() {}

    static void show(Sheets sheets) {
        Form form = Form.forSheet().heading("On the map");
        form.fact("Click", "Select a node, a switch by its name, or a link. Shift or Ctrl adds.");
        form.fact("Drag", "Select with a box; move a switch by its name; drop selected nodes on a switch.");
        form.fact("Right drag", "Pan. So do the arrow keys. A right click opens a menu.");
        form.fact("Scroll", "Zoom. A double click zooms to a switch or group, or back out.");
        form.fact("Escape", "Give up a drag, put the tool down, or select nothing.");
        form.heading("Keyboard");
        form.fact(
                "Alt+1 to 9, R, S, Y; Alt+0",
                "Go to a page and then to its next tab, or to the inspector. F10 opens the menus.");
        form.fact("Ctrl+F", "Find a job, user, account, node, tag or selection.");
        form.fact("In a table", "Right and Left open and close a group. Ctrl+A selects all, and Ctrl+C copies.");
        form.fact(
                "Ctrl+arrows",
                "On the map, go from switch to switch. Shift adds, Alt moves, and Enter selects the nodes.");
        form.fact(
                "Page Up, Down",
                "Zoom; Home fits the map. The Menu key or Shift+F10 opens a menu, and in a table sorts and filters.");
        form.heading("Selections");
        form.fact("cn[001-029], r1*", "Nodes, by host list or pattern. A lone * is every node.");
        form.fact("gpu", "A tag. Write tag: or node: where a name could be either.");
        form.fact("queue:, switch:", "The nodes of a queue, under a switch, or in a set:.");
        form.fact(
                "state:down",
                "Also up, drained, draining, no-fabric, idle, busy, use-unknown, cloud, powered-down and future.");
        form.fact(
                "cores>=16",
                "Also " + String.join(", ", Hardware.PROPERTIES.subList(1, Hardware.PROPERTIES.size()))
                        + ", and any attribute.");
        form.fact("!  &  |  ( )", "Not, and, or, binding in that order. Quotes protect any name.");
        Sheet sheet = new Sheet(sheets, "Mouse, keyboard and selections", "Close", form)
                .width(720)
                .withoutCancel();
        sheet.show(sheet::close);
    }
}
