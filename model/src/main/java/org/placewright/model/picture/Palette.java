package org.placewright.model.picture;

import java.util.List;

/** The map's colours in one theme. The series are Okabe and Ito's and Paul Tol's, which hold under colour blindness. */
public record Palette(
        int background,
        int frame,
        int frameEdge,
        int box,
        int boxEdge,
        int emptySwitch,
        int line,
        int text,
        int mutedText,
        int accent,
        int none,
        int idle,
        int partlyUsed,
        int used) {
    public static final Palette LIGHT = new Palette(
            0xF6F8FA, 0xECEFF3, 0xD3DAE2, 0xFFFFFF, 0xB6C0CC, 0xDDE4EE, 0x8C98A8, 0x1F2328, 0x57606A, 0x0969DA,
            0xD0D7DE, 0x8FD3BE, 0x6FB1E8, 0x14539A);
    public static final Palette DARK = new Palette(
            0x0D1117, 0x151B24, 0x2A333F, 0x1D2530, 0x465363, 0x2C394B, 0x647388, 0xE6EDF3, 0x9BA7B4, 0x58A6FF,
            0x3B4552, 0x2E7D69, 0x4A8FD6, 0xA9D3FF);

    static final int DRAINED = 0xE69F00;
    static final int DRAINING = 0xF0D442;
    static final int DOWN = 0xD55E00;
    static final int NO_FABRIC = 0xCC79A7;
    static final int POWERED_DOWN = 0x5F9E94;
    static final int OTHER = 0x8B949E;
    static final List<Integer> SERIES =
            List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x7B68C8, 0x999933, 0x882255);

    /** A colour faded towards the box behind it, for what is not selected. */
    int dimmed(int colour) {
        return mix(colour, box, 0.72);
    }

    /** Black or white, whichever can be read on a colour. */
    static int foregroundOn(int colour) {
        return 0.299 * (colour >> 16 & 255) + 0.587 * (colour >> 8 & 255) + 0.114 * (colour & 255) > 135
                ? 0x11151A
                : 0xFFFFFF;
    }

    static int mix(int from, int to, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (int) Math.round((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift;
        }
        return mixed;
    }
}
