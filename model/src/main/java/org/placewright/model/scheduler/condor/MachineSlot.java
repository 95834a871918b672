package org.placewright.model.scheduler.condor;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.classad.Ad;

/** A static or partitionable slot. Machines that are alike in all but their names share the instance, which is equal only to itself. */
public final class MachineSlot {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final int position;
    private final String label;
    private final int id;
    private final SlotShape shape;
    private final Ad machine;

    MachineSlot(int position, String label, SlotShape shape, Ad machine) {
        this.position = position;
        this.label = label;
        Matcher number = NUMBER.matcher(label);
        id = number.find() ? Integer.parseInt(number.group()) : 1;
        this.shape = shape;
        this.machine = machine;
    }

    /** Its name without the machine's, such as slot1. */
    public String label() {
        return label;
    }

    /** Among its machine's slots, from 0. */
    int position() {
        return position;
    }

    int id() {
        return id;
    }

    public SlotShape shape() {
        return shape;
    }

    /** The attributes that all slots of its machine have. */
    Ad machine() {
        return machine;
    }
}
