package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.placewright.model.node.Node;
import org.placewright.model.settings.PassthroughSettings;

/** The macros that the user has given the pool or a machine, which the export writes as they are. */
public final class OwnMacros {
    /** The export works these out itself, or leaves the machine's own in force. The last ones are words of the language. */
    private static final Pattern TAKEN = Pattern.compile(
            "(?i)(.*\\.)?(PLACEWRIGHT_.*|NUM_CPUS|MEMORY|STARTD_ATTRS|START|DedicatedScheduler|ParallelSchedulingGroup|MAXJOBRETIREMENTTIME|use|include|if|elif|else|endif|error|warning)");

    private OwnMacros() {}

    /** A backslash at the end would join the next line to this one. */
    public static boolean isWritten(String name, String value) {
        return name.matches("[A-Za-z_][\\w.]*")
                && !TAKEN.matcher(name).matches()
                && value.matches("\\P{Cntrl}*")
                && !value.strip().endsWith("\\");
    }

    /** The machine's own replace the pool's. */
    static List<String> lines(PassthroughSettings ofPool, Node machine, String host) {
        Map<String, String> macros = ofPool.anyCase(PassthroughSettings.Dialect.HTCONDOR);
        macros.putAll(machine.spec().passthrough().of(PassthroughSettings.Dialect.HTCONDOR));
        return macros.entrySet().stream()
                .filter(macro -> isWritten(macro.getKey(), macro.getValue()))
                .map(macro -> macro.getKey() + " = " + macro.getValue().replace(PassthroughSettings.NODE_NAME, host))
                .toList();
    }
}
